"""TLS and the access token."""

import subprocess
import sys
from contextlib import ExitStack

import pytest

from kinesync import KinesyncError
from kinesync.credentials import credentials
from kinesync.messages import Generic
from kinesync_modules.bridges.grpc.module import GrpcGateway
from tests.gateway.support import METHODS, Platform, calling, next_of
from tests.support import KINESYNC, wait_until, write_wiring

grpc = pytest.importorskip("grpc", reason="needs the grpc extra")


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, False),
        ({"listen": "localhost"}, False),
        ({"listen": "0.0.0.0"}, True),
        ({"listen": "studio"}, True),
        ({"listen": "studio", "encrypt": False}, False),
    ],
)
def test_only_loopback_or_an_opt_out_goes_unencrypted(settings, expected):
    assert GrpcGateway.Settings(**settings).is_encrypted is expected


def test_a_caller_needs_the_certificate_and_the_token(tmp_path):
    wiring = """
        modules:
          talker: {use: "PROBES:Talker"}
          guarded:
            use: bridges.grpc
            with: {port: "${guarded}", encrypt: true, credentials: keys, reads: {heard: Generic}}
            inputs: {heard: talker}
    """
    with Platform(tmp_path, wiring, "guarded") as platform:
        access, other = (credentials("127.0.0.1", tmp_path / name) for name in ("keys", "other"))
        files = {"certificate": access.certificate, "token_file": access.token_file}
        assert all(str(file) in platform.log for file in files.values())
        with platform.client("guarded", **files) as client:
            wrong = [
                None,
                "",
                "Bearer ",
                access.token,
                f"Bearer {access.token[:-1]}",
                f"Bearer {other.token}",
            ]
            with calling(platform.address("guarded"), access.certificate) as stranger:
                for method in (*METHODS, "Dance"):
                    for token in wrong:
                        with pytest.raises(grpc.RpcError) as caught:
                            stranger.raw(
                                method, b"", metadata=[("authorization", token)] * (token is not None)
                            )
                        assert caught.value.code() == grpc.StatusCode.UNAUTHENTICATED
            assert platform.status("guarded").malformed == len(wrong) * (len(METHODS) + 1)
            for mistake, words in [
                ({}, "whether it needs a certificate"),
                (files | {"certificate": other.certificate}, "no gateway answers"),
                (files | {"token_file": other.token_file}, "Send the gateway's access token"),
                (files | {"token_file": access.certificate}, "not an access token"),
                (files | {"certificate": tmp_path / "absent"}, "absent: cannot be read"),
                ({"token_file": access.token_file}, "give both"),
            ]:
                with pytest.raises(KinesyncError, match=words):
                    platform.client("guarded", patience=0.2, **mistake)
            assert next_of(client, Generic).values[0] == 1
    assert access.token not in platform.log


def test_a_program_on_another_machine_uses_tls_unasked_and_outlasts_a_cut(tmp_path, machines):
    here, there, log = machines.first, machines.second, tmp_path / "log"
    wiring = f"""
        modules:
          talker: {{use: "PROBES:Talker"}}
          remote:
            use: bridges.grpc
            with: {{listen: {here.address}, credentials: keys, reads: {{heard: Generic}}}}
            inputs: {{heard: talker}}
    """
    script = f"""
from kinesync.client import Client
with Client("{here.address}:5700", certificate="keys/certificate.pem", token_file="keys/token") as client:
    for _, event in client:
        print(int(event.values[0]), flush=True)
"""
    piped = {"cwd": tmp_path, "stdout": subprocess.PIPE, "text": True}
    with log.open("w") as errors:
        command = here.command(*KINESYNC, "run", write_wiring(tmp_path, wiring))
        launcher = subprocess.Popen(command, stderr=errors, **piped)
    with launcher, ExitStack() as cleanup:
        cleanup.callback(launcher.terminate)
        assert launcher.stdout.readline().startswith("Running"), log.read_text()
        program = cleanup.enter_context(
            subprocess.Popen(there.command(sys.executable, "-c", script), **piped)
        )
        cleanup.callback(program.kill)
        counts = [int(program.stdout.readline()) for _ in range(10)]
        absences = log.read_text().count("waiting for its program")
        machines.cut()
        wait_until(lambda: log.read_text().count("waiting for its program") > absences)
        machines.mend()
        counts += [int(program.stdout.readline()) for _ in range(190)]
    assert counts == list(range(1, 201))

import socket
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from kinesync import KinesyncError
from kinesync import credentials as module
from kinesync.credentials import credentials, fingerprint

x509 = pytest.importorskip("cryptography.x509", reason="needs the 'network' extra")


def read(made):
    return x509.load_pem_x509_certificate(made.certificate.read_bytes())


def names(made):
    found = read(made).extensions.get_extension_for_class(x509.SubjectAlternativeName)
    return {str(name.value) for name in found.value}


def test_they_are_private_and_within_what_browsers_take(tmp_path):
    made = credentials("Lab.example", tmp_path / "new")
    certificate = read(made)
    assert names(made) == {"lab.example", "localhost", "127.0.0.1", socket.gethostname().lower()}
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(days=825)
    usage = certificate.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert list(usage) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    expected = certificate.fingerprint(certificate.signature_hash_algorithm)
    assert bytes.fromhex(fingerprint(made.certificate).replace(":", "")) == expected
    assert made.token_file.read_text() == made.token and made.token not in repr(made)
    if sys.platform != "win32":
        assert {stat.S_IMODE(file.stat().st_mode) for file in (made.private_key, made.token_file)} == {0o600}


def test_many_first_uses_at_once_agree(tmp_path):
    def use(_):
        made = credentials("localhost", tmp_path)
        return made.token, made.certificate.read_bytes(), made.private_key.read_bytes()

    with ThreadPoolExecutor(8) as pool:  # Each takes the file lock by itself, as a process would.
        assert len(set(pool.map(use, range(8)))) == 1


def test_a_new_host_is_added_to_the_old_and_the_token_stays(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "own_addresses", lambda: ["192.0.2.7", "192.0.2.8"])
    token = credentials("lab.example", tmp_path).token
    second = credentials("0.0.0.0", tmp_path)
    assert names(second) >= {"lab.example", "192.0.2.7", "192.0.2.8"} and second.token == token
    before = read(second)
    assert read(credentials("lab.example", tmp_path)) == before


def test_what_has_expired_or_is_damaged_is_made_anew(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(module, "_LIFETIME", timedelta(hours=-1))
        expired = read(credentials("localhost", tmp_path))
    made = credentials("localhost", tmp_path)
    renewed = read(made)
    assert renewed.not_valid_after_utc > expired.not_valid_after_utc + timedelta(days=800)
    made.private_key.write_text("half a key")
    made.token_file.write_text("")
    mended = credentials("localhost", tmp_path)
    assert read(mended).public_key() != renewed.public_key() and len(mended.token) >= 16


def test_mistakes_get_plain_words(tmp_path):
    with pytest.raises(KinesyncError, match="without a port"):
        credentials("lab:80", tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(KinesyncError, match="cannot be kept here"):
        credentials("lab", tmp_path / "file")


def test_a_grpc_client_takes_the_certificate_as_its_root(tmp_path):
    grpc = pytest.importorskip("grpc", reason="needs the 'grpc' extra")
    made = credentials("localhost", tmp_path)
    root = made.certificate.read_bytes()
    server = grpc.server(ThreadPoolExecutor(1))
    port = server.add_secure_port(
        "127.0.0.1:0", grpc.ssl_server_credentials([(made.private_key.read_bytes(), root)])
    )
    server.start()
    direct = [("grpc.enable_http_proxy", 0)]
    try:
        with (
            grpc.secure_channel(f"127.0.0.1:{port}", grpc.ssl_channel_credentials(root), direct) as channel,
            pytest.raises(grpc.RpcError) as answer,
        ):
            channel.unary_unary("/no/method")(b"", timeout=30)
        assert answer.value.code() == grpc.StatusCode.UNIMPLEMENTED
    finally:
        server.stop(None)

"""Whatever a gateway is sent, it refuses clearly, counts, and goes on."""

import math
import socket
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinesync import KinesyncError
from kinesync.body import to_skeleton
from kinesync.client import Client
from kinesync.messages import Coupling, Envelope, Generic, Skeleton
from kinesync.testing import Harness
from kinesync.v1.gateway_pb2 import PublishRequest, ReceiveRequest
from kinesync.wiring.plan import load_plan
from kinesync_modules.bridges.grpc.module import GrpcGateway
from tests.gateway.support import METHODS, free_ports, next_of
from tests.support import ROOT, damaged, kinesync, wait_until, write_wiring

grpc = pytest.importorskip("grpc", reason="needs the grpc extra")

POSE = to_skeleton(np.ones((15, 3)), "person")


def refusal(call, *arguments, **fields):
    try:
        call(*arguments, **fields)
    except grpc.RpcError as error:
        return f"{error.code().name}: {error.details()}"
    return None


def assert_unharmed(platform, driver, caller):
    caller("Join")
    caller("Publish", message=Generic(topic="still there"))
    while next_of(driver, Generic).topic != "still there":
        pass
    assert platform.status("subject").restarts == platform.status("driver").restarts == 0
    assert platform.status("driver").malformed == 0


def test_each_mistake_gets_its_status_and_is_counted(platform, driver, caller):
    def publish(message, **fields):
        return refusal(caller, "Publish", message=message, **fields)

    before = platform.status("subject").malformed
    caller("Publish", number=5, message=Generic())
    invalid = {
        "it has 1 positions instead of 45": publish(Skeleton(positions=[1])),
        "not 'kinesync.v1.Coupling'. List the type under 'publishes'": publish(Coupling()),
        "not 'kinesync.v1.Envelope'": publish(Envelope()),
        "its times are not finite": publish(Generic(envelope=Envelope(time=math.nan))),
        "not on the run's clock": publish(Generic(envelope=Envelope(cause=1e13))),
        "'age' cannot be nan": publish(Generic(), age=math.nan),
        "'age' cannot be -1": publish(Generic(), age=-1),
        "Number 4 comes after 5": publish(Generic(), number=4),
        "Call Join first": publish(Generic(), session=""),
        "'wait' cannot be nan": refusal(caller, "Receive", wait=math.nan),
        "not a JoinRequest": refusal(caller.raw, "Join", b"\xff"),
    }
    for words, answer in invalid.items():
        assert answer.startswith("INVALID_ARGUMENT"), answer
        assert words in answer
    assert refusal(caller.raw, "Dance", b"").startswith("UNIMPLEMENTED")
    assert platform.status("subject").malformed == before + len(invalid) + 1
    assert_unharmed(platform, driver, caller)


def test_oversized_requests_are_refused_and_counted(platform, driver, caller):
    @settings(max_examples=12)
    @given(st.sampled_from(["Publish", *METHODS]), st.integers(0, 8).map(lambda power: 8_000_000 + 8**power))
    def feed(method, size):
        before = platform.status("subject").malformed
        if method == "Publish":
            answer = refusal(caller, method, message=Generic(text="x" * size))
        else:
            answer = refusal(caller.raw, method, bytes(size + 1000))
        assert answer.startswith("RESOURCE_EXHAUSTED"), answer
        wait_until(lambda: platform.status("subject").malformed == before + 1)

    feed()
    assert_unharmed(platform, driver, caller)


def test_damaged_requests_are_served_or_else_refused_and_counted(platform, driver, caller):
    publishing = PublishRequest(session=caller.session)
    publishing.message.Pack(POSE)
    receiving = ReceiveRequest(session=caller.session, receipt="receipt", most=3, wait=0)
    before, refusals = platform.status("subject").malformed, []

    def with_content(content):
        request = PublishRequest.FromString(publishing.SerializeToString())
        request.message.value = content
        return "Publish", request.SerializeToString()

    def with_numbers(time, cause, age):
        request = PublishRequest(session=caller.session, age=age)
        request.message.Pack(Generic(envelope=Envelope(time=time, cause=cause)))
        return "Publish", request.SerializeToString()

    @settings(max_examples=300)
    @given(
        st.tuples(st.sampled_from(["Publish", "Receive", "Report", "Leave"]), st.binary(max_size=60))
        | st.tuples(st.just("Publish"), damaged(publishing.SerializeToString()))
        | st.tuples(st.sampled_from(["Report", "Leave"]), damaged(receiving.SerializeToString()))
        | damaged(POSE.SerializeToString()).map(with_content)
        | st.builds(with_numbers, st.floats(), st.floats(), st.floats())
    )
    def feed(call):
        if (answer := refusal(caller.raw, *call)) and not answer.startswith("ABORTED"):
            assert answer.startswith("INVALID_ARGUMENT"), answer
            refusals.append(answer)

    feed()
    assert platform.status("subject").malformed - before == len(refusals) > 50
    assert_unharmed(platform, driver, caller)


def test_bytes_that_are_not_grpc_do_no_harm(platform, driver, caller):
    openings = [b"", b"GET / HTTP/1.1\r\n\r\n", b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0"]

    @given(st.sampled_from(openings), st.binary(max_size=200), st.sampled_from([1, 10_000]))
    def feed(opening, noise, times):
        with (
            socket.create_connection(("127.0.0.1", platform.ports["subject"]), 60) as link,
            suppress(OSError),
        ):
            link.sendall(opening + noise * times)

    feed()
    assert_unharmed(platform, driver, caller)


@pytest.mark.parametrize(
    ("given_settings", "words"),
    [
        ("publishes: [Skelton]", "there is no message type 'Skelton'. Did you mean 'Skeleton'?"),
        ("reads: {partner: []}", "'partner' cannot be []"),
        (f"program: {{big: {10**400}}}", "'program' holds a value that cannot be sent"),
    ],
    ids=["type", "input", "program"],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, given_settings, words):
    write_wiring(tmp_path, f"modules:\n  outside: {{use: bridges.grpc, with: {{{given_settings}}}}}")
    with pytest.raises(KinesyncError, match="line 2") as caught:
        load_plan(str(tmp_path / "platform.yaml"))
    assert words in str(caught.value)


def test_a_taken_port_is_named_even_if_a_gateway_has_it(platform, tmp_path):
    port = platform.ports["subject"]
    write_wiring(tmp_path, f"modules:\n  outside: {{use: bridges.grpc, with: {{port: {port}}}}}")
    words = f"'outside' cannot listen on 127.0.0.1:{port}: the port is taken."
    assert words in kinesync("run", "--duration", 5, cwd=tmp_path, status=2).stderr
    assert Harness(GrpcGateway, {"port": port}, name="outside").module.diagnose()[0].startswith(words)
    assert Harness(GrpcGateway, free_ports("port")).module.diagnose() == []


def test_a_simulation_opens_no_port_and_says_why(platform):
    taken = f"shadow.port={platform.ports['subject']}"
    done = kinesync("simulate", ROOT / "examples/gateway/platform.yaml", "--duration", 1, "--set", taken)
    assert "'shadow' is an outside program, which cannot be simulated" in done.stderr


def test_a_client_without_a_gateway_says_where_it_looked():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(KinesyncError, match=f"no gateway answers at {address}"):
            Client(address, patience=0.2)

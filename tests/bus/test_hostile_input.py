"""Malformed and oversized frames, at both ends of a link."""

import socket
from contextlib import suppress

import pytest
import zmq
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kinesync.bus.contract import LARGEST_MESSAGE
from kinesync.bus.frames import encode_control
from kinesync.messages import MESSAGE_TYPES, Skeleton
from kinesync.v1.control_pb2 import Request, Subscribe, Welcome
from tests.bus.bench import numbered, numbers, pose
from tests.support import damaged, wait_until

one_bench = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
REQUEST = encode_control(
    Request(subscribe=Subscribe(source="source", reader="x", types=["Generic"], heard=1))
)


@pytest.fixture
def reader(bench):
    return bench.reader()


@pytest.fixture
def stranger(bench):
    with bench.context.socket(zmq.DEALER) as caller:
        caller.linger = 0
        caller.connect(f"tcp://{bench.address}")
        yield caller


def assert_still_works(bench, reader):
    bench.publish(numbered(7))
    assert numbers(reader.read_all())[-1:] == [7]


def inject(bench, frame):
    assert bench.outlet._send(bench.outlet._readers["wired"], frame)


@one_bench
@given(st.lists(st.binary(max_size=60) | damaged(REQUEST), min_size=1, max_size=3))
def test_a_source_survives_any_request(bench, reader, stranger, frames):
    stranger.send_multipart(frames)
    assert bench.outlet.socket.poll(60_000)
    assert_still_works(bench, reader)


@one_bench
@given(st.floats(), st.floats(), st.lists(st.text(max_size=9), max_size=3), st.integers(0, 2**64 - 1))
def test_a_source_survives_any_values_in_a_subscription(bench, reader, stranger, asked, heard, types, count):
    subscribe = Subscribe(source="source", reader=str(count), types=types, asked=asked, heard=heard)
    subscribe.taken.update(dict.fromkeys(types, count))
    stranger.send(encode_control(Request(subscribe=subscribe)))
    assert_still_works(bench, reader)
    assert len(bench.outlet._readers) <= 33


@one_bench
@given(st.binary(min_size=1, max_size=200), st.booleans())
def test_a_source_survives_what_is_not_zeromq(bench, reader, noise, greets):
    with socket.create_connection(("127.0.0.1", int(bench.address.rpartition(":")[2]))) as raw:
        raw.sendall(b"\xff\0\0\0\0\0\0\0\1\x7f\3\1NULL".ljust(64, b"\0") * greets + noise)
        assert_still_works(bench, reader)


def test_a_web_page_cannot_smuggle_a_request_in_as_zeromqs_oldest_framing(bench):
    """There, the P of POST is the length of a first frame, and the page chooses what follows."""
    smuggled = b"POST /".ljust(ord("P") + 1, b"x") + bytes([len(REQUEST) + 1, 0]) + REQUEST
    with socket.create_connection(("127.0.0.1", int(bench.address.rpartition(":")[2])), 5) as page:
        page.sendall(smuggled)
        with suppress(OSError):
            while page.recv(1000):
                pass
    assert not bench.outlet.socket.poll(0)


def test_a_source_counts_a_malformed_request_and_cuts_off_an_oversized_one(bench, reader, stranger):
    stranger.send(b"\xff\xff not a request")
    wait_until(lambda: bench.serve() or bench.outlet.malformed == 1)
    with stranger.get_monitor_socket(zmq.EVENT_DISCONNECTED) as disconnections:
        stranger.send(bytes(LARGEST_MESSAGE))
        assert disconnections.poll(60_000)
    assert_still_works(bench, reader)


@one_bench
@given(st.sampled_from(list(MESSAGE_TYPES.values())), damaged(pose().SerializeToString()) | st.binary())
def test_a_reader_hands_on_only_whole_messages(bench, kind, payload):
    bench.restart()  # A damaged sequence number would otherwise outlast the example.
    reader = bench.reader()
    inject(bench, bench.outlet._headings[kind] + payload)
    for message in reader.read_all():
        assert type(message) is kind
        assert kind is not Skeleton or (len(message.positions), len(message.confidences)) == (45, 15)
    reader.peer.close()


@one_bench
@given(
    st.binary(max_size=60) | damaged(encode_control(Welcome(instance=5, sequences={"Generic": 3}, asked=1)))
)
def test_a_reader_survives_any_frame(bench, reader, frame):
    inject(bench, frame)
    assert_still_works(bench, reader)


def test_a_reader_counts_malformed_messages(bench, reader):
    bench.publish(Skeleton(positions=[1, 2, 3]))
    inject(bench, b"Nonsense\0")
    assert (reader.read_all(), reader.losses.malformed) == ([], 2)


def test_a_reader_drops_the_connection_on_an_oversized_frame_and_loses_no_event(bench, reader):
    inject(bench, bytes(LARGEST_MESSAGE + 1000))
    assert_still_works(bench, reader)
    assert reader.losses.lost == 0


def test_the_largest_message_passes(bench, reader):
    bench.publish(numbered(7, LARGEST_MESSAGE - 100))
    assert numbers(reader.read_all()) == [7]

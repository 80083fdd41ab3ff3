"""Whatever comes to a listener is counted and dropped, and the stage goes on."""

import json
import logging
import socket
import struct
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from kinesync.messages import Image
from kinesync_modules.stage.access import access_for
from tests.stage.clients import JPEG, ask, get, live, trusting
from tests.support import wait_until

one_server = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

OVERSIZED = b"x" * 2_100_000
KEYS = st.sampled_from(["view", "plots", "control", "value", "module", "name", "seek", "playing"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)
BAD_HTTP = st.one_of(
    st.binary(min_size=1).map(lambda junk: b"?" + junk),
    st.binary().map(lambda junk: b"GET / HTTP/1.1\r\nHost: localhost\r\n\0" + junk + b"\r\n\r\n"),
    st.sampled_from(
        [
            b"GET /" + OVERSIZED,
            b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 1000,
            b"GET / HTTP/1.1\r\nCookie: " + OVERSIZED,
            b"GET / HTTP/1.1\r\nHost: loc",
            b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\nhi",
            b"DELETE / HTTP/1.1\r\nHost: localhost\r\n\r\n",
        ]
    ),
)


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    yield
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.WARNING] == []


def count_one(stage, send):
    before = stage.losses.malformed
    send()
    wait_until(lambda: stage.losses.malformed > before)
    assert stage.losses.malformed == before + 1


def send_raw(stage, payload, tls=None):
    connection = socket.create_connection(("127.0.0.1", stage.server.port), 30)
    if tls:
        connection = tls.wrap_socket(connection, server_hostname="localhost")
    with connection, suppress(OSError):  # It may hang up before the end.
        connection.sendall(payload)


@one_server
@given(BAD_HTTP)
def test_broken_http(stage, payload):
    count_one(stage, lambda: send_raw(stage, payload))
    assert get(stage, "/").status == 200


def test_the_tls_port(start_stage, own_certificate):
    access = access_for("127.0.0.1", own_certificate.certificate, own_certificate.private_key)
    stage, tls = start_stage(access=access), trusting(own_certificate.certificate)
    hello = st.binary(min_size=8, max_size=200).map(
        lambda junk: b"\x16\x03\x01" + struct.pack(">HI", len(junk) + 4, 1 << 24 | len(junk)) + junk
    )

    @settings(max_examples=25)
    @given(outside=hello | st.sampled_from([b"GET / HTTP/1.1\r\n\r\n", OVERSIZED]), inside=BAD_HTTP)
    def feed(outside, inside):
        count_one(stage, lambda: send_raw(stage, outside))
        count_one(stage, lambda: send_raw(stage, inside, tls))

    feed()
    assert get(stage, f"/?token={access.token}", tls).status == 200


@one_server
@given(st.binary(min_size=1) | st.text(min_size=1) | JSON.map(json.dumps))
@example("[" * 15_000)
@example(json.dumps({"view": "plots", "plots": [["a", "b"]] * 1000}))
@example(json.dumps({"view": "plots", "plots": [["a", ["b"]]]}))
@example(json.dumps({"control": "teach.start", "value": "x" * 100_000}))
def test_requests_that_mean_nothing(stage, request_):
    with live(stage) as link:
        count_one(stage, lambda: link.send(request_))
        assert ask(link)["bodies"] == []


def test_pictures_that_are_none(stage):
    stamps = st.sampled_from([float("nan"), float("inf"), 1e308, -1e308])
    with live(stage, "/camera") as camera:

        @given(st.text() | st.binary(max_size=9) | stamps.map(lambda stamp: struct.pack("<d", stamp) + JPEG))
        @example(struct.pack("<d", 1) + b"\x89PNG")
        def feed(frame):
            count_one(stage, lambda: camera.send(frame))
            camera.recv(timeout=30)

        feed()
        camera.send(struct.pack("<d", 1) + JPEG)
        camera.recv(timeout=30)
        assert [each.jpeg for each in stage.uplink.take() if isinstance(each, Image)] == [JPEG]


@pytest.mark.parametrize("path", ["/live", "/camera"])
def test_broken_and_oversized_frames(stage, path):
    def send(frame):
        with live(stage, path) as link, pytest.raises(ConnectionClosed, match=r"100[279]"):
            link.socket.sendall(frame)
            link.recv(timeout=30)

    @settings(max_examples=15)
    @given(st.binary(min_size=16).map(lambda junk: b"\xf3\x81" + junk))  # Reserved bits, and no such opcode.
    @example(b"\x81\x81\0\0\0\0\xff")  # Text that is not UTF-8.
    @example(b"\x82\xff" + struct.pack(">Q", len(OVERSIZED)) + bytes(100))
    def feed(frame):
        count_one(stage, lambda: send(frame))

    feed()
    assert get(stage, "/").status == 200


def test_what_is_only_refused_or_silent_is_not_malformed(stage):
    send_raw(stage, b"")
    assert (get(stage, "/missing").status, get(stage, "/", Host="other.example").status) == (404, 403)
    with live(stage) as link:
        ask(link, {"view": None, "plots": []})
    stage.server.close()
    assert stage.losses.malformed == 0


def test_actions_that_nobody_takes_do_not_pile_up(stage):
    with live(stage) as link:
        ask(link, *[{"control": "teach.cancel", "value": ""}] * 1200)
    assert (len(stage.uplink.take()), stage.losses.lost) == (1000, 200)

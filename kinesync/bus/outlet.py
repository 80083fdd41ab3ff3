"""The sending end: the one socket that a module binds."""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import zmq
from google.protobuf.message import DecodeError

from ..errors import KinesyncError
from ..messages import Message
from ..v1.control_pb2 import Probe, Request, Status, Subscribe, Welcome
from .contract import STATES, STREAMS
from .frames import encode, open_socket

_LARGEST_BACKLOG = 64_000_000
"""Bytes kept for one stalled reader. Beyond it the oldest go, and the reader counts the gap."""
_LAST_WORDS_MS = 1000


@dataclass
class _Reader:
    types: frozenset[str]
    lossless: bool
    backlog: deque[bytes] = field(default_factory=deque)
    backlog_size: int = 0

    def hold(self, frame: bytes) -> None:
        self.backlog.append(frame)
        self.backlog_size += len(frame)
        while self.backlog_size > _LARGEST_BACKLOG:
            self.release()

    def release(self) -> None:
        self.backlog_size -= len(self.backlog.popleft())


class Outlet:
    """Sends to each reader separately, so that a stalled one holds up nobody else.

    It is a ROUTER rather than a PUB because a PUB neither knows who has joined nor says what it dropped.
    """

    def __init__(self, context: zmq.Context[Any], name: str, address: str | None = None) -> None:
        self.malformed = 0
        self._name = name
        self._welcome = Welcome(instance=secrets.token_hex(8))
        self._readers: dict[bytes, _Reader] = {}
        self._states: dict[tuple[str, str], bytes] = {}
        self.socket = open_socket(context, zmq.ROUTER)
        self.socket.router_mandatory = True
        try:
            self.socket.bind(f"tcp://{address or '127.0.0.1:*'}")
        except zmq.ZMQError as error:
            self.socket.close()
            raise KinesyncError(
                f"cannot listen on {address}: {zmq.strerror(error.errno or 0)}. Give it another 'address'."
            ) from None
        self.address = self.socket.getsockopt_string(zmq.LAST_ENDPOINT).removeprefix("tcp://")

    def publish(self, message: Message) -> None:
        kind = type(message)
        name, frame = kind.__name__, encode(message)
        self._welcome.sequences[name] = message.envelope.sequence
        if kind in STATES:
            # Kept in the order of sending, so that "lost" and "detected" replay in theirs.
            self._states.pop((name, message.body), None)
            self._states[name, message.body] = frame
        for identity, reader in list(self._readers.items()):
            if name in reader.types:
                self._offer(identity, reader, frame, droppable=kind in STREAMS and not reader.lossless)

    @property
    def has_backlog(self) -> bool:
        return any(reader.backlog for reader in self._readers.values())

    def flush(self) -> None:
        """Try again to send what stalled readers could not take."""
        for identity, reader in list(self._readers.items()):
            self._catch_up(identity, reader)

    def serve(self, answer: Callable[[Probe], Status]) -> None:
        """Deal with one waiting request."""
        identity, *frames = self.socket.recv_multipart()
        try:
            request = Request.FromString(frames[0])
        except DecodeError:
            request = Request()
        if request.HasField("subscribe"):
            self._admit(identity, request.subscribe)
        elif request.HasField("probe"):
            self._send(identity, encode(answer(request.probe)))
        else:
            self.malformed += 1

    def close(self) -> None:
        self.flush()
        self.socket.close(linger=_LAST_WORDS_MS)

    def _admit(self, identity: bytes, subscribe: Subscribe) -> None:
        if identity in self._readers or subscribe.source != self._name:
            return
        reader = self._readers[identity] = _Reader(frozenset(subscribe.types), subscribe.lossless)
        reader.hold(encode(self._welcome))
        for (name, _), frame in self._states.items():
            if name in reader.types:
                reader.hold(frame)
        self._catch_up(identity, reader)

    def _offer(self, identity: bytes, reader: _Reader, frame: bytes, *, droppable: bool) -> None:
        sent = self._catch_up(identity, reader) and self._send(identity, frame)
        if not sent and not droppable:
            reader.hold(frame)

    def _catch_up(self, identity: bytes, reader: _Reader) -> bool:
        while reader.backlog and self._send(identity, reader.backlog[0]):
            reader.release()
        return not reader.backlog

    def _send(self, identity: bytes, frame: bytes) -> bool:
        try:
            self.socket.send(identity, zmq.SNDMORE | zmq.DONTWAIT)
            self.socket.send(frame, zmq.DONTWAIT)
        except zmq.ZMQError as error:
            if error.errno == zmq.EHOSTUNREACH:
                self._readers.pop(identity, None)
            elif error.errno != zmq.EAGAIN:
                raise
            return False
        return True

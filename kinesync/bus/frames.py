"""Messages on the wire: one ZeroMQ frame each, holding the type's name, a zero byte and the protobuf."""

from typing import Any

import zmq
from google.protobuf.message import DecodeError

from ..messages import MESSAGE_TYPES, Message
from ..v1.control_pb2 import Status, Welcome
from .contract import LARGEST_MESSAGE, parse

_MESSAGES = {name.encode(): kind for name, kind in MESSAGE_TYPES.items()}
_REPLIES: dict[bytes, type[Welcome | Status]] = {b"Welcome": Welcome, b"Status": Status}


def encode(message: Message | Welcome | Status) -> bytes:
    return b"%s\0%s" % (type(message).__name__.encode(), message.SerializeToString())


def decode(frame: bytes) -> Message | Welcome | Status | None:
    """The message in a frame, or None if it is malformed."""
    name, _, payload = frame.partition(b"\0")
    if name in _MESSAGES:
        return parse(_MESSAGES[name], payload)
    try:
        return _REPLIES[name].FromString(payload)
    except (KeyError, DecodeError):
        return None


def open_socket(context: zmq.Context[Any], kind: zmq.SocketType) -> zmq.Socket[bytes]:
    socket: zmq.Socket[bytes] = context.socket(kind)
    socket.maxmsgsize = LARGEST_MESSAGE + 64  # Room for the type's name.
    socket.linger = 0
    socket.reconnect_ivl = 25
    return socket

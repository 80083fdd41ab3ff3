"""Messages on the wire: one ZeroMQ frame each, holding a heading, a zero byte and the protobuf."""

from typing import Any, TypeVar

import zmq
from google.protobuf.message import DecodeError

from ..v1.control_pb2 import Request, Status, Welcome

_Control = TypeVar("_Control", Request, Status, Welcome)

# Plain numbers, since pyzmq's enums are slow enough to show in a message's latency.
DONT_WAIT = int(zmq.DONTWAIT)
MORE = int(zmq.DONTWAIT | zmq.SNDMORE)


def heading(type_name: str, instance: int) -> bytes:
    """It names the sending process too, as a dead one's frames can still arrive after its successor's."""
    return b"%s@%016x" % (type_name.encode(), instance)


def encode_control(message: Request | Status | Welcome) -> bytes:
    return b"%s\0%s" % (type(message).__name__.encode(), message.SerializeToString())


def decode_control(kind: type[_Control], frame: bytes) -> _Control | None:
    """None if the frame is of another kind, or malformed."""
    name, _, payload = frame.partition(b"\0")
    try:
        return kind.FromString(payload) if name == kind.__name__.encode() else None
    except DecodeError:
        return None


def open_socket(context: zmq.Context[Any], kind: zmq.SocketType, largest: int) -> zmq.Socket[bytes]:
    """Whoever announces a frame of over `largest` bytes is cut off before it is read."""
    socket: zmq.Socket[bytes] = context.socket(kind)
    socket.maxmsgsize = largest
    socket.linger = 0
    return socket

"""What all NatNet packets share: a header, little-endian fields, and a layout that depends on the version."""

import re
import struct
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeAlias

Version: TypeAlias = tuple[int, int]

OLDEST: Version = (2, 5)
SIZED: Version = (4, 1)
"""From here on, each part of a packet states its size."""

COMMAND_PORT = 1510
DATA_PORT = 1511
GROUP = "239.255.42.99"

_NAME_SIZE = 256


class Kind(IntEnum):
    CONNECT = 0
    SERVER_INFO = 1
    DESCRIBE = 4
    DESCRIPTIONS = 5
    FRAME = 7
    DISCONNECT = 9
    KEEP_ALIVE = 10
    NOT_UNDERSTOOD = 100


class MalformedError(ValueError):
    """The bytes are not what this version would send."""


class Reader:
    def __init__(self, payload: bytes) -> None:
        self._payload, self._place = payload, 0

    @property
    def left(self) -> int:
        return len(self._payload) - self._place

    def take(self, size: int) -> bytes:
        if not 0 <= size <= self.left:
            raise MalformedError
        self._place += size
        return self._payload[self._place - size : self._place]

    def fields(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack("<" + layout, self.take(struct.calcsize("<" + layout)))

    def integer(self) -> int:
        return int.from_bytes(self.take(4), "little", signed=True)

    def count(self) -> int:
        """Of items that follow, so there cannot be more than there are bytes."""
        if not 0 <= (count := self.integer()) <= self.left:
            raise MalformedError
        return count

    def text(self) -> str:
        size = self._payload.find(0, self._place) - self._place
        return self.take(size if size < 0 else size + 1)[:-1].decode(errors="replace")

    def part(self, version: Version) -> "Reader":
        """A reader for the next part. If the version states its size, this one moves on past it."""
        return Reader(self.take(self.integer())) if version >= SIZED else self


@dataclass(frozen=True)
class ServerInfo:
    name: str
    application: tuple[int, ...]
    version: Version
    ticks_per_second: int = 0
    data_port: int = DATA_PORT
    is_multicast: bool | None = None
    """Servers before 3.0 do not say."""
    group: str = GROUP


def packet(kind: Kind, payload: bytes = b"") -> bytes:
    return struct.pack("<HH", kind, len(payload)) + payload


def unwrap(datagram: bytes) -> tuple[int, bytes]:
    """Its kind and its payload."""
    reader = Reader(datagram)
    kind, size = reader.fields("HH")
    return kind, reader.take(size)


def introduction(name: str, version: Version = (0, 0)) -> bytes:
    """How both sides begin: a name, the program's version, and NatNet's."""
    return name.encode().ljust(_NAME_SIZE + 4, b"\0") + bytes([*version, 0, 0])


def decode_server_info(payload: bytes) -> ServerInfo:
    reader = Reader(payload)
    name = Reader(reader.take(_NAME_SIZE)).text()
    application, version = reader.fields("4B"), reader.fields("2B2x")
    if version < (3, 0) or not reader.left:
        return ServerInfo(name, application, version)
    ticks_per_second, data_port, is_multicast, *group = reader.fields("QH?4B")
    address = ".".join(map(str, group))
    return ServerInfo(name, application, version, ticks_per_second, data_port, is_multicast, address)


def parse_version(text: str) -> Version:
    if found := re.fullmatch(r"(\d{1,2})(?:\.(\d{1,2}))?(?:\.\d+){0,2}", text.strip()):
        version = (int(found[1]), int(found[2] or 0))
        if version == (2, 1):  # YAML takes 2.10 for a number, and drops its zero.
            return (2, 10)
        if version >= OLDEST:
            return version
    raise ValueError(f"'{text[:20]}' is not a NatNet version from 2.5 on. Write one such as 3.1 or 4.2")

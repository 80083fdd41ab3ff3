"""MVN's datagrams, and samples that come in several."""

import struct
from dataclasses import dataclass

import numpy as np

from kinesync.body.joints import Array

PORT = 9763
POSE, TAGS = 2, 12
"""The types that are read: position and quaternion, and a character's name."""
BODY_SEGMENTS = 23
HEADER = struct.Struct(">4s2sIBBIBB4xH")
SEGMENT = np.dtype([("id", ">i4"), ("position", ">f4", 3), ("wxyz", ">f4", 4)])
LAST_PART = 0x80

_MOST_UNFINISHED = 64
_STALE_AFTER = 0.5
_LONGEST_NAME = 100

Segments = dict[int, list[float]]
"""By id: x, y, z, and then a quaternion's w, x, y, z."""


@dataclass(frozen=True)
class Datagram:
    type: int
    sample: int
    part: int
    is_last: bool
    milliseconds: int
    character: int
    segments: Segments
    name: str = ""


def decode(packet: bytes) -> Datagram:
    """Raises `ValueError` for one that is unfit."""
    if len(packet) < HEADER.size:
        raise ValueError("shorter than a header")
    # MVN before 2019 leaves the header's last bytes unused, so the size comes from the count.
    magic, digits, sample, counter, count, milliseconds, character, *_ = HEADER.unpack_from(packet)
    if magic != b"MXTP" or not digits.isdigit():
        raise ValueError("not MVN's")
    kind, payload = int(digits), packet[HEADER.size :]
    segments = _segments(payload, count) if kind == POSE else {}
    name = _name(payload) if kind == TAGS else ""
    part, is_last = counter & ~LAST_PART, bool(counter & LAST_PART)
    return Datagram(kind, sample, part, is_last, milliseconds, character, segments, name)


def _segments(payload: bytes, count: int) -> Segments:
    if len(payload) != count * SEGMENT.itemsize:
        raise ValueError("its length disagrees with its count")
    items = np.frombuffer(payload, SEGMENT)
    values = np.hstack([items["position"], items["wxyz"]])
    return dict(zip(items["id"].tolist(), values.tolist(), strict=True))


def _name(payload: bytes) -> str:
    """The payload is a length, and then lines of `tag:value`."""
    tags = (line.partition(":") for line in payload[4:].decode(errors="replace").split("\n"))
    name = next((value for tag, _, value in tags if tag == "name"), "")
    return "".join(filter(str.isprintable, name[:_LONGEST_NAME])).strip()


class Assembler:
    """Joins the parts of each character's samples, in whatever order they come."""

    def __init__(self) -> None:
        self._unfinished: dict[tuple[int, int], _Sample] = {}

    def add(self, datagram: Datagram, now: float) -> Segments | None:
        """The sample's body segments, without props and fingers, once this part completes it."""
        fresh = [item for item in self._unfinished.items() if now - item[1].begun < _STALE_AFTER]
        self._unfinished = dict(fresh[-_MOST_UNFINISHED:])
        key = (datagram.character, datagram.sample)
        sample = self._unfinished.setdefault(key, _Sample(now))
        sample.add(datagram)
        return self._unfinished.pop(key).segments if sample.is_complete else None


class _Sample:
    def __init__(self, begun: float) -> None:
        self.begun = begun
        self.segments: Segments = {}
        self._parts: set[int] = set()
        self._last: int | None = None

    def add(self, datagram: Datagram) -> None:
        self.segments |= {id: values for id, values in datagram.segments.items() if 0 < id <= BODY_SEGMENTS}
        self._parts.add(datagram.part)
        if datagram.is_last:
            self._last = datagram.part

    @property
    def is_complete(self) -> bool:
        return self._last is not None and self._parts.issuperset(range(self._last + 1))


def encode_pose(sample: int, milliseconds: int, values: Array) -> bytes:
    """`values` is (23, 7), as in `Segments`."""
    items = np.zeros(len(values), SEGMENT)
    items["id"], items["position"], items["wxyz"] = np.arange(len(values)) + 1, values[:, :3], values[:, 3:]
    return _encode(POSE, sample, milliseconds, len(items), items.tobytes())


def encode_name(sample: int, milliseconds: int, name: str) -> bytes:
    text = f"name:{name[:_LONGEST_NAME]}\n".encode(errors="replace")
    return _encode(TAGS, sample, milliseconds, 1, len(text).to_bytes(4) + text)


def _encode(kind: int, sample: int, milliseconds: int, count: int, payload: bytes) -> bytes:
    counters = (sample % 2**32, LAST_PART, count, milliseconds % 2**32)
    return HEADER.pack(b"MXTP", b"%02d" % kind, *counters, 0, BODY_SEGMENTS, len(payload)) + payload

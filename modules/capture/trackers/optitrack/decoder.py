"""NatNet's frames of data."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from .wire import SIZED, MalformedError, Reader, Version

_Item = TypeVar("_Item")

_MODELS_CHANGED = 2
_BONE_ID = 0xFFFF


class Placed(NamedTuple):
    """A rigid body, or a skeleton's bone."""

    id: int
    position: tuple[float, ...]
    rotation: tuple[float, ...]
    is_tracked: bool | None
    """Versions before 2.6 do not say."""

    @property
    def bone_id(self) -> int:
        """As descriptions have it, without the skeleton's id in its upper half."""
        return self.id & _BONE_ID


@dataclass(frozen=True)
class DataFrame:
    number: int
    marker_sets: int
    rigid_bodies: list[Placed]
    skeletons: dict[int, list[Placed]]
    labelled_markers: int = 0
    latency_field: float | None = None
    """Before 3.0. Despite its name it is no delay: in 2.5 it holds the running time."""
    timestamp: float | None = None
    ticks: tuple[int, ...] = ()
    """Of the exposure, its reception and the sending. From 3.0."""
    flags: int = 0

    @property
    def have_models_changed(self) -> bool:
        return bool(self.flags & _MODELS_CHANGED)


def decode_frame(payload: bytes, version: Version) -> DataFrame:
    reader = Reader(payload)
    number = reader.integer()
    marker_sets = _pass_over(reader, version, _marker_set)
    _pass_over(reader, version, lambda part: part.take(12))  # Loose markers.
    rigid_bodies = _section(reader, version, _placed)
    frame = DataFrame(number, marker_sets, rigid_bodies, dict(_section(reader, version, _skeleton)))
    try:
        return _with_ending(frame, reader, version)
    except MalformedError:
        # Where sections state their sizes, the poses are sound whatever a newer Motive puts after them.
        if version < SIZED:
            raise
        return frame


def _with_ending(frame: DataFrame, reader: Reader, version: Version) -> DataFrame:
    if version >= SIZED:
        _pass_over(reader, version, lambda part: None)  # Assets.
    marker_size = 20 + 2 * (version >= (2, 6)) + 4 * (version >= (3, 0))
    labelled_markers = _pass_over(reader, version, lambda part: part.take(marker_size))
    for since in ((2, 9), (2, 11)):  # Force plates, then other analogue devices.
        if version >= since:
            _pass_over(reader, version, _channels)
    latency_field = reader.fields("f")[0] if version < (3, 0) else None
    reader.take(8)  # Timecode.
    timestamp = reader.fields("d" if version >= (2, 7) else "f")[0] if version >= (2, 6) else None
    ticks = reader.fields("3Q") if version >= (3, 0) else ()
    if version >= (4, 0) and reader.left == 8 + 2 + 4:  # Sources differ on whether 4.0 has a precision time.
        reader.take(8)
    flags = reader.fields("H")[0] if version >= (2, 6) else 0
    if reader.left != 4:
        raise MalformedError
    return replace(
        frame,
        labelled_markers=labelled_markers,
        latency_field=latency_field,
        timestamp=timestamp,
        ticks=ticks,
        flags=flags,
    )


def _section(reader: Reader, version: Version, read: Callable[[Reader, Version], _Item]) -> list[_Item]:
    count, part = reader.count(), reader.part(version)
    return [read(part, version) for _ in range(count)]


def _pass_over(reader: Reader, version: Version, skip: Callable[[Reader], object]) -> int:
    """How many items the section had."""
    count = reader.count()
    if reader.part(version) is reader:
        for _ in range(count):
            skip(reader)
    return count


def _marker_set(reader: Reader) -> None:
    reader.text()
    reader.take(12 * reader.count())


def _channels(reader: Reader) -> None:
    reader.integer()
    for _ in range(reader.count()):
        reader.take(4 * reader.count())


def _placed(reader: Reader, version: Version) -> Placed:
    fields = reader.fields("i7f")
    if version < (3, 0):
        reader.take(20 * reader.count())  # Its markers.
    reader.take(4)  # Their mean error.
    is_tracked = bool(reader.take(2)[0] & 1) if version >= (2, 6) else None
    return Placed(fields[0], fields[1:4], fields[4:], is_tracked)


def _skeleton(reader: Reader, version: Version) -> tuple[int, list[Placed]]:
    return reader.integer(), [_placed(reader, version) for _ in range(reader.count())]

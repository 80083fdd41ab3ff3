"""NatNet's descriptions, which give names and parents to the numbers in its frames."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from .wire import SIZED, Reader, Version


class Entry(IntEnum):
    MARKER_SET = 0
    RIGID_BODY = 1
    SKELETON = 2
    FORCE_PLATE = 3
    DEVICE = 4
    CAMERA = 5


class BodyDescription(NamedTuple):
    """A rigid body, or a skeleton's bone."""

    name: str
    id: int
    parent: int
    offset: tuple[float, ...]
    """Only its length can be trusted, since versions before 3.0 mirror it."""


class SkeletonDescription(NamedTuple):
    name: str
    id: int
    bones: tuple[BodyDescription, ...]


@dataclass(frozen=True)
class Descriptions:
    marker_sets: list[str] = field(default_factory=list)
    rigid_bodies: list[BodyDescription] = field(default_factory=list)
    skeletons: list[SkeletonDescription] = field(default_factory=list)
    cameras: list[str] = field(default_factory=list)


def decode_descriptions(payload: bytes, version: Version) -> Descriptions:
    reader, found = Reader(payload), Descriptions()
    for _ in range(reader.count()):
        entry, part = reader.integer(), reader.part(version)
        match entry:
            case Entry.MARKER_SET:
                found.marker_sets.append(part.text())
                _names(part, part.count())
            case Entry.RIGID_BODY:
                found.rigid_bodies.append(_body(part, version))
            case Entry.SKELETON:
                name, number = part.text(), part.integer()
                bones = tuple(_body(part, version) for _ in range(part.count()))
                found.skeletons.append(SkeletonDescription(name, number, bones))
            case Entry.CAMERA:
                found.cameras.append(part.text())
                part.fields("7f")
            case _ if version >= SIZED:
                continue
            case Entry.FORCE_PLATE:
                part.integer()
                _names(part, 1)
                part.fields("2f 3f 144f 12f 2i")
                _names(part, part.count())
            case Entry.DEVICE:
                part.integer()
                _names(part, 2)
                part.fields("2i")
                _names(part, part.count())
            case _:
                break  # Nothing tells where it ends.
    return found


def _body(reader: Reader, version: Version) -> BodyDescription:
    name, fields = reader.text(), reader.fields("2i3f")
    if version >= (4, 2):
        reader.fields("4f")
    if version >= (3, 0):
        markers = reader.count()
        reader.take(16 * markers)
        _names(reader, markers if version >= (4, 0) else 0)
    return BodyDescription(name, fields[0], fields[1], fields[2:])


def _names(reader: Reader, count: int) -> None:
    for _ in range(count):
        reader.text()

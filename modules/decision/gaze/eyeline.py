"""Where a body's eyes are and where they point, read from its skeleton."""

from functools import lru_cache, reduce
from math import atan2, cos, hypot, isfinite, sin, tau
from math import remainder as wrapped
from typing import NamedTuple

from kinesync.animation.measures import HEAD_TO_EYE
from kinesync.animation.spatial import IDENTITY, ORIGIN, Quaternion, Vector, multiply, place
from kinesync.messages import Skeleton

AHEAD: Vector = (0.0, 0.0, 1.0)
_BETWEEN_EYES = (0.0, *HEAD_TO_EYE[1:])
_BONES = ("hips", "spine", "chest", "upperChest", "neck", "head", "leftEye", "rightEye")


class Bearing(NamedTuple):
    """A point as a body sees it: radians to the left of its hips' heading and above level, and metres."""

    left: float
    up: float
    distance: float

    def angle_to(self, other: "Bearing") -> float:
        return hypot((other.left - self.left) * cos((self.up + other.up) / 2), other.up - self.up)


class Eyeline(NamedTuple):
    origin: Vector
    """Between the eyes."""
    heading: float
    """Radians that the hips are turned to the left of +Z."""
    twist: float
    """Radians that the chest is turned further."""
    head: Quaternion
    gaze: Vector
    """A unit vector along the head's own left, up and forward."""
    chest: Quaternion = IDENTITY

    @classmethod
    def of(cls, skeleton: Skeleton) -> "Eyeline | None":
        """Nothing, unless the skeleton has rotations and a head."""
        numbers, (x, y, z) = skeleton.rotations, skeleton.positions[:3]
        hips, spine, chest, upper_chest, neck, head, left, right = (
            IDENTITY if at is None else _quaternion(numbers[at : at + 4])
            for at in _places(tuple(skeleton.bones[:]))
        )
        chest = reduce(multiply, (hips, spine, chest, upper_chest))
        head = reduce(multiply, (chest, neck, head))
        origin = place((x, y, z), head, _BETWEEN_EYES)
        a, b, c = place(place(ORIGIN, left, AHEAD), right, AHEAD)
        size = hypot(a, b, c)
        if not (numbers and size and isfinite(sum(origin) + size)):
            return None
        heading = _heading(hips)
        twist = wrapped(_heading(chest) - heading, tau)
        return cls(origin, heading, twist, head, (a / size, b / size, c / size), chest)

    @property
    def direction(self) -> Vector:
        """Of the gaze, in the world."""
        return place(ORIGIN, self.head, self.gaze)

    def bearing(self, point: Vector) -> Bearing:
        x, y, z = point[0] - self.origin[0], point[1] - self.origin[1], point[2] - self.origin[2]
        return Bearing(wrapped(atan2(x, z) - self.heading, tau), atan2(y, hypot(x, z)), hypot(x, y, z))

    def point(self, left: float, up: float, distance: float) -> Vector:
        """The inverse of `bearing`."""
        (x, y, z), level = self.origin, distance * cos(up)
        return (
            x + level * sin(self.heading + left),
            y + distance * sin(up),
            z + level * cos(self.heading + left),
        )


@lru_cache(maxsize=16)
def _places(bones: tuple[str, ...]) -> list[int | None]:
    return [4 * bones.index(bone) if bone in bones else None for bone in _BONES]


def _quaternion(numbers: list[float]) -> Quaternion:
    x, y, z, w = numbers
    return x, y, z, w


def _heading(rotation: Quaternion) -> float:
    """Taken from the left axis, which a deep bow leaves level."""
    x, _, z = place(ORIGIN, rotation, (1.0, 0.0, 0.0))
    return atan2(-z, x)

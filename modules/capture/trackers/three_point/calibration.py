"""A moment with the arms out gives the person's size, and how each tracker is worn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import atan2, dist, hypot, inf
from typing import NamedTuple

from kinesync.animation.spatial import (
    ORIGIN,
    Quaternion,
    Vector,
    about_y,
    arc,
    inverse,
    multiply,
    place,
    seen_from,
)

from .parts import EXTRAS, HANDS, OUTWARD, Parts, Tracked
from .size import EYE_HEIGHTS, Size
from .vectors import AHEAD, between, part_way, plus, turned

_ASKED = 1.0
_UNASKED = 3.0
"""Seconds that the pose must be held."""
_STILL = 0.06
_BONES = {"waist": "hips", "chest": "chest", "elbow": "LowerArm", "knee": "LowerLeg", "foot": "Foot"}


class Mount(NamedTuple):
    """Where a part of the body is, in the frame of the thing that tracks it."""

    offset: Vector
    turn: Quaternion


@dataclass(frozen=True)
class Calibration:
    size: Size
    mounts: Mapping[str, Mount] = field(default_factory=dict)


def as_worn(parts: Parts, mounts: Mapping[str, Mount]) -> Parts:
    """From trackers to the body under them. One that was never calibrated gives only its position."""
    worn = dict(parts)
    for name, (position, rotation) in parts.items():
        if rotation and (mount := mounts.get(name)):
            worn[name] = Tracked(place(position, rotation, mount.offset), multiply(rotation, mount.turn))
        elif name in EXTRAS:
            worn[name] = Tracked(position)
    return worn


class Calibrator:
    """Waits for the person to stand still with their arms out."""

    def __init__(self, calibration: Calibration | None = None) -> None:
        self.calibration = calibration
        self._held: Parts = {}
        self._since = inf

    def push(self, parts: Parts, time: float, asked: bool) -> Calibration | None:
        """Only the first calibration may be unasked, so that no exercise undoes it."""
        if (self.calibration and not asked) or not _has_arms_out(parts):
            self._held = {}
        elif not self._held or any(
            dist(parts[n].position, self._held[n].position) > _STILL for n in ("head", *HANDS)
        ):
            self._held, self._since = parts, time
        elif time - self._since >= (_ASKED if asked else _UNASKED):
            self.calibration, self._since = calibrate(parts), inf
        return self.calibration


def calibrate(parts: Parts) -> Calibration:
    """From someone who stands upright, with their feet under their hips and their arms straight out."""
    eyes, left, right = (parts[name].position for name in ("head", *HANDS))
    size = Size(eyes[1], dist(left, right))
    x, _, z = between(right, left)
    facing = about_y(atan2(-z, x))
    spot = plus((eyes[0], 0.0, eyes[2]), turned(facing, AHEAD), -size.offsets["eyes"][2])
    mounts = {}
    for name, (position, rotation) in parts.items():
        side, _, part = name.rpartition("_")
        if rotation and name in HANDS:  # Controllers lie in the hand at different angles.
            arm = turned(multiply(inverse(rotation), facing), (OUTWARD[side], 0.0, 0.0))
            mounts[name] = Mount(ORIGIN, arc(AHEAD, arm))
        elif rotation and name in EXTRAS:
            joint = place(spot, facing, _at_rest(side + _BONES[part], size))
            if part == "elbow":  # Arms are seldom quite level, and feet seldom quite under the hips.
                shoulder = place(spot, facing, _at_rest(f"{side}UpperArm", size))
                upper, lower = size.length(f"{side}LowerArm"), size.length(f"{side}Hand")
                joint = part_way(shoulder, parts[f"{side}_hand"].position, upper / (upper + lower))
            elif side:
                _, y, z = seen_from(spot, facing, joint)
                joint = place(spot, facing, (seen_from(spot, facing, position)[0], y, z))
            mounts[name] = Mount(seen_from(position, rotation, joint), multiply(inverse(rotation), facing))
    return Calibration(size, mounts)


def _at_rest(bone: str, size: Size) -> Vector:
    parent = size.rig.parents[size.rig.index(bone)]
    return plus(_at_rest(size.rig.names[parent], size) if parent >= 0 else ORIGIN, size.offsets[bone])


def _has_arms_out(parts: Parts) -> bool:
    if not all(hand in parts for hand in HANDS):
        return False
    eyes, left, right = (parts[name].position for name in ("head", *HANDS))
    height, (x, _, z) = eyes[1], between(eyes, part_way(left, right, 0.5))
    return (
        EYE_HEIGHTS[0] < height < EYE_HEIGHTS[1]
        and 0.72 < dist(left, right) / height < 1.05
        and all(0.77 < hand[1] / height < 0.95 for hand in (left, right))
        and hypot(x, z) < 0.15 * height
    )

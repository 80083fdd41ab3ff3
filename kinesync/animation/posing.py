"""The key positions that put the standard body into a shape, in balance and with its hands outside itself."""

from math import hypot
from typing import NamedTuple

from ..body.joints import Array
from . import measures
from .balance import balanced
from .easing import clamp, within
from .kinematics import on_side
from .posture import OUTWARD
from .reaching import FURTHEST_BEND
from .shape import TRUNK_LEVER
from .spatial import Quaternion, Vector, about_y, from_angles, multiply, place, seen_from

_LOWEST_HIPS = 0.42
_FOOT_OUT, _FOOT_AHEAD = (0.06, 0.55), (-0.5, 0.5)
"""Metres from the body's spot that a foot can go. The legs never cross."""
_GIRTH = 0.17
"""Metres that a wrist keeps from the spine, and from the middle of the head."""
_SPINE = (-0.3, 0.42)
"""Its ends, above the chest."""


class Keys(NamedTuple):
    """In the body's own frame."""

    positions: dict[str, Vector]
    rotations: dict[str, Quaternion]


def keys_for(shape: Array) -> Keys:
    hips, trunk, left_hand, right_hand, *feet = shape.tolist()
    lean, tilt, twist = (within(length / TRUNK_LEVER, FURTHEST_BEND, 0.05) for length in trunk)
    pelvis, waist = from_angles(lean, tilt, 0.0), about_y(twist)
    lowest = min(foot[1] for foot in feet)
    left, right = (
        (outward * clamp(outward * x, *_FOOT_OUT), measures.ANKLE_HEIGHT + y - lowest, clamp(z, *_FOOT_AHEAD))
        for (x, y, z), outward in zip(feet, OUTWARD, strict=True)
    )

    hips[1] = clamp(hips[1], _LOWEST_HIPS, measures.HIPS_HEIGHT)
    torso = place(balanced(hips, pelvis, left, right), pelvis, measures.HIPS_TO_CHEST)
    chest = multiply(pelvis, waist)
    positions = {"torso": torso, "left_foot": left, "right_foot": right}
    for name, (x, y, z), outward in zip(("left", "right"), (left_hand, right_hand), OUTWARD, strict=True):
        shoulder = place(torso, chest, on_side(measures.CHEST_TO_SHOULDER, outward))
        hand = seen_from(torso, chest, (shoulder[0] + x, shoulder[1] + y, shoulder[2] + z))
        positions[f"{name}_hand"] = place(torso, chest, _outside(hand))
    return Keys(positions, {"hips": pelvis, "chest": waist})


def _outside(hand: Vector) -> Vector:
    """For a wrist that is seen from the chest. One that is inside the body comes out at the front."""
    x, y, z = hand
    beyond = y - clamp(y, *_SPINE)
    if (aside := hypot(x, beyond)) >= _GIRTH or hypot(aside, z) >= _GIRTH:
        return hand
    depth = (_GIRTH**2 - aside**2) ** 0.5
    return x, y, depth if z > -depth / 2 else -depth

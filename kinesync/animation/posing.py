"""The key positions that put the standard body into a shape, in balance and with its hands outside itself."""

from math import hypot, radians
from typing import NamedTuple

from ..body.joints import Array
from . import measures
from .easing import at_least, at_most, clamp, ramp, within
from .kinematics import on_side
from .posture import OUTWARD
from .shape import TRUNK_LEVER
from .spatial import ORIGIN, Quaternion, Vector, about_y, from_angles, multiply, place, seen_from

_FURTHEST_BEND = radians(50)
_UPPER_BODY = (0.0, 0.19, 0.0)
"""The whole body's centre of mass, from the hips, if the legs stayed under them."""
_HEEL, _BALL, _SOLE = 0.04, 0.13, 0.03
"""Metres behind, ahead of and beside an ankle within which the weight may rest."""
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
    lean, tilt, twist = (within(length / TRUNK_LEVER, _FURTHEST_BEND, 0.05) for length in trunk)
    pelvis, waist = from_angles(lean, tilt, 0.0), about_y(twist)
    lowest = min(foot[1] for foot in feet)
    left, right = ((x, measures.ANKLE_HEIGHT + y - lowest, z) for x, y, z in feet)

    torso = place(_balanced(hips, pelvis, left, right), pelvis, measures.HIPS_TO_CHEST)
    chest = multiply(pelvis, waist)
    positions = {"torso": torso, "left_foot": left, "right_foot": right}
    for name, (x, y, z), outward in zip(("left", "right"), (left_hand, right_hand), OUTWARD, strict=True):
        shoulder = place(torso, chest, on_side(measures.CHEST_TO_SHOULDER, outward))
        hand = seen_from(torso, chest, (shoulder[0] + x, shoulder[1] + y, shoulder[2] + z))
        positions[f"{name}_hand"] = place(torso, chest, _outside(hand))
    return Keys(positions, {"hips": pelvis, "chest": waist})


def _balanced(hips: Vector, pelvis: Quaternion, left: Vector, right: Vector) -> Vector:
    """The hips, moved as little as puts the weight over the feet that are down."""
    supports = []
    for foot, other in ((left, right), (right, left)):
        lifted = ramp(foot[1] - measures.ANKLE_HEIGHT, 0.02, 0.15)
        supports.append([foot[axis] + lifted * (other[axis] - foot[axis]) for axis in (0, 2)])
    xs, zs = zip(*supports, strict=True)
    dx, _, dz = place(ORIGIN, pelvis, _UPPER_BODY)
    x = at_least(at_most(hips[0] + dx, max(xs) + _SOLE, 0.02), min(xs) - _SOLE, 0.02)
    z = at_least(at_most(hips[2] + dz, max(zs) + _BALL, 0.02), min(zs) - _HEEL, 0.02)
    return x - dx, clamp(hips[1], 0.42, measures.HIPS_HEIGHT), z - dz


def _outside(hand: Vector) -> Vector:
    """For a wrist that is seen from the chest. One that is inside the body comes out at the front."""
    x, y, z = hand
    beyond = y - clamp(y, *_SPINE)
    if (aside := hypot(x, beyond)) >= _GIRTH or hypot(aside, z) >= _GIRTH:
        return hand
    depth = (_GIRTH**2 - aside**2) ** 0.5
    return x, y, depth if z > -depth / 2 else -depth

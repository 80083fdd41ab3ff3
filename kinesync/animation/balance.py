"""Keeps the body's weight over its feet."""

from .easing import at_least, at_most, ramp
from .measures import ANKLE_HEIGHT
from .spatial import ORIGIN, Quaternion, Vector, place

_UPPER_BODY = (0.0, 0.19, 0.0)
"""The whole body's centre of mass, from the hips, if the legs stayed under them."""
_HEEL, _BALL, _SOLE = 0.06, 0.14, 0.05
"""Metres behind, ahead of and beside an ankle within which the weight may rest."""
_STEPPING = 0.09
"""A foot that is lower than this is only passing, and will take its share again."""


def balanced(hips: Vector, pelvis: Quaternion, left: Vector, right: Vector) -> Vector:
    """The hips, moved as little as puts the weight near the line between the ankles that are down."""
    (left_x, left_z), (right_x, right_z) = _support(left, right), _support(right, left)
    dx, _, dz = place(ORIGIN, pelvis, _UPPER_BODY)
    x, z = hips[0] + dx, hips[2] + dz
    across, ahead = left_x - right_x, left_z - right_z
    along = ((x - right_x) * across + (z - right_z) * ahead) / (across**2 + ahead**2 + 1e-9)
    along = min(max(along, 0.0), 1.0)
    near_x, near_z = right_x + along * across, right_z + along * ahead
    x = at_least(at_most(x, near_x + _SOLE, 0.02), near_x - _SOLE, 0.02)
    z = at_least(at_most(z, near_z + _BALL, 0.02), near_z - _HEEL, 0.02)
    return x - dx, hips[1], z - dz


def _support(foot: Vector, other: Vector) -> tuple[float, float]:
    """A foot that rises hands its part to the other."""
    lifted = ramp(foot[1] - max(other[1], ANKLE_HEIGHT), _STEPPING, 2 * _STEPPING)
    return foot[0] + lifted * (other[0] - foot[0]), foot[2] + lifted * (other[2] - foot[2])

"""Reads where a headset or a controller is."""

from math import hypot

from ..animation.spatial import Quaternion, Vector
from ..messages import Placed

_HORIZON = 1e4


def pose_of(placed: Placed) -> tuple[Vector, Quaternion] | None:
    """Its position and its unit rotation. Nothing if it is unset or absurd."""
    at, turn = placed.position, placed.rotation
    size = hypot(turn.x, turn.y, turn.z, turn.w)
    if not (0.5 < size < 2 and hypot(at.x, at.y, at.z) < _HORIZON):
        return None
    return (at.x, at.y, at.z), (turn.x / size, turn.y / size, turn.z / size, turn.w / size)

"""Forward and backward reaching inverse kinematics (Aristidou and Lasenby, 2011)."""

from collections.abc import Sequence
from math import dist

from kinesync.animation.spatial import Vector

_NEAR_ENOUGH = 2e-4
_MOST_PASSES = 24


def reach(guess: Sequence[Vector], lengths: Sequence[float]) -> list[Vector]:
    """Moves a chain's inner joints until its bones have these lengths. It bends the way that the guess does.

    The first joint stays. The last does too, unless it is out of reach: then the chain points at it.
    """
    joints, target = list(guess), guess[-1]
    for _ in range(_MOST_PASSES):
        joints[-1] = target
        for bone in reversed(range(1, len(lengths))):
            joints[bone] = _towards(joints[bone + 1], joints[bone], lengths[bone])
        for bone, length in enumerate(lengths):
            joints[bone + 1] = _towards(joints[bone], joints[bone + 1], length)
        if dist(joints[-1], target) < _NEAR_ENOUGH:
            break
    return joints


def _towards(start: Vector, end: Vector, length: float) -> Vector:
    share = length / (dist(start, end) or 1.0)
    x, y, z = start
    return x + share * (end[0] - x), y + share * (end[1] - y), z + share * (end[2] - z)

"""The 15 joints that every skeleton has."""

from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]


class Joint(IntEnum):
    """A joint's index along a pose's joint axis. Hand is the wrist, foot the ankle."""

    HEAD = 0
    NECK = 1
    TORSO = 2
    LEFT_SHOULDER = 3
    LEFT_ELBOW = 4
    LEFT_HAND = 5
    RIGHT_SHOULDER = 6
    RIGHT_ELBOW = 7
    RIGHT_HAND = 8
    LEFT_HIP = 9
    LEFT_KNEE = 10
    LEFT_FOOT = 11
    RIGHT_HIP = 12
    RIGHT_KNEE = 13
    RIGHT_FOOT = 14


JOINTS = tuple(joint.name.lower() for joint in Joint)


def opposite(name: str) -> str:
    """The same joint, bone or feature on the other side."""
    return name.replace("left", "right") if "left" in name else name.replace("right", "left")


_OPPOSITES = [JOINTS.index(opposite(name)) for name in JOINTS]


def mirror(positions: Array) -> Array:
    """Poses (..., 15, 3) as a mirror at X = 0 shows them, with left and right swapped."""
    mirrored = positions[..., _OPPOSITES, :]
    mirrored[..., 0] *= -1
    return mirrored

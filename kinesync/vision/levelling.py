"""Finds which way is up for a tilted camera: the way that its person stands."""

import math

import numpy as np

from ..body.joints import Array, Joint
from .filters import RunningMean

_MEMORY = 10.0
"""Seconds of standing."""
_STRAIGHT = 0.97
"""From foot to shoulder, as a share of the way there through knee and hip."""
_STEEPEST = math.cos(math.radians(35))
"""Someone straight who leans further than this from the picture's up is in a plank, or lying down."""
_TRUST_IN_CAMERA = 0.02
"""Seconds of standing that a level camera is worth, so that the first pose is no last word."""

_SIDES = [
    [Joint.LEFT_FOOT, Joint.LEFT_KNEE, Joint.LEFT_HIP, Joint.LEFT_SHOULDER],
    [Joint.RIGHT_FOOT, Joint.RIGHT_KNEE, Joint.RIGHT_HIP, Joint.RIGHT_SHOULDER],
]


class Level:
    def __init__(self) -> None:
        self._up = RunningMean(np.array([0.0, 1.0, 0.0]), _MEMORY)
        self._up.push(self._up.value, _TRUST_IN_CAMERA)
        self.axes: Array = np.eye(3)
        """Rows for the room's X, Y and Z, along the camera's axes."""

    def push(self, pose: Array, seconds: float) -> bool:
        """Take a whole body (15, 3) along the camera's axes, seen for so many `seconds`. Say if it stands."""
        links = np.diff(pose[_SIDES], axis=1)
        sides = links.sum(axis=1)
        straight = np.linalg.norm(sides, axis=1) > _STRAIGHT * np.linalg.norm(links, axis=2).sum(axis=1)
        whole = sides.mean(axis=0)
        height = np.linalg.norm(whole)
        if not straight.all() or whole[1] <= _STEEPEST * height:
            return False
        self._up.push(whole / height, seconds)
        x, y, z = self._up.value / np.linalg.norm(self._up.value)
        # The shortest turn that takes it to Y, and so one that changes no heading.
        self.axes = np.array(
            [
                [1 - x * x / (1 + y), -x, -x * z / (1 + y)],
                [x, y, z],
                [-x * z / (1 + y), -z, 1 - z * z / (1 + y)],
            ]
        )
        return True

"""Finds which way is up for a tilted camera: the way that its person stands."""

import math

import numpy as np

from ..body.joints import Array, Joint
from .filters import RunningMean

_MEMORY = 10.0
"""Seconds of standing."""
_STRAIGHT = 0.96
"""From feet to neck, as a share of the way there through knees and hips."""
_STEEPEST = math.cos(math.radians(35))
"""Someone straight who leans further than this from the picture's up is in a plank, or lying down."""
_TRUST_IN_CAMERA = 0.02
"""Seconds of standing that a level camera is worth, so that the first pose is no last word."""

_CHAIN = [
    [Joint.LEFT_FOOT, Joint.RIGHT_FOOT],
    [Joint.LEFT_KNEE, Joint.RIGHT_KNEE],
    [Joint.LEFT_HIP, Joint.RIGHT_HIP],
    [Joint.NECK, Joint.NECK],
]


class Level:
    def __init__(self) -> None:
        self._up = RunningMean(np.array([0.0, 1.0, 0.0]), _MEMORY)
        self._up.push(self._up.value, _TRUST_IN_CAMERA)
        self.axes: Array = np.eye(3)
        """Rows for the room's X, Y and Z, along the camera's axes."""

    def push(self, pose: Array, seconds: float) -> None:
        """Take a whole body (15, 3) along the camera's axes, which stands for so many `seconds`."""
        links = np.diff(pose[_CHAIN].mean(axis=1), axis=0)
        whole = links.sum(axis=0)
        height = np.linalg.norm(whole)
        if height > _STRAIGHT * np.linalg.norm(links, axis=1).sum() and whole[1] > _STEEPEST * height:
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

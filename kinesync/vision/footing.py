"""Keeps the feet of a levelled pose on the floor, and from sliding."""

import math

import numpy as np

from ..body.joints import Array, Joint
from .filters import share
from .reading import Reading

FEET = [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]

_PLANTED, _RAISED = 0.06, 0.14
"""Metres above the other foot. Up to the first it is the network's error, and from the second it is meant."""
_LEGS = np.array(
    [
        [Joint.LEFT_HIP, Joint.LEFT_KNEE, Joint.LEFT_FOOT],
        [Joint.RIGHT_HIP, Joint.RIGHT_KNEE, Joint.RIGHT_FOOT],
    ]
)
_GIVE = np.array([[0, 0.25, 0.5], [0, -0.25, -0.5]])
"""How much of a change in the feet's distance each of those joints takes."""


class Stance:
    """Feet that stay put in the picture keep their distance, whatever the network makes of a crouch."""

    _RESTING, _SLIPPING, _MOVED = 0.04, 0.08, 0.16
    """Metres of shift between the feet in the picture: to take hold, to begin letting go, and to be free."""
    _DEPTH_DOUBT = 2.5
    """How many times further the network's metres must shift to say the same."""
    _SETTLING = 0.5
    """Seconds of rest before it takes hold."""
    _MEMORY = 5.0
    """Seconds."""

    def __init__(self) -> None:
        self._held = self._wanted = np.zeros(3)
        self._anchor: Array | None = None
        self._rested = 0.0

    def push(self, pose: Array, reading: Reading, elapsed: float) -> None:
        gap, pixels = _gap(pose), _gap(reading.pixels)
        shift = math.inf if self._anchor is None else math.dist(pixels, self._anchor) / reading.scale
        shift *= max(reading.confidences[FEET].min(), 0.5)  # A foot that is half guessed wanders by itself.
        # A kick at the camera barely shows in the picture.
        shift = max(shift, math.dist(gap, self._held) / self._DEPTH_DOUBT)
        holding = self._rested >= self._SETTLING
        if shift > (self._MOVED if holding else self._RESTING):
            self._anchor, self._rested, holding = pixels, 0.0, False
        else:
            self._rested += elapsed
        self._held = self._held + share(elapsed, self._MEMORY) * (gap - self._held) if holding else gap
        self._wanted = gap + np.interp(shift, (self._SLIPPING, self._MOVED), (1, 0)) * (self._held - gap)

    def hold(self, pose: Array) -> Array:
        """With the feet as far apart as they should be. This stretches the legs."""
        held = pose.copy()
        held[_LEGS] += np.multiply.outer(_GIVE, self._wanted - _gap(pose))
        return held


def _gap(points: Array) -> Array:
    """From the right foot to the left."""
    gap: Array = points[Joint.LEFT_FOOT] - points[Joint.RIGHT_FOOT]
    return gap


def _grounded(pose: Array) -> Array:
    """For each foot, from 1 on the floor to 0 when clearly above the other."""
    heights = pose[FEET, 1]
    grounded: Array = np.interp(heights - heights.min(), (_PLANTED, _RAISED), (1.0, 0.0))
    return grounded


def support(pose: Array) -> Array:
    """Each foot's share of the weight."""
    grounded = _grounded(pose)
    shares: Array = grounded / grounded.sum()
    return shares


def planted(pose: Array) -> Array:
    """With feet that are nearly level made level. Each leg moves as a whole, and so keeps its lengths."""
    heights = pose[FEET, 1]
    level = pose.copy()
    level[_LEGS, 1] += _grounded(pose).min() * (heights.mean() - heights)[:, None]
    return level

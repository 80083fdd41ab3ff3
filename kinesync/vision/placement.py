"""Puts a body back in the room. The network gives its joints only from between the hips."""

import numpy as np

from ..body.joints import Array, Joint
from .filters import share
from .footing import FEET, planted, support
from .reading import Reading

ANKLE_HEIGHT = 0.07
NECK_HEIGHT = 1.4
"""Of a body whose legs are unseen."""

_FOCAL_LENGTH = 0.85
"""In long sides of the picture: a view 61° wide, as most webcams and phones have. Only Z depends on it."""
_SIDEWAYS_TIME, _DEPTH_TIME, _SETTLING_TIME = 0.1, 0.4, 2.0
_SIDEWAYS_SLACK = 0.03
"""Metres by which picture and pose may disagree before planted feet are moved."""
_DEPTH_SLACK = 0.06
"""The share by which apparent size changes with posture alone."""


class Flight:
    """A body is as far off the floor as both its feet and its neck have just risen in the picture."""

    _TAKE_OFF = 0.04
    """Metres."""
    _MEMORY = 0.25
    """Seconds. A slower rise is a step backwards."""
    _LONGEST = 1.0
    """Seconds. Whoever stays up longer stands on something, or the camera has moved."""

    def __init__(self) -> None:
        self._rest: Array | None = None
        self._airborne = 0.0

    def push(self, heights: Array, scale: float, elapsed: float) -> float:
        """`heights` are those of the lower foot and the neck, in pixels. `scale` is pixels a metre."""
        if self._rest is None:
            self._rest = heights
        lift = float((heights - self._rest).min()) / scale
        self._airborne = self._airborne + elapsed if lift > self._TAKE_OFF else 0.0
        if not 0 < self._airborne <= self._LONGEST:
            # Nothing is below the floor, so a lower place is believed at once.
            self._rest = np.minimum(
                heights, self._rest + share(elapsed, self._MEMORY) * (heights - self._rest)
            )
        return lift * float(np.clip(lift / self._TAKE_OFF - 1, 0, 1))


class Placement:
    """Planted feet say how the hips move from moment to moment, and the picture keeps that from drifting."""

    def __init__(self) -> None:
        self._flight = Flight()
        self._previous: Array | None = None
        self._start = self._hips = np.zeros(3)
        """X and Z are from the camera, and Y from the floor."""
        self._neck_in_picture = 0.0

    def push(self, pose: Array, reading: Reading, axes: Array, elapsed: float, *, legs: bool) -> Array:
        """From a levelled pose (15, 3) around its hips to the room. `axes` are those that levelled it."""
        right, up = axes[:2, :2] / np.linalg.norm(axes[:2, :2], axis=1, keepdims=True) * (1, -1)
        scale, origin = reading.overlay(pose @ axes)
        focal_length = _FOCAL_LENGTH * reading.size.max()
        across, heights = (origin - reading.size / 2) @ right, reading.pixels @ up
        if legs:
            pose = planted(pose)

        if self._previous is None:
            self._start = np.array([across, 0.0, -focal_length]) / scale
            self._hips = self._start + np.array([0.0, NECK_HEIGHT - pose[Joint.NECK, 1], 0.0])
            self._previous, self._neck_in_picture = pose, heights[Joint.NECK]
        moved = pose - self._previous
        x, y, z = self._hips - (support(pose) @ moved[FEET] if legs else moved[Joint.NECK] * (0, 1, 0))

        z += share(elapsed, _DEPTH_TIME) * _beyond(_DEPTH_SLACK * abs(z), -focal_length / scale - z)
        scale = focal_length / max(-z, 0.1)
        x += share(elapsed, _SIDEWAYS_TIME) * _beyond(_SIDEWAYS_SLACK, across / scale - x)
        if legs:
            lift = self._flight.push(np.array([heights[FEET].min(), heights[Joint.NECK]]), scale, elapsed)
            # Feet that are only guessed wander too much to tell a jump.
            y = ANKLE_HEIGHT - pose[:, 1].min() + (lift if reading.in_picture[FEET].all() else 0.0)
        else:
            self._flight = Flight()
            y += (heights[Joint.NECK] - self._neck_in_picture) / scale
            y += share(elapsed, _SETTLING_TIME) * (NECK_HEIGHT - pose[Joint.NECK, 1] - y)

        self._previous, self._neck_in_picture, self._hips = pose, heights[Joint.NECK], np.array([x, y, z])
        placed: Array = pose + self._hips - self._start
        return placed


def _beyond(slack: float, error: float) -> float:
    return error - min(max(error, -slack), slack)

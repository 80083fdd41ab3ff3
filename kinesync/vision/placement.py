"""Puts a body back in the room. The network gives its joints only from between the hips."""

import math

import numpy as np

from ..body.joints import Array, Joint
from .filters import share
from .reading import Reading

ANKLE_HEIGHT = 0.07
NECK_HEIGHT = 1.4
"""Of a body whose legs are unseen."""

_FOCAL_LENGTH = 0.85
"""In long sides of the picture: a view 61° wide, as most webcams and phones have. Only Z depends on it."""
_SIDEWAYS_TIME, _DEPTH_TIME, _SETTLING_TIME = 0.1, 0.4, 2.0
_DEPTH_SLACK = 0.06
"""The share by which apparent size changes with posture alone."""
_PLANTED, _RAISED = 0.06, 0.14
"""Metres above the other foot. Up to the first it is the network's error, and from the second it is meant."""

_FEET = [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]
_LEGS = np.array(
    [
        [Joint.LEFT_HIP, Joint.LEFT_KNEE, Joint.LEFT_FOOT],
        [Joint.RIGHT_HIP, Joint.RIGHT_KNEE, Joint.RIGHT_FOOT],
    ]
)


class Flight:
    """How far a body is off the floor: as far as both its feet and its neck have just risen in the picture."""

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
        right, up = axes[:2, :2] / np.linalg.norm(axes[:2, :2], axis=1, keepdims=True)
        pixels = (reading.pixels - reading.size / 2) * (1, -1)
        scale, hips_in_picture = _fit((pose @ axes)[:, :2], pixels, reading.confidences)
        focal_length = _FOCAL_LENGTH * reading.size.max()
        heights = pixels @ up
        if legs:
            pose = _planted(pose)

        if self._previous is None:
            self._start = np.array([hips_in_picture @ right, 0.0, -focal_length]) / scale
            self._hips = self._start + np.array([0.0, NECK_HEIGHT - pose[Joint.NECK, 1], 0.0])
            self._previous, self._neck_in_picture = pose, heights[Joint.NECK]
        moved = pose - self._previous
        x, y, z = self._hips - (_support(pose) @ moved[_FEET] if legs else moved[Joint.NECK] * (0, 1, 0))

        depth_error, slack = -focal_length / scale - z, _DEPTH_SLACK * abs(z)
        z += share(elapsed, _DEPTH_TIME) * (depth_error - np.clip(depth_error, -slack, slack))
        scale = focal_length / max(-z, 0.1)
        x += share(elapsed, _SIDEWAYS_TIME) * (hips_in_picture @ right / scale - x)
        if legs:
            lift = self._flight.push(np.array([heights[_FEET].min(), heights[Joint.NECK]]), scale, elapsed)
            # Feet that are only guessed wander too much to tell a jump.
            y = ANKLE_HEIGHT - pose[:, 1].min() + (lift if reading.in_picture[_FEET].all() else 0.0)
        else:
            self._flight = Flight()
            y += (heights[Joint.NECK] - self._neck_in_picture) / scale
            y += share(elapsed, _SETTLING_TIME) * (NECK_HEIGHT - pose[Joint.NECK, 1] - y)

        self._previous, self._neck_in_picture, self._hips = pose, heights[Joint.NECK], np.array([x, y, z])
        placed: Array = pose + self._hips - self._start
        return placed


def _fit(metres: Array, pixels: Array, confidences: Array) -> tuple[float, Array]:
    """The pixels a metre, and the origin's place in the picture, that lay one figure best over the other."""
    weights = (confidences + 0.01) / (confidences + 0.01).sum()
    spreads = [weights @ np.square(points - weights @ points).sum(axis=1) for points in (pixels, metres)]
    scale = max(math.sqrt(spreads[0] / max(spreads[1], 1e-6)), 1.0)
    return scale, weights @ (pixels - scale * metres)


def _grounded(pose: Array) -> Array:
    """For each foot, from 1 on the floor to 0 when clearly above the other."""
    heights = pose[_FEET, 1]
    return np.interp(heights - heights.min(), (_PLANTED, _RAISED), (1.0, 0.0))


def _support(pose: Array) -> Array:
    """Each foot's share of the weight."""
    grounded = _grounded(pose)
    shares: Array = grounded / grounded.sum()
    return shares


def _planted(pose: Array) -> Array:
    """With feet that are nearly level made level. Each leg moves as a whole, and so keeps its lengths."""
    heights = pose[_FEET, 1]
    planted = pose.copy()
    planted[_LEGS, 1] += _grounded(pose).min() * (heights.mean() - heights)[:, None]
    return planted

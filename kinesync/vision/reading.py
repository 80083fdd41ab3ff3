"""Our 15 joints among BlazePose's 33 landmarks."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..body.joints import JOINTS, Array
from .network import Region
from .pose import LANDMARKS, Landmarks

_NOSE, _EYES, _EARS, _SHOULDERS, _HIPS = 0, [2, 5], [7, 8], [11, 12], [23, 24]
_LEFT = {"shoulder": 11, "elbow": 13, "hand": 15, "hip": 23, "knee": 25, "foot": 27}
_MIDWAY_BETWEEN = {
    "head": _EARS,
    "neck": _SHOULDERS,
    "torso": _SHOULDERS + _HIPS,
    **{f"left_{joint}": [landmark] for joint, landmark in _LEFT.items()},
    **{f"right_{joint}": [landmark + 1] for joint, landmark in _LEFT.items()},
}
_TO_JOINTS = np.array([np.eye(LANDMARKS)[_MIDWAY_BETWEEN[joint]].mean(axis=0) for joint in JOINTS])


def to_joints(metres: Array) -> Array:
    """From BlazePose's (..., 33, 3) to our (..., 15, 3), with Y up and Z towards the camera."""
    joints: Array = _TO_JOINTS @ metres * (1, -1, -1)
    return joints


@dataclass(frozen=True, eq=False)
class Reading:
    """What one picture says of each joint. The network guesses those that it cannot see."""

    metres: Array
    """(15, 3) from between the hips: the picture's right, its up, and towards the camera."""
    pixels: Array
    """(15, 2), with y down."""
    visibility: Array
    """(15,), from 0 to 1."""
    size: Array
    """The picture's width and height."""

    @classmethod
    def of(cls, landmarks: Landmarks, width: int, height: int) -> "Reading":
        pixels, visibility = _TO_JOINTS @ landmarks.pixels, _TO_JOINTS @ landmarks.visibility
        return cls(to_joints(landmarks.metres), pixels, visibility, np.array([width, height], dtype=float))

    @property
    def in_picture(self) -> NDArray[np.bool_]:
        return np.asarray(((self.pixels >= 0) & (self.pixels <= self.size)).all(axis=1))

    @property
    def confidences(self) -> Array:
        """The network often claims to see a joint that lies beyond the picture's edge."""
        return np.where(self.in_picture, self.visibility, 0.0)

    @cached_property
    def scale(self) -> float:
        """Pixels a metre, at the person's distance."""
        return self.overlay(self.metres)[0]

    def overlay(self, pose: Array) -> tuple[float, Array]:
        """The pixels a metre, and the pixel for its origin, that lay a pose (15, 3) best over the person."""
        weights = (self.confidences + 0.01) / (self.confidences + 0.01).sum()
        flat = pose[:, :2] * (1, -1)
        seen, true = (weights @ np.square(each - weights @ each).sum(axis=1) for each in (self.pixels, flat))
        scale = max(math.sqrt(seen / max(true, 1e-6)), 1.0)
        return scale, weights @ (self.pixels - scale * flat)


def face_region(landmarks: Landmarks) -> Region:
    """A square about 1.5 times the face. Ear to ear spans it from the front, and ear to nose from aside."""
    pixels = landmarks.pixels
    across = math.dist(*pixels[_EARS])
    deep = max(math.dist(ear, pixels[_NOSE]) for ear in pixels[_EARS])
    x, y = pixels[[_NOSE, *_EYES, *_EARS]].mean(axis=0).tolist()
    return Region(x, y, 1.5 * max(1.2 * across, 1.5 * deep, 1.0), landmarks.region.angle)

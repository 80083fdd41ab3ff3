"""The 30 finger bones, blended all at once as rotation vectors."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from ..body.humanoid import PARENTS
from ..body.joints import Array
from .spatial import Quaternion, Vector, from_rotation_vector

_CURLS = {"Thumb": 8, "Index": 14, "Middle": 19, "Ring": 23, "Little": 27}
"""Degrees at each joint of a relaxed hand."""
_POINTING = {"Thumb": 24, "Index": 0, "Middle": 72, "Ring": 76, "Little": 78}
FINGERS = tuple(bone for bone in PARENTS if any(finger in bone for finger in _CURLS))
_ROWS = {bone: row for row, bone in enumerate(FINGERS)}
_FURTHEST = math.radians(110)
_FADING, _FOLLOWING = 8.0, 30.0
"""The rates, per second, at which a layer's weight changes and at which the fingers follow."""


def _curled(bone: str, curls: Mapping[str, float]) -> Vector:
    curl = next(math.radians(degrees) for finger, degrees in curls.items() if finger in bone)
    inward = curl if bone.startswith("left") else -curl
    return (0.0, inward, -inward / 2) if "Thumb" in bone else (0.0, 0.0, -inward)


_RELAXED = np.array([_curled(bone, _CURLS) for bone in FINGERS])


@cache
def pointing_hand(side: str) -> dict[str, Quaternion]:
    return {
        bone: from_rotation_vector(*_curled(bone, _POINTING)) for bone in FINGERS if bone.startswith(side)
    }


@dataclass
class _Shape:
    """What one source wants of the fingers."""

    aims: Array = field(default_factory=_RELAXED.copy)
    weights: Array = field(default_factory=lambda: np.zeros((len(FINGERS), 1)))
    say: Array = field(default_factory=lambda: np.zeros((len(FINGERS), 1)))
    life: float = 0.0


class Fingers:
    def __init__(self) -> None:
        self.is_steered = False
        """Whether they ever were."""
        self._shapes: dict[tuple[int, str], _Shape] = {}
        self._turns = _RELAXED.copy()

    def aim(
        self, layer: int, source: str, rotations: Mapping[str, Quaternion], weight: float, life: float
    ) -> None:
        if (layer, source) in self._shapes:
            self._shapes[layer, source].weights[:] = 0.0
        if named := [bone for bone in rotations if bone in _ROWS]:
            if (layer, source) not in self._shapes:
                self._shapes = dict(sorted({**self._shapes, (layer, source): _Shape()}.items()))
            shape, rows = self._shapes[layer, source], [_ROWS[bone] for bone in named]
            shape.aims[rows] = [_rotation_vector(rotations[bone]) for bone in named]
            shape.weights[rows], shape.life, self.is_steered = weight, life, True

    def advance(self, dt: float) -> None:
        goal = _RELAXED
        for key, shape in list(self._shapes.items()):
            shape.life -= dt
            shape.say += -math.expm1(-_FADING * dt) * (shape.weights * (shape.life > 0) - shape.say)
            goal = goal + shape.say * (shape.aims - goal)
            if shape.life <= 0 and shape.say.max() < 1e-4:
                del self._shapes[key]
        self._turns += -math.expm1(-_FOLLOWING * dt) * (goal - self._turns)

    def rotations(self) -> Array:
        angles = np.sqrt((self._turns**2).sum(axis=1, keepdims=True)) + 1e-12
        return np.concatenate([self._turns * (np.sin(angles / 2) / angles), np.cos(angles / 2)], axis=1)


def _rotation_vector(rotation: Quaternion) -> Vector:
    x, y, z, w = rotation
    sine = math.hypot(x, y, z)
    scale = math.copysign(min(2 * math.atan2(sine, abs(w)), _FURTHEST) / sine, w) if sine else 0.0
    return x * scale, y * scale, z * scale

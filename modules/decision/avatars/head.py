"""What a visitor's own head adds to where their avatar looks."""

import math

from numpy.random import Generator

from kinesync.animation.easing import Spring, within
from kinesync.animation.spatial import ORIGIN, Vector
from kinesync.messages import HeadGesture, HeadPose

_FURTHEST = math.radians(50)
_HANDOVER = 8.0
"""The stiffness with which a tracked head takes over, and lets go."""
_NOD, _SHAKE = math.radians(18), math.radians(22)
_SWINGS = 2.5
_DURATION, _DELAY = (1.0, 1.4), (0.0, 0.25)


class Head:
    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._tracked = ORIGIN
        self._say = Spring(0.0, _HANDOVER)
        self._is_shaking = False
        self._progress = self._duration = 1.0

    def act(self, gesture: HeadGesture) -> None:
        if gesture.kind != HeadGesture.KIND_UNSPECIFIED and self._progress >= 1:
            self._is_shaking = gesture.kind == HeadGesture.KIND_SHAKE
            self._duration, self._progress = self._rng.uniform(*_DURATION), -self._rng.uniform(*_DELAY)

    def step(self, pose: HeadPose | None, dt: float) -> Vector:
        """Lean, tilt and turn."""
        if pose:
            lean, tilt, turn = (
                within(math.radians(angle), _FURTHEST, 0.1) for angle in (-pose.pitch, pose.roll, pose.yaw)
            )
            self._tracked = lean, tilt, turn
        say = self._say.pull(pose is not None, dt)
        lean, tilt, turn = (say * angle for angle in self._tracked)
        self._progress = min(self._progress + dt / self._duration, 1.0)
        if 0 < self._progress < 1:
            swing = math.sin(math.pi * self._progress) * math.sin(math.tau * _SWINGS * self._progress)
            if self._is_shaking:
                turn += _SHAKE * swing
            else:
                # A nod goes further down than up.
                lean += _NOD * (swing + 0.4 * swing * swing) / 1.4
        return lean, tilt, turn

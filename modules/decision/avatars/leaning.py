"""Steering by the body: lean to walk or to sidestep, and turn the shoulders to turn."""

import math
from typing import NamedTuple

import numpy as np

from kinesync.body import Joint
from kinesync.body.joints import Array
from kinesync.vision.filters import share

_SHOULDERS = [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER]
_HIPS = [Joint.LEFT_HIP, Joint.RIGHT_HIP]
_KNEES = [Joint.LEFT_KNEE, Joint.RIGHT_KNEE]
_SEATED_TRUNK = 0.5
"""Metres from the seat to the shoulders."""

_DEAD = np.array([10.0, 10.0, 20.0])
_FULL = np.array([22.0, 20.0, 45.0])
_TOO_FAR = np.array([40.0, 35.0, 70.0])
"""Each in degrees from neutral: forward, to the left, and turned to the left."""
_BACKWARD_EASE = 1.25
"""Nobody leans as far back as forward."""
_SMOOTHING = 0.12
_LEARNING, _STILL = 1.0, 4.0
"""The neutral is the mean of so many seconds within so many degrees, as people first step or sit back."""
_HOLD = 0.4
"""Seconds for which a lean must be held before it counts."""
_SETTLING = 15.0
"""Seconds in which the neutral follows somebody who is at rest."""
_MOVED_AWAY = 3.0
"""Seconds too far from the neutral, after which it is learnt again."""
_ASTIR = 0.45
"""Metres a second. Hips that are faster walk, squat or jump."""


class Steer(NamedTuple):
    """As in `Drive`."""

    forward: float = 0.0
    left: float = 0.0
    turn_left: float = 0.0


class Leaning:
    """With the legs in view it goes by the trunk's slant, and at a desk by where the shoulders are."""

    def __init__(self) -> None:
        self._has_legs = False
        self._begin()

    def _begin(self) -> None:
        self._neutral: Array | None = None
        self._bearing = np.zeros(3)
        self._hips = np.zeros(3)
        self._known = self._held = self._too_far = 0.0

    def steer(self, pose: Array, elapsed: float) -> Steer:
        """For joints (15, 3) that came `elapsed` seconds after the last."""
        left, right = pose[_SHOULDERS]
        if not np.isfinite(left + right).all():
            return Steer()
        if (has_legs := bool(np.isfinite(pose[_HIPS + _KNEES]).all())) != self._has_legs:
            self._has_legs = has_legs
            self._begin()
        hips = pose[_HIPS].mean(axis=0) if has_legs else np.zeros(3)
        bearing = _bearing((left + right) / 2 - hips, left - right, has_legs=has_legs)
        if self._neutral is None:
            self._neutral, self._bearing, self._hips = bearing, bearing, hips
        quick = share(elapsed, _SMOOTHING)
        self._bearing = self._bearing + quick * _turned(self._bearing, bearing)
        self._hips = self._hips + quick * (hips - self._hips)
        change = _turned(self._neutral, self._bearing)
        if self._known < _LEARNING:
            self._known = elapsed + (self._known if np.abs(change).max() < _STILL else 0.0)
            self._neutral = self._neutral + elapsed / self._known * change
            return Steer()

        leans = _seen_facing(change, self._neutral[2])
        is_too_far = bool((np.abs(leans) > _TOO_FAR).any())
        self._too_far = self._too_far + elapsed if is_too_far else 0.0
        amounts = np.sign(leans) * np.clip((np.abs(leans) - _DEAD) / (_FULL - _DEAD), 0, 1)
        is_meant = amounts.any() and not is_too_far and math.dist(hips, self._hips) < _ASTIR * _SMOOTHING
        self._held = self._held + elapsed if is_meant else 0.0
        if self._too_far > _MOVED_AWAY:
            self._begin()
        elif not amounts.any():
            self._neutral = self._neutral + share(elapsed, _SETTLING) * change
        return Steer(*amounts.tolist()) if self._held > _HOLD else Steer()


def _bearing(shoulders: Array, across: Array, *, has_legs: bool) -> Array:
    """Degrees: the slant towards the tracker's +Z and +X, and the way that the shoulders face."""
    x, y, z = shoulders.tolist()
    slants = (math.atan2(z, y), math.atan2(x, y)) if has_legs else (z / _SEATED_TRUNK, x / _SEATED_TRUNK)
    return np.degrees([*slants, math.atan2(-across[2], across[0])])


def _turned(start: Array, end: Array) -> Array:
    change = end - start
    change[2] = math.remainder(change[2], 360)
    return change


def _seen_facing(change: Array, facing: float) -> Array:
    z, x, turn = change.tolist()
    sine, cosine = math.sin(math.radians(facing)), math.cos(math.radians(facing))
    forward = z * cosine + x * sine
    return np.array([forward * (1 if forward > 0 else _BACKWARD_EASE), x * cosine - z * sine, turn])

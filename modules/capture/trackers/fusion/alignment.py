"""Finds how a camera's room lies in a headset's, and how late the camera is, from points that both see."""

import math

import numpy as np

from kinesync.body.joints import Array
from kinesync.vision.filters import share

DELAYS = np.arange(0.0, 0.305, 0.01)
"""Seconds by which the camera may be later than its time stamps say."""

_MEMORY = 20.0
_LEAST_TIME = 0.7
_LEAST_SPREAD = 0.1
"""Metres across the floor. Points that are closer together leave the turn open."""
_WORST_FIT = 0.18
_STRAY = 0.35
_PATIENCE = 1.0


class Alignment:
    """Least squares for each of `DELAYS`, on fading sums."""

    def __init__(self) -> None:
        self.turn = 0.0
        """Radians about Y, from +Z towards +X. It comes before the shift."""
        self.shift: Array = np.zeros(3)
        self.delay = 0.0
        self.holds = False
        """Whether the three fit what was seen lately. If not, they are the last that did."""
        self._astray: float
        """Seconds for which the camera's points have mostly missed the headset's."""
        self._forget()

    def apply(self, points: Array) -> Array:
        """From the camera's room to the headset's."""
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        moved: Array = points @ np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]]) + self.shift
        return moved

    def push(self, seen: Array, worn: Array, elapsed: float) -> None:
        """The camera's points (n, 3), and the headset's (delays, n, 3) at each delay before."""
        if self.holds:
            is_near = (
                np.linalg.norm(self.apply(seen) - worn[np.abs(DELAYS - self.delay).argmin()], axis=1) < _STRAY
            )
            # One stray is a misplaced hand. If most stay astray, a room has moved or this is someone else.
            self._astray = self._astray + elapsed if is_near.mean() < 0.5 else max(self._astray - elapsed, 0)
            if self._astray > _PATIENCE:
                self._forget()
            if is_near.mean() < 0.5:
                return
            seen, worn = seen[is_near], worn[:, is_near]
        self._add(seen, worn, elapsed)
        self._solve()

    def _forget(self) -> None:
        self.holds = False
        self._time = self._weight = 0.0
        self._astray = 0.0
        self._seen: Array = np.zeros(3)
        self._worn: Array = np.zeros((len(DELAYS), 3))
        self._products: Array = np.zeros((len(DELAYS), 3, 3))
        self._squares: Array = np.zeros(len(DELAYS))

    def _add(self, seen: Array, worn: Array, elapsed: float) -> None:
        kept = 1 - share(elapsed, _MEMORY)
        self._time += elapsed
        self._weight = kept * self._weight + elapsed * len(seen)
        self._seen = kept * self._seen + elapsed * seen.sum(axis=0)
        self._worn = kept * self._worn + elapsed * worn.sum(axis=1)
        self._products = kept * self._products + elapsed * (seen.T @ worn)
        self._squares = kept * self._squares + elapsed * ((seen**2).sum() + (worn**2).sum(axis=(1, 2)))

    def _solve(self) -> None:
        if self._time < _LEAST_TIME:
            return
        seen, worn = self._seen / self._weight, self._worn / self._weight
        covariance = self._products / self._weight - seen[:, None] * worn[:, None, :]
        along = covariance[:, 0, 0] + covariance[:, 2, 2]
        across = covariance[:, 2, 0] - covariance[:, 0, 2]
        spreads = np.hypot(along, across)
        variances = self._squares / self._weight - seen @ seen - (worn**2).sum(axis=1)
        misfits = variances - 2 * (spreads + covariance[:, 1, 1])
        best = int(misfits.argmin())
        if misfits[best] > _WORST_FIT**2:
            self._forget()
        elif spreads[best] > _LEAST_SPREAD**2 or self.holds:
            if spreads[best] > _LEAST_SPREAD**2:
                self.turn = math.atan2(across[best], along[best])
            self.holds, self.delay = True, float(DELAYS[best])
            self.shift = self.shift + worn[best] - self.apply(seen)

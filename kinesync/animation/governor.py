"""The speed limit. It slows the body's whole clock, so that paths and contacts stay as they are."""

import math
from collections.abc import Sequence

from .easing import at_most
from .spatial import Vector

_LIMIT = 6.9
"""Metres a second, for any joint. The governor acts a tick late, so this leaves a margin below 8."""
_CALM, _CALM_INTERVAL = 3.0, 0.012
"""Below this speed, it is enough to look at the joints once this many seconds have passed."""


class Governor:
    def __init__(self, joints: Sequence[Vector]) -> None:
        self.pace = 1.0
        """The share of real time at which the body may run."""
        self._joints = joints
        self._speed = 0.0
        self._unwatched = 0.0

    def wants_a_look(self, dt: float) -> bool:
        """Count `dt` more seconds on the body's clock."""
        self._unwatched += dt
        return self._speed > _CALM or self._unwatched > _CALM_INTERVAL

    def watch(self, joints: Sequence[Vector]) -> None:
        speed = max(map(math.dist, joints, self._joints)) / self._unwatched
        expected = max(speed, 2 * speed - self._speed)
        self.pace = at_most(expected, _LIMIT, 0.6) / expected if expected else 1.0
        self._joints, self._speed, self._unwatched = joints, speed, 0.0

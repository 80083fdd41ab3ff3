"""What the agent sees of a body, and where it should be to move with it."""

import math

import numpy as np

from kinesync.animation.shape import AT_EASE, HANDS, TRUNK, ShapeReader
from kinesync.body.joints import Array

from .anticipation import Anticipator

LONGEST_DELAY = 3.0
AHEAD = 0.025
"""Seconds. Its hands reach a target 47 ms late, but if it made up for all of that with no sensor in between,
two agents who follow each other would never come to rest."""

_HEAVY_LAG = np.full((len(AT_EASE), 1), 0.07)
"""Its hips and feet take longer."""
_HEAVY_LAG[HANDS] = _HEAVY_LAG[TRUNK] = 0
_GONE_AFTER = 0.6
_PACE_MEMORY = 0.7
_STRIDE = 0.15
"""Seconds over which speed is taken. From frame to frame, a tracker's jitter would count."""


class Pace:
    def __init__(self) -> None:
        self.speed = 0.0
        """Of a body's liveliest part lately, in metres a second."""
        self._reader = ShapeReader()
        self._time, self._shape = -math.inf, AT_EASE

    def see(self, time: float, positions: Array) -> None:
        if (elapsed := time - self._time) >= _STRIDE:
            shape = self._reader.read(time, positions)
            speed = math.sqrt(((shape - self._shape) ** 2).sum(axis=1).max()) / elapsed
            self.speed -= (speed - self.speed) * math.expm1(-elapsed / _PACE_MEMORY)
            self._time, self._shape = time, shape


class Sight:
    """Of one partner, through one source."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.pace = Pace()
        self.time = -math.inf
        """Of the newest frame."""
        self.interval = math.inf
        """Seconds between the last two."""
        self._reader, self._anticipator = ShapeReader(), Anticipator(len(AT_EASE), LONGEST_DELAY + 1)
        self._arrived = -math.inf

    def see(self, time: float, positions: Array, now: float) -> None:
        if time > self.time:
            self.time, self.interval, self._arrived = time, time - self.time, now
            self._anticipator.see(time, self._reader.read(time, positions))
            self.pace.see(time, positions)

    def is_present(self, now: float) -> bool:
        return now - self._arrived < _GONE_AFTER

    def seen(self, time: float) -> Array:
        return self._anticipator.seen(time)

    def to_keep_up(self, time: float) -> Array:
        """The shape to aim for, to be where the partner is at that time."""
        return self._anticipator.expected(time + AHEAD, _HEAVY_LAG)

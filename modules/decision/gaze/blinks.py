"""The eyelids."""

from math import radians

from numpy.random import Generator

from kinesync.animation.easing import ramp

_INTERVAL = 4.0
"""Seconds between unprompted blinks, on average. Shifts of the gaze add to them."""
_CLOSING, _SHUT, _OPENING = 0.07, 0.04, 0.15
_SHORTEST_INTERVAL = 0.8


class Blinks:
    def __init__(self, rng: Generator, rate: float = 1.0) -> None:
        """`rate` is a multiple of the usual."""
        self._rng, self._mean = rng, _INTERVAL / rate
        self._since = _SHORTEST_INTERVAL
        self._interval = _SHORTEST_INTERVAL + rng.uniform(0, self._mean)

    def prompt(self, shift: float) -> None:
        """The larger a shift of the gaze, in radians, the likelier a blink goes with it."""
        chance = 0.9 * ramp(shift, radians(5), radians(50))
        if chance and self._since > _SHORTEST_INTERVAL and self._rng.random() < chance:
            self._interval = 0.0

    def step(self, dt: float) -> float:
        """How open the eyes are, from 0 to 1."""
        if self._since >= self._interval:
            self._since = 0.0
            self._interval = _SHORTEST_INTERVAL + self._rng.gamma(2, (self._mean - _SHORTEST_INTERVAL) / 2)
        self._since += dt
        opens = _CLOSING + _SHUT
        return 1 - ramp(self._since, 0.0, _CLOSING) + ramp(self._since, opens, opens + _OPENING)

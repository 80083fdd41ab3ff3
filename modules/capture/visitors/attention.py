"""How a simulated visitor's attention comes and goes."""

from typing import NamedTuple

from numpy.random import Generator

from kinesync.vision.filters import share

_Span = tuple[float, float]

_DRIFTING = 0.08
_SMOOTHING = 1.0
"""Seconds."""


class Habit(NamedTuple):
    """Spans are in seconds."""

    level: _Span
    """Of engagement, while attending."""
    at_first: _Span
    attends: _Span
    drifts: _Span
    """Unless called."""


ATTENTIVE = Habit(level=(0.65, 1.0), at_first=(20, 90), attends=(30, 90), drifts=(0.4, 0.8))
HABITUAL = Habit(level=(0.55, 0.65), at_first=(10, 16), attends=(6, 10), drifts=(60, 120))
OCCASIONAL = Habit(level=(0.55, 0.7), at_first=(50, 80), attends=(90, 150), drifts=(15, 30))


class Attention:
    def __init__(self, habit: Habit, rng: Generator) -> None:
        self.is_drifting = False
        self._habit, self._rng = habit, rng
        self.level = self._usual = rng.uniform(*habit.level)
        self._remaining = rng.uniform(*habit.at_first)

    def step(self, dt: float) -> None:
        self._remaining -= dt
        if self._remaining <= 0:
            self.is_drifting = not self.is_drifting
            self._remaining = self._rng.uniform(
                *(self._habit.drifts if self.is_drifting else self._habit.attends)
            )
        wanted = _DRIFTING if self.is_drifting else self._usual
        self.level += (wanted - self.level) * share(dt, _SMOOTHING)

    def heed_call(self) -> None:
        """It takes as long as being called by name does."""
        if self.is_drifting:
            self._remaining = min(self._remaining, self._rng.uniform(2, 3))

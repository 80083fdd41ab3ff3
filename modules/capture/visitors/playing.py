"""A simulated visitor's body, as a tracker would see it in a game."""

import math
from collections.abc import Mapping

from numpy.random import Generator

from kinesync.animation import IDLE, Animator, Movement
from kinesync.body.joints import Array
from kinesync.messages import Challenge

_DELAY = (0.5, 1.1)
"""Seconds."""
_IMPRECISION = 0.07
_JITTER = 0.003
"""Metres."""
_BLUNDERS, _FOOLED = 0.06, 0.15
"""The chances of a wrong gesture, and of falling for a trick."""
_GUESSES = 0.5
"""The chance that somebody who was not listening moves."""


class Player:
    def __init__(self, movements: Mapping[str, Movement], rng: Generator) -> None:
        self._animator, self._rng = Animator(movements), rng
        self._exercises = [name for name, movement in movements.items() if movement.kind == "exercise"]
        self._intended, self._delay = IDLE, math.inf

    def hear(self, challenge: Challenge, *, is_drifting: bool) -> None:
        self._intended = self._choose(challenge, is_drifting) if challenge.open else IDLE
        self._delay = self._rng.uniform(*_DELAY)

    def step(self, dt: float) -> Array:
        self._delay -= dt
        if self._delay <= 0:
            speed, amplitude = self._rng.lognormal(0, _IMPRECISION, 2).tolist()
            self._animator.play(self._intended, speed, amplitude)
            self._delay = math.inf
        return self._rng.normal(self._animator.step(dt).positions, _JITTER)

    def _choose(self, challenge: Challenge, is_drifting: bool) -> str:
        chance = _GUESSES if is_drifting else 1.0 if challenge.genuine else _FOOLED
        if challenge.gesture not in self._exercises or self._rng.random() >= chance:
            return IDLE
        return str(self._rng.choice(self._exercises)) if self._rng.random() < _BLUNDERS else challenge.gesture

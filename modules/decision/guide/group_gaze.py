"""Which of a group an agent addresses."""

import math
from collections.abc import Container, Mapping

from numpy.random import Generator

from kinesync.animation.spatial import Vector

from ..gaze import Eyeline

_BEHIND = math.radians(90)
_DWELLING = (1.2, 3.2)
_SLIGHTED = 0.4
"""How often, and how long, an ignored visitor is looked at, as a share of the usual."""
_DISORDER = 0.35
"""It keeps the round from coming in the same order each time."""


class GroupGaze:
    """The next look mostly goes to whoever has waited longest for one."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._waits: dict[str, float] = {}
        self._chosen, self._dwells = "", 0.0

    def step(self, own: Eyeline, eyes: Mapping[str, Vector], ignored: Container[str], dt: float) -> str:
        """One of `eyes`, or nobody if all are behind."""

        def is_in_front(body: str) -> bool:
            return body in eyes and abs(own.bearing(eyes[body]).left) < _BEHIND

        def regard(body: str) -> float:
            return _SLIGHTED if body in ignored else 1.0

        def claim(body: str) -> float:
            return self._waits[body] * regard(body) * self._rng.lognormal(0.0, _DISORDER)

        self._waits = {
            body: 0.0 if body == self._chosen else self._waits.get(body, 0.0) + dt for body in eyes
        }
        self._dwells -= dt
        if self._dwells <= 0 or not is_in_front(self._chosen):
            self._chosen = max(filter(is_in_front, eyes), key=claim, default="")
            self._dwells = self._rng.uniform(*_DWELLING) * regard(self._chosen)
        return self._chosen

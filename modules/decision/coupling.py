"""How alike two bodies are, and whose change has made them less so."""

import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

Reading: TypeAlias = Mapping[str, float | str]
"""One body's relevant features at one moment. What cannot be measured yet is left out."""

HIGH, LOW = 0.7, 0.4

_SMOOTHING = 1.0
_WINDOW = 3.0
"""Seconds over which a change is measured."""
_NOTICEABLE = 0.06


def same(a: object, b: object) -> float:
    return float(a == b)


def ratio(a: float, b: float) -> float:
    """The smaller over the larger, cubed so that a tenth's difference shows."""
    smaller, larger = sorted((abs(a), abs(b)))
    return (smaller / larger) ** 3 if larger else 1.0


@dataclass(frozen=True)
class Aspect:
    """A feature that counts towards coupling."""

    name: str
    weight: float
    similarity: Callable[[Any, Any], float] = ratio
    """From 0 to 1."""
    choices: tuple[str, ...] | None = None
    """The values that it can take, if it is text. Rules are checked against them."""


class CouplingMeter:
    def __init__(self, aspects: Sequence[Aspect]) -> None:
        self.coupling = 0.0
        self._aspects = aspects
        self._total_weight = sum(aspect.weight for aspect in aspects)
        self._history: deque[tuple[float, Reading, Reading]] = deque()

    def update(
        self,
        now: float,
        dt: float,
        own: Reading,
        partner: Reading,
        *,
        hold: bool,
        outside: Sequence[tuple[float, float]] = (),
        likeness: float | None = None,
    ) -> None:
        """`outside` holds further scores, each after its share of coupling. The bodies have the rest."""
        if not (own and partner):
            self._history.clear()
            return
        self._history.append((now, own, partner))
        while now - self._history[0][0] > _WINDOW:
            self._history.popleft()
        if not hold:
            likeness = self._likeness(own, partner) if likeness is None else likeness
            target = likeness + sum(share * (score - likeness) for share, score in outside)
            self.coupling += (target - self.coupling) * -math.expm1(-dt / _SMOOTHING)

    def partner_broke_away(self) -> bool:
        """Whether the partner changed more than the agent in the last window, and not towards it."""
        if not self._history:
            return False
        (_, own_before, partner_before), (_, own, partner) = self._history[0], self._history[-1]
        if self._change(partner_before, partner) <= max(_NOTICEABLE, self._change(own_before, own)):
            return False
        likeness = self._likeness(own, partner, unmeasured=1)
        return likeness <= LOW or likeness < self._likeness(own, partner_before, unmeasured=1) - _NOTICEABLE

    def forget_changes(self) -> None:
        """Measure changes from now on, so that one is not noticed twice."""
        while len(self._history) > 1:
            self._history.popleft()

    def interrupt(self) -> None:
        """What changes before the next update is nobody's initiative."""
        self._history.clear()

    def _change(self, before: Reading, after: Reading) -> float:
        return 1 - self._likeness(before, after, unmeasured=1)

    def _likeness(self, a: Reading, b: Reading, unmeasured: float = 0) -> float:
        total = 0.0
        for aspect in self._aspects:
            measured = aspect.name in a and aspect.name in b
            total += aspect.weight * (
                aspect.similarity(a[aspect.name], b[aspect.name]) if measured else unmeasured
            )
        return round(total / self._total_weight, 12)

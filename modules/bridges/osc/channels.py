"""What is sent under one address: numbers that glide, or one name out of several."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from kinesync.osc import OscMessage

from .addresses import word_for

ABSENT = "absent"

_STALE = 1.0
"""Seconds without news after which a value no longer holds."""
_REPEAT = 1.0
"""Seconds between repeats of a name, for a patch that was opened late or lost a packet."""
_NARROWEST = 0.1
"""The share of its widest span that an adaptive range keeps, so that a still body's jitter stays small."""
_MOST_NAMES, _LONGEST_NAME = 64, 100

Scale = Callable[[float, float], float]
"""Takes a value, and the seconds since the last."""


@dataclass(frozen=True)
class StatedRange:
    low: float
    high: float

    def __call__(self, value: float, dt: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0.0), 1.0)


class AdaptiveRange:
    """Its ends give way at once to a value beyond them, and otherwise creep towards the values."""

    def __init__(self, memory: float) -> None:
        self._memory = memory
        self._ends: tuple[float, float] | None = None
        self._widest = 0.0

    def __call__(self, value: float, dt: float) -> float:
        creep = -math.expm1(-dt / self._memory)
        low, high = (end + creep * (value - end) for end in self._ends or (value, value))
        self._ends = low, high = min(low, value), max(high, value)
        self._widest = max(self._widest, high - low)
        span = max(high - low, _NARROWEST * self._widest)
        return (value - low) / span if span else 0.0


class Level:
    """A number or a point. While it cannot be measured nothing is sent, so the receiver keeps the last."""

    def __init__(self, address: str, smoothing: float, scale: Scale | None = None) -> None:
        self.heard = -math.inf
        self._address, self._smoothing, self._scale = address, smoothing, scale
        self._target: Sequence[float] = ()
        self._values: Sequence[float] = ()

    def set(self, values: Sequence[float], now: float) -> None:
        if all(map(math.isfinite, values)):
            self._target, self._values, self.heard = values, self._values or values, now

    def messages(self, now: float, dt: float) -> Iterator[OscMessage]:
        if now - self.heard > _STALE:
            return
        share = -math.expm1(-dt / self._smoothing) if self._smoothing else 1.0
        self._values = values = tuple(
            value * (1 - share) + target * share
            for value, target in zip(self._values, self._target, strict=True)
        )
        yield self._address, (self._scale(values[0], dt),) if self._scale else values


class Choice:
    """Sent as text, and as a switch for each name so far, since TouchDesigner's channels hold no text."""

    def __init__(self, address: str) -> None:
        self.heard = -math.inf
        self._address = address
        self._name = self._sent = ""
        self._sent_at = -math.inf
        self._names: list[str] = []

    def set(self, name: str, now: float) -> None:
        self._name, self.heard = name[:_LONGEST_NAME], now

    def messages(self, now: float, dt: float) -> Iterator[OscMessage]:
        name = self._name if now - self.heard <= _STALE else ABSENT
        if name == self._sent and now - self._sent_at < _REPEAT:
            return
        self._sent, self._sent_at = name, now
        self._names = [*(other for other in self._names[-_MOST_NAMES:] if other != name), name]
        yield self._address, (name,)
        for each in self._names:
            yield f"{self._address}/{word_for(each)}", (float(each == name),)

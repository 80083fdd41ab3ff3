"""A run's clock, and how far another machine's is from it."""

import math
import secrets
import time
from dataclasses import dataclass, field

_DRIFT = 1e-4
"""The most that two quartz clocks are taken to part, in seconds a second."""
_ENOUGH = 8


@dataclass(frozen=True)
class Clock:
    """Unix time, but steady even if the system's clock is set. A launcher's processes all share one."""

    epoch: float = field(default_factory=lambda: time.time() - time.perf_counter())
    name: str = field(default_factory=lambda: secrets.token_hex(8))

    def now(self) -> float:
        return self.epoch + time.perf_counter()


class Offset:
    """How far a peer's clock is ahead.

    The peer read its clock between our asking and our hearing, so each exchange bounds the offset on both
    sides. The bounds of all exchanges are intersected, and widened as the clocks may drift. A slow exchange
    thus does no harm, and the quickest way out need not be in the same exchange as the quickest way back.
    """

    def __init__(self) -> None:
        self.seconds = 0.0
        self.error = 0.0
        self._least, self._most = -math.inf, math.inf
        self._measured = -math.inf
        self._exchanges = 0

    @property
    def is_settled(self) -> bool:
        return self._exchanges >= _ENOUGH

    def add(self, asked: float, answered: float, heard: float) -> None:
        drift = _DRIFT * (heard - self._measured)
        least, most = answered - heard, answered - asked
        self._least, self._most = max(least, self._least - drift), min(most, self._most + drift)
        if self._least > self._most:  # A clock has jumped, as when a laptop wakes.
            self._least, self._most, self._exchanges = least, most, 0
        self._measured = heard
        self._exchanges += 1
        self.seconds, self.error = (self._least + self._most) / 2, (self._most - self._least) / 2

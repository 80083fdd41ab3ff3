"""Between the run's clock and LSL's."""

import math
from collections.abc import Callable

from kinesync.lsl.library import clock

_CHECKED_EVERY = 10.0


class Clocks:
    """Both are steady clocks of this machine, so one comparison holds for a good while."""

    def __init__(self, run_clock: Callable[[], float]) -> None:
        self._run_clock = run_clock
        self._lead, self._compared = 0.0, -math.inf

    @property
    def lead(self) -> float:
        """Seconds that LSL's clock is ahead of the run's."""
        if (now := self._run_clock()) - self._compared > _CHECKED_EVERY:
            self._lead, self._compared = min(self._compare() for _ in range(5))[1], now
        return self._lead

    def _compare(self) -> tuple[float, float]:
        """How long it took, since the thread may have been kept waiting halfway, and the result."""
        before, lsl, after = self._run_clock(), clock(), self._run_clock()
        return after - before, lsl - (before + after) / 2

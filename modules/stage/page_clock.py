"""Turns a page's times into the run's."""

from collections import deque
from collections.abc import Callable

_LATEST_STAMP = 1e10
_OFFSETS = 300
"""Frames over which the two clocks are compared: few enough to follow their drift."""


class PageClock:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._offsets = deque[float](maxlen=_OFFSETS)

    def run_time(self, began: float, duration: float = 0.0) -> float | None:
        """When a frame that has just come began, on the run's clock. None if its stamp is unbelievable."""
        if not abs(began) < _LATEST_STAMP:
            return None
        self._offsets.append(self._clock() - began - duration)
        return began + min(self._offsets)  # The quickest frame tells the clocks' offset best.

"""Gathers gaze and poses as they come, and measures them at the end."""

import math

from ...errors import KinesyncError
from ...messages import Gaze, Message, Skeleton
from ..findings import Findings
from .meeting import Meeting
from .streams import Streams
from .ticks import ticks_between

HEAD_RADIUS = 0.15
"""Metres: a head, with a margin for the error of a tracker."""
_MARGIN = 0.5
"""Seconds before `begin` and after `end` whose samples still tell what happened in between."""
_FURTHEST_AHEAD = 60.0
"""Seconds. A moment that much later than its sending was read from another clock."""


class GazeObserver:
    """`start` is the run's clock at 0, and `begin` and `end` are seconds from then."""

    KINDS = (Gaze, Skeleton)

    def __init__(
        self, start: float, *, begin: float = 0, end: float = math.inf, head_radius: float = HEAD_RADIUS
    ) -> None:
        if not 0 < head_radius <= 1:
            raise KinesyncError(
                f"a head's radius cannot be {head_radius:g} m. Give more than 0, and at most 1."
            )
        self._start, self._begin, self._end, self._head_radius = start, begin, end, head_radius
        self._streams, self._latest = Streams(), begin

    def add(self, message: Message) -> None:
        if not isinstance(message, self.KINDS):
            return
        envelope = message.envelope
        time = envelope.time - self._start
        is_wanted = self._begin - _MARGIN < time < self._end + _MARGIN
        if is_wanted and envelope.time < envelope.sent + _FURTHEST_AHEAD:
            self._latest = max(self._latest, time)
            self._streams.add(message, time)

    def findings(self, partner: str | None, agent: str | None) -> Findings:
        """Of the bodies so named. Nothing, unless some `Gaze` came."""
        if not self._streams.of(Gaze) or not len(
            ticks := ticks_between(self._begin, min(self._latest, self._end))
        ):
            return Findings()
        return Meeting(self._streams, ticks, partner, agent).findings(self._head_radius)

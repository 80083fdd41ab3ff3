"""Which sources an input listens to."""

import math
from dataclasses import dataclass

from ..messages import Message, SkeletonLost

_SILENCE = 0.5
"""Seconds without a message after which a source no longer counts as live."""


@dataclass(frozen=True)
class Input:
    sources: tuple[str, ...]
    first_live: bool = False
    """Listen only to the first source that is sending, instead of to all."""


class InputGate:
    """Decides, message by message, what reaches an input."""

    def __init__(self, wired: Input) -> None:
        self._wired = wired
        self._last_heard: dict[str, float] = {}

    def admits(self, message: Message, now: float) -> bool:
        source, sources = message.envelope.source, self._wired.sources
        if source not in sources:
            return False
        if not self._wired.first_live:
            return True
        if isinstance(message, SkeletonLost):
            self._last_heard.pop(source, None)
            return True
        self._last_heard[source] = now
        preferred = sources[: sources.index(source)]
        return all(now - self._last_heard.get(other, -math.inf) > _SILENCE for other in preferred)

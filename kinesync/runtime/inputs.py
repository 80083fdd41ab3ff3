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
    """Decides, message by message, what reaches a `first_live` input."""

    def __init__(self, sources: tuple[str, ...]) -> None:
        self._sources = sources
        self._last_heard: dict[str, float] = {}

    def admits(self, message: Message, now: float) -> bool:
        source, sources = message.envelope.source, self._sources
        if isinstance(message, SkeletonLost):
            self._last_heard.pop(source, None)
            return True
        self._last_heard[source] = now
        preferred = sources[: sources.index(source)]
        return all(now - self._last_heard.get(other, -math.inf) > _SILENCE for other in preferred)

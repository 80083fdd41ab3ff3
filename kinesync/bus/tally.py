"""What is counted about a link."""

from dataclasses import dataclass

_WINDOW = 1.0


@dataclass
class Losses:
    skipped: int = 0
    """Stream messages left out to stay fresh."""
    lost: int = 0
    """Events that could not be delivered."""
    malformed: int = 0
    """Messages or packets that were dropped as unfit."""


class Traffic:
    """The rate and the delay of handled messages, over the last whole window."""

    def __init__(self, now: float) -> None:
        self.rate = self.delay = self.worst_delay = 0.0
        self._since, self._count, self._total, self._worst = now, 0, 0.0, 0.0

    def add(self, delay: float) -> None:
        self._count += 1
        self._total += delay
        self._worst = max(self._worst, delay)

    def roll(self, now: float) -> None:
        if now - self._since >= _WINDOW:
            self.rate = self._count / (now - self._since)
            self.delay, self.worst_delay = max(0, self._total / max(1, self._count)), self._worst
            self._since, self._count, self._total, self._worst = now, 0, 0.0, 0.0

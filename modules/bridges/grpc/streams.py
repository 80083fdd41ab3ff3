"""Stream messages that wait for the program, for as long as they are fresh."""

from collections import deque

from kinesync.bus.backlog import LARGEST_BACKLOG
from kinesync.bus.inbox import FRESH, STALE
from kinesync.bus.tally import Losses

from .journal import Entry


class Streams:
    def __init__(self, losses: Losses) -> None:
        self._losses = losses
        self._waiting: deque[tuple[float, Entry]] = deque()
        self._newest: dict[str, tuple[float, Entry]] = {}
        self._size = 0

    def add(self, entry: Entry, sent: float) -> None:
        self._newest[entry.topic] = (sent, entry)
        self._waiting.append((sent, entry))
        self._size += entry.size
        self.skip_stale(entry.arrived)

    def first(self, now: float) -> Entry | None:
        self.skip_stale(now)
        return self._waiting[0][1] if self._waiting else None

    def pop(self) -> Entry:
        _, entry = self._waiting.popleft()
        self._size -= entry.size
        if self._newest[entry.topic][1] is entry:
            del self._newest[entry.topic]
        return entry

    def skip_stale(self, now: float) -> None:
        while self._waiting:
            sent, entry = self._waiting[0]
            newest, _ = self._newest[entry.topic]
            if newest - sent <= FRESH and now - sent <= STALE and self._size <= LARGEST_BACKLOG:
                return
            self.pop()
            self._losses.skipped += 1

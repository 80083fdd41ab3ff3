"""What a source keeps for one reader until that reader has handled it."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

LARGEST_BACKLOG = 64_000_000
"""Bytes. Beyond it the oldest go, and the reader counts the gap."""
_OVERHEAD = 200
"""Bytes that Python needs for each entry, so that tiny messages are bounded too."""


class Kept(NamedTuple):
    type_name: str
    sequence: int
    frame: bytes


class Backlog:
    def __init__(self) -> None:
        self.unsent: deque[Kept] = deque()
        self._sent: deque[Kept] = deque()
        self._size = 0

    def add(self, kept: Kept) -> bool:
        """False if something that was never sent had to make room."""
        self.unsent.append(kept)
        self._size += len(kept.frame) + _OVERHEAD
        is_whole = True
        while self._size > LARGEST_BACKLOG:
            is_whole = is_whole and bool(self._sent)
            self._size -= len((self._sent or self.unsent).popleft().frame) + _OVERHEAD
        return is_whole

    def send(self, send: Callable[[bytes], bool]) -> None:
        """Until the connection takes no more."""
        while self.unsent and send(self.unsent[0].frame):
            self._sent.append(self.unsent.popleft())

    def release(self, is_done: Callable[[Kept], bool]) -> None:
        """Forget those of the sent messages that are no longer needed."""
        self._size -= _size(filter(is_done, self._sent))
        self._sent = deque(kept for kept in self._sent if not is_done(kept))

    def rewind(self, is_done: Callable[[Kept], bool]) -> None:
        """For a new connection: what went down the old one may not have arrived."""
        self.unsent = deque(kept for kept in (*self._sent, *self.unsent) if not is_done(kept))
        self._sent.clear()
        self._size = _size(self.unsent)

    def begin_with(self, older: Iterable[Kept]) -> None:
        """Put these first, except for those that are waiting anyway."""
        waiting = set(self.unsent)
        missing = [kept for kept in older if kept not in waiting]
        self.unsent.extendleft(reversed(missing))
        self._size += _size(missing)

    def pending(self) -> dict[str, int]:
        """The first unsent sequence number of each type."""
        return {kept.type_name: kept.sequence for kept in reversed(self.unsent)}


def _size(entries: Iterable[Kept]) -> int:
    return sum(len(kept.frame) + _OVERHEAD for kept in entries)

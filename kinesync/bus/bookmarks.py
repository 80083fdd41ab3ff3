"""How far a module has read each source, kept where a crash cannot take it."""

import hashlib
import mmap
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..messages import MESSAGE_TYPES

_WORD = 8
_INSTANCE, _IN_HAND, _FIRST_TYPE = range(3)


class Bookmark:
    """One source's part. An event is marked before it is handled, so that none is ever handled twice."""

    def __init__(self, words: memoryview, types: Sequence[str]) -> None:
        self._words = words
        self._places = {name: _FIRST_TYPE + index for index, name in enumerate(types)}

    @classmethod
    def fleeting(cls, types: Sequence[str]) -> "Bookmark":
        """For a reader that will not be restarted."""
        return cls(memoryview(bytearray(_WORD * (_FIRST_TYPE + len(types)))).cast("Q"), types)

    @property
    def instance(self) -> int:
        return self._words[_INSTANCE]

    @property
    def in_hand(self) -> bool:
        """True between `take` and `finish`. At the start, it means that a crash cut an event short."""
        return bool(self._words[_IN_HAND])

    def taken(self) -> dict[str, int]:
        return {name: self._words[place] for name, place in self._places.items() if self._words[place]}

    def mark(self, type_name: str, sequence: int) -> None:
        place = self._places[type_name]
        self._words[place] = max(self._words[place], sequence)

    def take(self, type_name: str, sequence: int) -> None:
        self._words[_IN_HAND] = 1
        self.mark(type_name, sequence)

    def finish(self) -> None:
        self._words[_IN_HAND] = 0

    def begin(self, instance: int) -> None:
        for place in self._places.values():
            self._words[place] = 0
        self._words[_INSTANCE] = instance


def open_own_bookmark(path: Path) -> Bookmark:
    """For what a module publishes."""
    return open_bookmarks(path, "", {"": list(MESSAGE_TYPES)})[""]


def open_bookmarks(path: Path, reader: str, types: Mapping[str, Sequence[str]]) -> dict[str, Bookmark]:
    """A bookmark per source, in a mapped file: marking costs no system call, and survives a kill."""
    signature = hashlib.sha256(repr((reader, types)).encode()).digest()
    size = len(signature) + _WORD * sum(_FIRST_TYPE + len(names) for names in types.values())
    try:
        if not (path.exists() and path.stat().st_size == size and path.read_bytes().startswith(signature)):
            path.write_bytes(signature.ljust(size, b"\0"))
        with path.open("r+b") as file:
            words = memoryview(mmap.mmap(file.fileno(), size))[len(signature) :].cast("Q")
    except OSError:  # A full disk should not keep a module from running.
        return {source: Bookmark.fleeting(names) for source, names in types.items()}
    bookmarks = {}
    for source, names in types.items():
        bookmarks[source], words = Bookmark(words, names), words[_FIRST_TYPE + len(names) :]
    return bookmarks

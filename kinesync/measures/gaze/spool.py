"""Rows that are kept for later, on disk once they are many."""

import weakref
from collections import defaultdict
from tempfile import SpooledTemporaryFile

_BLOCK = 1 << 16
_MOST_IN_MEMORY = 1 << 23


class Spool:
    """A crowd's poses fill hundreds of megabytes, and only the end shows which of them matter."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._blocks: defaultdict[object, list[tuple[int, int]]] = defaultdict(list)
        self._pending: defaultdict[object, bytearray] = defaultdict(bytearray)

    def add(self, key: object, row: bytes) -> None:
        pending = self._pending[key]
        pending += row
        if len(pending) >= _BLOCK:
            self._blocks[key].append((self._file.seek(0, 2), len(pending)))
            self._file.write(pending)
            pending.clear()

    def read(self, key: object) -> bytearray:
        rows = bytearray()
        for offset, length in self._blocks[key]:
            self._file.seek(offset)
            rows += self._file.read(length)
        rows += self._pending[key]
        return rows

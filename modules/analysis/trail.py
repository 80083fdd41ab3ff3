"""Sliding windows over a signal that arrives in blocks of any size."""

from collections.abc import Callable

import numpy as np

from kinesync.body.joints import Array

_ROOM = 32
"""Rows that can be added one by one before the kept ones are copied."""


class Trail:
    """Remembers enough rows to give each new row the window that ends with it.

    It lets one piece of array code serve a live frame and an hour's file alike.
    """

    def __init__(self, length: int, padding: int | None = None) -> None:
        """The first row is repeated `padding` times: by default, enough for it to have a full window."""
        self._length = length
        self._padding = length - 1 if padding is None else padding
        self._rows: Array | None = None
        self._start = self._end = 0

    def extend(self, rows: Array) -> Array:
        """Rows (n, width) in, windows (n, length, width) out. The windows overlap in memory."""
        if self._rows is None:
            self._rows, self._end = np.repeat(rows[:1], self._padding, axis=0), self._padding
        if self._end + len(rows) > len(self._rows):
            # A new array, so that the windows given out so far stay as they are.
            kept = self._rows[self._start : self._end]
            self._rows = np.empty((len(kept) + max(len(rows), _ROOM), rows.shape[1]), rows.dtype)
            self._rows[: len(kept)], self._start, self._end = kept, 0, len(kept)
        start, end = self._start, self._end + len(rows)
        self._rows[self._end : end] = rows
        count = max(0, end - start - self._length + 1)
        self._start, self._end = start + count, end
        if count == 1:
            return self._rows[None, start:end]
        row, cell = self._rows.strides
        shape = (count, self._length, rows.shape[1])
        # `sliding_window_view` does the same at ten times the cost.
        return np.ndarray(shape, self._rows.dtype, self._rows, start * row, (row, row, cell))


class Stride:
    """Picks the first frame and every `length`th after it, however the frames are split over calls."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._frames = 0
        self._held: Array = np.empty(0)

    def due(self, count: int) -> slice:
        """Move on by `count` frames, and give those of them whose turn it is."""
        first = -self._frames % self._length
        self._frames += count
        return slice(first, None, self._length)

    def apply(self, compute: Callable[[slice], Array], count: int) -> Array:
        """A row for each of the next `count` frames. `compute` gives those that are due; the rest repeat."""
        due = self.due(count)
        if (first := due.start) >= count:
            return self._held.repeat(count, axis=0)
        rows = compute(due)
        held, self._held = self._held, rows[-1:]
        if count == 1:
            return rows
        rows = rows.repeat(self._length, axis=0)[: count - first]
        return np.concatenate((held.repeat(first, axis=0), rows)) if first else rows

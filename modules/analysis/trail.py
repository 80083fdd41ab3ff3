"""Sliding windows over a signal that arrives in blocks of any size."""

import numpy as np

from kinesync.body.joints import Array


class Trail:
    """Remembers enough rows to give each new row the window that ends with it.

    It lets one piece of array code serve a live frame and an hour's file alike.
    """

    def __init__(self, length: int, padding: int | None = None) -> None:
        """The first row is repeated `padding` times: by default, enough for it to have a full window."""
        self._length = length
        self._padding = length - 1 if padding is None else padding
        self._kept: Array | None = None

    def extend(self, rows: Array) -> Array:
        """Rows (n, width) in, windows (n, length, width) out. The windows overlap in memory."""
        if self._kept is None:
            self._kept = np.repeat(rows[:1], self._padding, axis=0)
        joined = np.concatenate((self._kept, rows))
        count = max(0, len(joined) - self._length + 1)
        self._kept = joined[count:]
        if count == 1:
            return joined[None]
        joined = np.ascontiguousarray(joined)
        row, cell = joined.strides
        # `sliding_window_view` does the same at ten times the cost.
        return np.ndarray((count, self._length, joined.shape[1]), joined.dtype, joined, 0, (row, row, cell))

"""The partner's last second as a model takes it, from frames that come at any rate."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kinesync.body.joints import Array

from .channels import COLUMNS, FRAMES, RATE

Floats: TypeAlias = NDArray[np.float32]

_AGES = np.arange(FRAMES - 1, -1, -1) / RATE
_FINEST_STEP = 0.75 / RATE
"""Of three frames within this time, the middle one is not kept."""
_KEPT = 3 * FRAMES
_HOLD = 0.4
"""Seconds for which a channel that goes unseen keeps its value."""


def nearest(times: Array, wanted: Array) -> NDArray[np.intp]:
    """The index of the frame that is nearest to each wanted time. Blending would mix angles that wrap."""
    return np.searchsorted(times[1:] + times[:-1], 2 * wanted)


class Window:
    """Before the first frame, the partner is taken to have stood still."""

    def __init__(self) -> None:
        self._times = np.full(_KEPT, -np.inf)
        self._frames = np.full((_KEPT, len(COLUMNS)), np.nan, np.float32)
        self._seen = np.full(len(COLUMNS), -np.inf)

    def push(self, time: float, frame: Sequence[float] | Array) -> Floats:
        """Add the newest frame, and return (columns, 32) up to it."""
        values = np.array(frame, np.float32)
        unseen = np.isnan(values)
        self._seen = np.where(unseen, self._seen, time)
        np.copyto(values, self._frames[-1], where=unseen & (self._seen > time - _HOLD))
        if time - self._times[-2] >= _FINEST_STEP:
            self._times[:-1], self._frames[:-1] = self._times[1:], self._frames[1:]
        self._times[-1], self._frames[-1] = time, values
        return self._frames.take(nearest(self._times, time - _AGES), axis=0).T

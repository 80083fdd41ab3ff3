"""What a part of the body did next, the last times that it moved as it does now."""

import math
from collections import deque

import numpy as np

from kinesync.body.joints import Array

_ROOM, _SPACING = 320, 0.03
"""Moments that are remembered, and the least seconds between them: about ten seconds in all."""
_SEQUEL = 0.2
_LIKE = 0.07
"""Metres by which two moments may differ and still be alike."""
_DOUBT = 0.3
"""Counts as this many moments after which nothing happened, so that a poor likeness predicts little."""


class Rhythm:
    def __init__(self, parts: int, size: int) -> None:
        self._states = np.full((parts, _ROOM, size), 1e3)
        self._sequels = np.zeros((parts, _ROOM, 3))
        self._waiting: deque[tuple[float, Array, Array]] = deque()
        self._count, self._kept = 0, -math.inf

    def recall(self, time: float, points: Array, states: Array) -> Array:
        """Each part's mean velocity over the next 0.2 s, (parts, 3). States are in metres, and are kept."""
        while self._waiting and (elapsed := time - self._waiting[0][0]) >= _SEQUEL - 1e-3:
            _, before, state = self._waiting.popleft()
            slot, self._count = self._count % _ROOM, self._count + 1
            self._states[:, slot], self._sequels[:, slot] = state, (points - before) / elapsed
        if time - self._kept >= _SPACING:
            self._waiting.append((time, points, states))
            self._kept = time
        gaps = self._states - states[:, None]
        weights = 1 / (1 + np.einsum("pms,pms->pm", gaps, gaps) / (3 * _LIKE**2)) ** 4
        weights /= weights.sum(axis=1, keepdims=True) + _DOUBT
        recalled: Array = (weights[:, None] @ self._sequels)[:, 0]
        return recalled

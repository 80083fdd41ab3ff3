"""Where a partner is now, though the newest frame is old and the agent's own body takes time to answer.

Each part of a shape goes on by a weighted sum of hints: its velocity, averaged over several spans, and what
it did after like moments. A small network chooses the weights from the hints' sizes and angles, so it has no
favourite direction. `scripts/fit_anticipation.py` fits it to keep up, yet run little past a sudden stop.
"""

import math
from collections import deque
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kinesync.body.joints import Array

from .rhythm import Rhythm

WEIGHTS = Path(__file__).with_name("anticipation.npz")
FURTHEST = 0.28
"""Seconds. Nothing is foreseen beyond this."""

_SPANS = np.array([0.012, 0.035, 0.08, 0.18, 0.4, 1.0])[:, None]
"""Time constants, in seconds."""
HINTS = len(_SPANS) + 1
_PAIRS = np.triu_indices(HINTS)
_JUMP = 0.2
"""Metres from where a part was heading. That is a tracker's slip or a cut, and says nothing of speed."""
_SHORTEST_STEP, _LONGEST_STEP = 0.002, 0.25


class Hints:
    def __init__(self, parts: int) -> None:
        self.latest = np.zeros((parts, HINTS, 3))
        """Velocities."""
        self._rhythm = Rhythm(parts, size=9)
        self._time, self._points = -math.inf, np.zeros((parts, 3))

    def push(self, time: float, points: Array) -> None:
        if (dt := time - self._time) < _SHORTEST_STEP:
            return
        averages = self.latest[:, :-1]
        if dt > _LONGEST_STEP:
            averages = np.zeros_like(averages)
        else:
            velocity, lately = (points - self._points) / dt, averages[:, 1]
            has_jumped = ((velocity - lately) ** 2).sum(axis=1, keepdims=True) > (_JUMP / dt) ** 2
            velocity = np.where(has_jumped, lately / 2, velocity)
            averages = averages - (velocity[:, None] - averages) * np.expm1(-dt / _SPANS)
        states = np.concatenate([points, 0.2 * averages[:, 1], 0.4 * averages[:, 4]], axis=1)
        self.latest = np.concatenate([averages, self._rhythm.recall(time, points, states)[:, None]], axis=1)
        self._time, self._points = time, points


def describe(hints: Array) -> Array:
    """The network's input: the hints' products, as signed roots so that they are speeds again."""
    products = (hints @ hints.swapaxes(-1, -2))[..., _PAIRS[0], _PAIRS[1]]
    described: Array = np.arcsinh(products / np.sqrt(np.abs(products) + 1e-3))
    return described


@cache
def _layers() -> list[tuple[Array, Array]]:
    with np.load(WEIGHTS) as stored:
        return [(stored[f"weight{layer}"], stored[f"bias{layer}"]) for layer in range(len(stored) // 2)]


def _trends(hints: Array) -> Array:
    """(parts, 2, 3): what is multiplied by the time ahead, and by its square."""
    *hidden, (weight, bias) = _layers()
    values = describe(hints)
    for inner_weight, inner_bias in hidden:
        values = np.tanh(values @ inner_weight + inner_bias)
    trends: Array = (values @ weight + bias).reshape(len(hints), 2, HINTS) @ hints
    return trends


class _Frame(NamedTuple):
    time: float
    shape: Array
    trends: Array


class Anticipator:
    def __init__(self, parts: int, memory: float) -> None:
        """It can also say where the partner was, up to `memory` seconds before the newest frame."""
        self._memory = memory
        self._hints = Hints(parts)
        self._frames: deque[_Frame] = deque()

    def see(self, time: float, shape: Array) -> None:
        self._hints.push(time, shape)
        self._frames.append(_Frame(time, shape, _trends(self._hints.latest)))
        while self._frames[0].time < time - self._memory:
            self._frames.popleft()

    def seen(self, time: float) -> Array:
        """The last shape by then, as a plain mirror would show it."""
        return self._last_by(time).shape

    def expected(self, time: float, ahead: Array) -> Array:
        """The shape at that time, with each part (parts, 1) that many seconds further on."""
        frame = self._last_by(time)
        seconds = np.minimum(max(time - frame.time, 0.0) + ahead, FURTHEST)
        return frame.shape + seconds * (frame.trends[:, 0] + seconds / FURTHEST * frame.trends[:, 1])

    def _last_by(self, time: float) -> _Frame:
        return next((frame for frame in reversed(self._frames) if frame.time <= time), self._frames[0])

"""Filters that go by time and not by frames, so that they act alike at any rate."""

import math
from typing import Generic, TypeVar

import numpy as np

from ..body.joints import Array

_Value = TypeVar("_Value")


def share(elapsed: float, time_constant: float) -> float:
    """How much of the way to its goal something has gone that approaches it exponentially."""
    return -math.expm1(-elapsed / time_constant)


class OneEuro:
    """Smooths points hard while they are slow, and little while they are fast (Casiez et al., 2012)."""

    _SPEED_TIME = 0.1

    def __init__(self, cutoff: float, gain: float) -> None:
        """The `cutoff` at rest is in hertz. It rises by `gain` for each unit of speed."""
        self._cutoff, self._gain = cutoff, gain
        self._points: Array | None = None
        self._velocity: Array | float = 0.0

    def push(self, points: Array, elapsed: float) -> Array:
        """(..., axes). All axes of a point share one cutoff, so that its path does not bend."""
        if self._points is None:
            self._points = points
        elif elapsed > 0:
            change = points - self._points
            self._velocity += share(elapsed, self._SPEED_TIME) * (change / elapsed - self._velocity)
            cutoff = self._cutoff + self._gain * np.linalg.norm(self._velocity, axis=-1, keepdims=True)
            self._points = self._points - np.expm1(-math.tau * cutoff * elapsed) * change
        return self._points


class RunningMean:
    """The weighted mean of all so far. Once the weights add up to `memory`, the oldest fade."""

    def __init__(self, guess: Array, memory: float) -> None:
        self.value = guess
        self._memory = memory
        self._weight: Array | float = 0.0

    def push(self, value: Array, weight: Array | float) -> None:
        self._weight = np.minimum(self._weight, self._memory) + weight
        self.value = self.value + weight / np.maximum(self._weight, 1e-9) * (value - self.value)


class Debounced(Generic[_Value]):
    """Takes its first value at once, and a new one only after the old has been wrong for `patience`."""

    def __init__(self, patience: float) -> None:
        self.value: _Value | None = None
        self.patience = patience
        self._confirmed = -math.inf

    def push(self, value: _Value, time: float) -> _Value:
        if self.value is None or value == self.value or time - self._confirmed > self.patience:
            self.value, self._confirmed = value, time
        return self.value

"""The common clock on which samples of different rates are compared."""

import math
from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...body.joints import Array

Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

RATE = 50
"""Ticks a second."""
LONGEST_GAP = 0.4
"""Seconds between two samples, beyond which nothing is known of the time between them."""
_USUAL_STEPS = 2.5
"""A gaze's gap is too long sooner, at so many usual steps, since a tracker may leave a blink out."""


def ticks_between(begin: float, end: float) -> Array:
    """The middle of each whole tick."""
    return begin + (np.arange(math.floor((end - begin) * RATE + 1e-6)) + 0.5) / RATE


def starts_of(ticks: Array) -> Array:
    return abs(ticks - 0.5 / RATE).round(6)


def nearest(times: Array, moments: Array, longest_gap: float | None = None) -> Indices:
    """The sample nearest to each moment, or -1 in a gap. One beside a gap holds for half a usual step."""
    steps = np.diff(times, prepend=-np.inf, append=np.inf)
    usual = min(float(np.median(steps[1:-1])), LONGEST_GAP) if len(times) > 1 else 1 / RATE
    longest_gap = longest_gap or min(_USUAL_STEPS * max(usual, 1 / RATE), LONGEST_GAP)
    found = np.searchsorted((times[:-1] + times[1:]) / 2, moments)
    is_bridged = steps[np.searchsorted(times, moments)] <= longest_gap
    return np.where(is_bridged | (abs(times[found] - moments) <= usual / 2 + 1e-6), found, -1)


def picked(values: NDArray[np.floating], rows: Indices) -> Array:
    """NaN for the row -1."""
    chosen = values[rows].astype(float)
    chosen[rows < 0] = np.nan
    return chosen


def interpolated(times: Array, values: NDArray[np.floating], moments: Array) -> Array:
    """NaN in a long gap, and more than a tick before the first sample or after the last."""
    after = np.searchsorted(times, moments).clip(0, len(times) - 1)
    before = (after - 1).clip(0)
    gap = times[after] - times[before]
    weight = ((moments - times[before]) / np.maximum(gap, 1e-9)).clip(0, 1)
    is_known = (gap <= LONGEST_GAP) & (moments >= times[0] - 1 / RATE) & (moments <= times[-1] + 1 / RATE)
    weight = np.where(is_known, weight, np.nan).reshape(-1, *(1,) * (values.ndim - 1))
    blend: Array = (1 - weight) * values[before] + weight * values[after]
    return blend


def mean(values: Array) -> float:
    """Of those that are known."""
    known = values[np.isfinite(values)]
    return float(known.mean()) if len(known) else math.nan


def binned(ticks: Array, columns: Mapping[str, Array], seconds: float) -> dict[str, Array]:
    """`time`, the start of each bin, and each column's mean over the ticks at which it is known."""
    starts = np.arange(0, len(ticks), round(seconds * RATE))
    table = {"time": starts_of(ticks[starts])}
    for name, values in columns.items():
        is_known = np.isfinite(values)
        counts = np.add.reduceat(is_known.astype(float), starts)
        table[name] = np.add.reduceat(np.where(is_known, values, 0), starts) / np.where(
            counts, counts, np.nan
        )
    return table


def heat(places: Array, cell: float) -> dict[str, Array]:
    """Of places (ticks, 2): the middle of each square cell that holds any, and the seconds spent there."""
    cells, counts = np.unique(np.floor(places / cell), axis=0, return_counts=True)
    left, up = ((cells + 0.5) * cell).round(6).T
    return {"left": left, "up": up, "seconds": counts / RATE}

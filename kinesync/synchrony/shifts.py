"""Each window of one take against the other take: in step, and out of step in every independent way."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..body.joints import Array
from .correlation import Stretch
from .limbs import RATE

_BLOCK = 120 * RATE
"""Shifts stay within a block of about this length, so a take's cost grows in step with its length."""
_ENOUGH = 20
"""With fewer shifts than this, the take is also run backwards."""


@dataclass(frozen=True)
class Comparison:
    curves: Array
    """(windows, lags): the real correlations."""
    window_surrogates: Array
    """(windows, surrogates): each window's peak correlation when out of step."""
    surrogates: Array
    """(surrogates,): the peak of the mean curve when out of step."""


def compare(own: Array, other: Array, starts: list[int], window: int, reach: int) -> Comparison:
    """Both paths have `reach` extra frames at either end, and `starts` do not count those.

    A surrogate moves all windows by the same shift, round the block as if it were a ring. Shuffling them
    would be too lenient, since it destroys the rhythm that two unrelated people may happen to share.
    """
    frames, width = own.shape[-1] - 2 * reach, 2 * reach + 1
    spacing = max(width, window // 2, RATE)
    block = math.ceil(frames / math.ceil(frames / max(_BLOCK, 2 * _ENOUGH * spacing)))
    count = max(1, block // spacing)
    shifts = np.arange(count) * block // count
    backwards = count < _ENOUGH

    ways = np.arange(count - 1 + count * backwards)
    totals, counts = np.zeros((2, len(ways), 2, width))
    curves, window_surrogates, first = [], [], -block
    for start in starts:
        if start >= first + block:
            first = start // block * block
            stretch = Stretch(_padded(other[..., first:], block + 2 * reach + window - 1), window)
        paths, place = own[..., reach + start :][..., :window], start - first
        ranges = sliding_window_view(stretch.correlations(paths), width)
        curves.append(ranges[place].copy())
        places = place + shifts[1:]
        shifted = ranges[places % block]
        if backwards:
            ranges = sliding_window_view(stretch.correlations(paths[..., ::-1]), width)
            opposite = shifts + block - window - place
            places = np.concatenate((places, opposite))
            shifted = np.concatenate((shifted, ranges[opposite % block]))
        totals[ways, places // block % 2] += np.nan_to_num(shifted)
        counts[ways, places // block % 2] += np.isfinite(shifted)
        window_surrogates.append(peaks(shifted))
    return Comparison(np.array(curves), np.array(window_surrogates), _joined_peaks(totals, counts))


def _joined_peaks(totals: Array, counts: Array) -> Array:
    """Of sums (surrogates, 2, lags) over the windows before the ring's seam, and over those after it.

    The seam breaks a steady rhythm, so each part has its own lag. Else two metronomes would beat chance.
    """
    weights = counts.max(axis=-1)
    weighted = np.nansum(weights * peaks(mean_curves(totals, counts)), axis=-1)
    return np.asarray(weighted / np.where(weights.any(axis=-1), weights.sum(axis=-1), np.nan))


def mean_curves(totals: Array, counts: Array) -> Array:
    """Means (..., lags) over windows. A lag that most of the windows lack has none."""
    enough = (counts > 0) & (2 * counts >= counts.max(axis=-1, keepdims=True))
    return totals / np.where(enough, counts, np.nan)


def peaks(curves: Array) -> Array:
    return np.asarray(np.fmax.reduce(curves, axis=-1))


def _padded(paths: Array, frames: int) -> Array:
    missing = max(0, frames - paths.shape[-1])
    return np.pad(paths[..., :frames], ((0, 0), (0, 0), (0, missing)), constant_values=np.nan)

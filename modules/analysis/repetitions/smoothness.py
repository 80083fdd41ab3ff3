"""Spectral arc length, after Balasubramanian et al., "On the analysis of movement smoothness" (2015)."""

import math

import numpy as np

from kinesync.body.joints import Array

_PADDING = 4
"""Doublings of the length, which make the spectrum fine enough to measure along."""
_HIGHEST = 10.0
"""Hz. People do not move faster."""
_FAINTEST = 0.05
"""The spectrum ends where it last reaches this share of its peak."""


def sparc(speeds: Array, rate: float) -> float:
    """About -1.4 for one smooth reach, and lower the more it halts. NaN if nothing moves."""
    if not speeds.any():
        return math.nan
    size = 2 ** (math.ceil(math.log2(len(speeds))) + _PADDING)
    spectrum = np.abs(np.fft.rfft(speeds, size))
    spectrum = spectrum[np.fft.rfftfreq(size, 1 / rate) <= _HIGHEST] / spectrum.max()
    steps = np.diff(spectrum[: np.flatnonzero(spectrum >= _FAINTEST)[-1] + 1])
    return -float(np.hypot(1 / len(steps), steps).sum())

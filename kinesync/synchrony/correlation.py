"""Lagged correlation and phase locking of paths (limbs, 3, frames)."""

import numpy as np

from ..body.joints import Array
from .limbs import RATE

STILL = 0.015
"""Metres. A body is still in a window unless some limb strays this far from its mean place (RMS)."""
_CEILING = 0.999
_NEARNESS = 0.1
"""What a second of lag costs a peak, in Fisher's z: enough to choose among the beats of a steady rhythm."""


class Stretch:
    """One body's paths, prepared for the other's windows to be slid along them."""

    def __init__(self, paths: Array, window: int) -> None:
        unseen = np.isnan(paths[:, 0])
        paths = np.where(unseen[:, None], 0, paths)
        self._window, self._frames = window, paths.shape[-1]
        self._size = _fast_size(self._frames)
        self._spectra = np.fft.rfft(paths, self._size)
        sums = _sliding_sums(paths, window)
        self._seen = _sliding_sums(unseen, window) == 0
        self._spreads = _sliding_sums(_squares(paths), window) - _squares(sums) / window

    def correlations(self, paths: Array) -> Array:
        """Pearson's r of a window with every window of the stretch, or NaN where either is still.

        All axes of the limbs that both windows show throughout are pooled, so a limb counts as it moves.
        """
        paths = paths - paths.mean(axis=-1, keepdims=True)
        spreads = _squares(paths).sum(axis=-1, keepdims=True)
        shared = self._seen & np.isfinite(spreads)
        spectra = np.fft.rfft(np.where(np.isnan(paths), 0, paths), self._size).conj()
        products = np.fft.irfft((spectra * self._spectra).sum(axis=1), self._size)[:, : shared.shape[1]]
        own, other = np.where(shared, spreads, 0), np.where(shared, self._spreads, 0)
        moving = np.minimum(own.max(axis=0), other.max(axis=0)) > self._window * STILL**2
        scale = np.sqrt(np.where(moving, own.sum(axis=0) * other.sum(axis=0), np.nan))
        result: Array = np.clip((products * shared).sum(axis=0) / scale, -1, 1)
        return result


def _squares(paths: Array) -> Array:
    result: Array = np.einsum("laf,laf->lf", paths, paths)
    return result


def _sliding_sums(values: Array, window: int) -> Array:
    totals = np.cumsum(values, axis=-1)
    sums: Array = totals[..., window - 1 :].copy()
    sums[..., 1:] -= totals[..., :-window]
    return sums


def _fast_size(frames: int) -> int:
    """The next length that is a power of two times 4, 5, 6 or 7."""
    step = 1 << max(0, frames.bit_length() - 3)
    return -(-frames // step) * step


def fisher(correlation: Array | float) -> Array:
    return np.asarray(np.arctanh(np.clip(correlation, -_CEILING, _CEILING)))


def best_lag(curve: Array) -> float:
    """Where correlations for the lags -reach to reach peak, in seconds and finer than a frame."""
    padded = np.concatenate(([np.nan], curve, [np.nan]))
    peaks = np.flatnonzero(np.isfinite(curve) & ~(padded[:-2] > curve) & ~(padded[2:] > curve))
    before, at, after = padded[peaks], padded[peaks + 1], padded[peaks + 2]
    bend = 2 * at - before - after
    slope = np.where(bend > 0, (after - before) / 2, 0)
    offsets = slope / np.where(bend > 0, bend, 1)
    lags = (peaks + offsets - len(curve) // 2) / RATE
    return float(lags[np.argmax(fisher(at + slope * offsets / 2) - _NEARNESS * abs(lags))])


def phase_locking(a: Array, b: Array) -> float:
    """|mean exp(i·Δφ)| over a window. Δφ is the angle of the Hilbert cross product, summed over all axes."""
    both = np.stack((a, b))[:, np.isfinite((a + b).sum(axis=(1, 2)))]
    spectra = np.fft.rfft(both)
    spectra[..., 0] = 0
    first, second = np.fft.ifft(spectra, a.shape[-1])
    cross = (first * second.conj()).sum(axis=(0, 1))
    return float(abs(np.mean(cross / np.maximum(abs(cross), 1e-12))))

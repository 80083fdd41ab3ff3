"""Arrays whose first axis is time."""

import numpy as np

from ...body.joints import Array


def sample(series: Array, frames: Array) -> Array:
    """The values at fractional frame numbers."""
    frames = np.clip(frames, 0, len(series) - 1)
    before = frames.astype(int)
    after = np.minimum(before + 1, len(series) - 1)
    late = (frames - before).reshape(-1, *[1] * (series.ndim - 1))
    values: Array = series[before] + late * (series[after] - series[before])
    return values


def smooth(series: Array, width: float) -> Array:
    """A closed loop, blurred by a Gaussian whose deviation is `width` frames."""
    kernel = np.exp(-0.5 * (_frames_apart(len(series)) / width) ** 2)
    return np.tensordot(kernel / kernel[0].sum(), series, 1)


def no_steeper(track: Array, slope: float) -> Array:
    """A closed loop of numbers that changes by at most `slope` a frame, and is as it was where it did."""
    leeway = slope * _frames_apart(len(track))
    limited: Array = ((track + leeway).min(axis=1) + (track - leeway).max(axis=1)) / 2
    return limited


def _frames_apart(count: int) -> Array:
    ahead = np.abs(np.arange(count, dtype=float)[:, None] - np.arange(count))
    apart: Array = np.minimum(ahead, count - ahead)
    return apart


def without_spikes(series: Array) -> Array:
    """The running median of five frames."""
    neighbours = np.clip(np.arange(len(series)) + np.arange(-2, 3)[:, None], 0, len(series) - 1)
    medians: Array = np.sort(series[neighbours], axis=0)[2]
    return medians


def length(vectors: Array) -> Array:
    lengths: Array = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return lengths


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(length(vectors), 1e-9)[..., None]


def distance(poses: Array, others: Array) -> Array:
    """The root mean square, over the joints, of how far apart two poses are."""
    distances: Array = np.sqrt(((poses - others) ** 2).sum(axis=-1).mean(axis=-1))
    return distances

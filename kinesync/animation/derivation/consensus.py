"""One repetition that stands for many."""

from collections.abc import Sequence

import numpy as np

from ...body import mirror
from ...body.joints import Array
from .repetitions import Repetition
from .series import sample

_FEW = 7
_ALIKE = 1.6
"""How much further from the most typical take than its nearest neighbour another may be, and still count."""
_UNFINISHED = 0.3
_LONG = 4.0
"""Seconds from which a repetition gets twice the frames."""
_STRIDES = np.array([1, 0, 2, 3])
"""Frames that a take may advance for each of the model's."""
_STIFFNESS = 0.1
"""The price of each frame of hurry or delay, as a share of the model's variance."""


def consensus(repetitions: Sequence[Repetition], *, mirrored: bool) -> Repetition:
    """The mean of the few most typical. Averaging all would blur different ways of doing it into none."""
    duration = float(np.median([each.duration for each in repetitions]))
    progress = np.linspace(0, 1, 101 if duration > _LONG else 51)
    takes = np.array([sample(each.poses, progress * (len(each.poses) - 1)) for each in repetitions])
    takes = _typical(takes, mirrored=mirrored)

    paths = _warps(takes, takes[0])
    # The model lends its shape to the alignment, but the timing is everybody's.
    clock = paths.mean(axis=0) + 1e-6 * progress
    frames = [np.interp(progress * clock[-1], clock, path) for path in paths]
    aligned = np.sort([sample(take, when) for take, when in zip(takes, frames, strict=True)], axis=0)
    extremes = (len(takes) + 1) // 4
    return Repetition(aligned[extremes : len(takes) - extremes].mean(axis=0), duration)


def _typical(takes: Array, *, mirrored: bool) -> Array:
    """The most typical take and then its likes, all on the side that most were done on."""
    flat = takes.reshape(len(takes), -1)
    straight = _squared_distances(flat, flat)
    crossed = _squared_distances(flat, mirror(takes).reshape(flat.shape)) if mirrored else straight
    apart = np.sqrt(np.minimum(straight, crossed))
    # A take that does not end where it began was probably cut short, unless none does.
    unfinished = np.linalg.norm(takes[:, -1] - takes[:, 0], axis=(1, 2)) * np.sqrt(takes.shape[1])
    model = np.argmin(
        np.sort(apart, axis=1)[:, : len(takes) // 2 + 2].mean(axis=1) + _UNFINISHED * unfinished
    )

    flipped = crossed[model] < straight[model]
    flipped ^= flipped.mean() > 0.5
    takes = np.where(flipped[:, None, None, None], mirror(takes), takes)
    nearest = np.argsort(apart[model], kind="stable")[:_FEW]
    gaps = apart[model, nearest]
    alike: Array = takes[nearest[gaps <= _ALIKE * gaps[:2].max()]]
    return alike


def _warps(takes: Array, model: Array) -> Array:
    """(takes, frames): each take's frame for each of the model's, by dynamic time warping."""
    count, frames = takes.shape[:2]
    flat = model.reshape(frames, -1)
    costs = _squared_distances(flat, takes.reshape(count * frames, -1)).reshape(frames, count, frames)
    prices = (_STIFFNESS * flat.var(axis=0).sum() + 1e-9) * np.abs(_STRIDES - 1)[:, None]
    sources = np.arange(frames) - _STRIDES[:, None]

    # The columns past the last frame stay infinite, for the negative sources to land on.
    totals = np.full((count, frames + _STRIDES.max()), np.inf)
    totals[:, 0] = 0
    choices = np.zeros(costs.shape, dtype=int)
    for frame in range(1, frames):
        ways = totals[:, sources] + prices
        choices[frame] = ways.argmin(axis=1)
        totals[:, :frames] = ways.min(axis=1) + costs[frame]

    paths = np.full((frames, count), frames - 1)
    for frame in range(frames - 1, 0, -1):
        paths[frame - 1] = paths[frame] - _STRIDES[choices[frame, np.arange(count), paths[frame]]]
    return paths.T.astype(float)


def _squared_distances(rows: Array, others: Array) -> Array:
    squares: Array = (rows**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * rows @ others.T
    return np.maximum(squares, 0)

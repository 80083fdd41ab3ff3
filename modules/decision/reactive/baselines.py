"""Simple predictors of one person's points from the other's, which a model has to beat."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from kinesync.body.joints import Array

from .channels import FRAMES

Predictor: TypeAlias = Callable[[Array], Array]
"""From one person's points (frames, points, 3) to the other's."""
Pairs: TypeAlias = Sequence[tuple[Array, Array]]
"""The points of the one who is watched and of the one who answers, in the order of the takes."""

_PENALTIES = 10.0 ** np.arange(-4, 0.1, 0.5)
"""Relative to the summed squares of the inputs."""
_KERNEL_LAGS = [-1, -3, -6, -10, -15, -22, -32]
_KERNEL_ROWS, _KERNEL_WIDTH, _KERNEL_PENALTY = 3000, 1.5, 0.5
_RIDGE_ROWS = 30_000


def mean_pose(pairs: Pairs) -> Array:
    """(points, 3). A point that was never seen is at 0."""
    points = np.concatenate([answer for _, answer in pairs])
    mean: Array = np.nansum(points, axis=0) / np.maximum(np.isfinite(points).sum(axis=0), 1)
    return mean


def ridge(pairs: Pairs) -> Predictor:
    """On all 32 frames. The penalty is the one that does best on the last quarter, having seen the rest."""
    mean = mean_pose(pairs)
    x, y = _examples(pairs, mean, slice(None), _RIDGE_ROWS)
    cut = 3 * len(x) // 4
    gram = x[:cut].T @ x[:cut]
    values, vectors = np.linalg.eigh(gram)
    seen, unseen = vectors.T @ (x[:cut].T @ y[:cut]), x[cut:] @ vectors

    def error(penalty: float) -> float:
        missed = unseen @ (seen / (values + penalty)[:, None]) - y[cut:]
        return float(np.linalg.norm(missed.reshape(-1, 3), axis=1).mean())

    penalty = min(_PENALTIES * values.sum() + 1e-9, key=error)
    weights = np.linalg.solve(gram + x[cut:].T @ x[cut:] + penalty * np.eye(len(gram)), x.T @ y)
    return lambda points: mean + (_windows(points, mean, slice(None)) @ weights).reshape(points.shape)


def kernel_ridge(pairs: Pairs) -> Predictor:
    """With a Gaussian kernel, on seven of the 32 frames."""
    mean = mean_pose(pairs)
    x, y = _examples(pairs, mean, _KERNEL_LAGS, _KERNEL_ROWS)
    sharpness = _KERNEL_WIDTH / (2 * x.var(axis=0).sum() + 1e-9)

    def kernel(rows: Array) -> Array:
        squares = (rows * rows).sum(axis=1)[:, None] + (x * x).sum(axis=1) - 2 * rows @ x.T
        likeness: Array = np.exp(-sharpness * squares)
        return likeness

    weights = np.linalg.solve(kernel(x) + _KERNEL_PENALTY * np.eye(len(x)), y)
    return lambda points: (
        mean + (kernel(_windows(points, mean, _KERNEL_LAGS)) @ weights).reshape(points.shape)
    )


def _examples(pairs: Pairs, mean: Array, lags: slice | list[int], most: int) -> tuple[Array, Array]:
    step = sum(len(watched) for watched, _ in pairs) // most + 1
    x = [_windows(watched, mean, lags, step) for watched, _ in pairs]
    y = [_centred(answer, mean)[::step] for _, answer in pairs]
    return np.concatenate(x), np.concatenate(y)


def _windows(points: Array, mean: Array, lags: slice | list[int], step: int = 1) -> Array:
    index = np.arange(0, len(points), step)[:, None] + np.arange(1 - FRAMES, 1)[lags]
    windows: Array = _centred(points, mean)[np.maximum(index, 0)]
    return windows.reshape(len(index), -1)


def _centred(points: Array, mean: Array) -> Array:
    return np.nan_to_num(points - mean).reshape(len(points), -1)

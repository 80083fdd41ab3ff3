"""What a classifier sees: a summary of the last two seconds of features."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kinesync.body.joints import Array

from ..features.anatomy import RATE
from ..features.catalogue import FEATURES, select
from ..trail import Trail

Method: TypeAlias = Literal["lda", "pca"]

WINDOW = 2 * RATE

# One tracking glitch can multiply these a hundredfold, so they are compressed above this size.
_KNEES = {"L/s": 1.0, "rad/s": 1.0, "L/s²": 2.0, "L/s³": 20.0, "L²/s²": 0.01, "L³/s": 0.1}
_NO_KNEE = 100.0
_PER_KNEE = np.array([1 / _KNEES.get(feature.unit, _NO_KNEE) for feature in FEATURES], dtype=np.float32)
_SHAPE = slice(0, select(["direction"])[-1] + 1)
"""Posture, angles, distances and direction, which lead the catalogue."""


@dataclass(frozen=True)
class Recipe:
    """The mean, minimum, maximum and deviation of every feature over the latest `recent` frames.

    With `slices`, the features of shape also get a mean for each slice of those frames, which keeps the
    order of things, and their extremes over the whole window, which remember how the movement began.
    """

    recent: int
    slices: int = 0
    ignored: tuple[str, ...] = ()

    @cached_property
    def sources(self) -> NDArray[np.intp]:
        """The feature behind each number of a summary."""
        every = np.arange(len(FEATURES))
        return np.concatenate([every] * 4 + [every[_SHAPE]] * (self.slices and self.slices + 2))

    @cached_property
    def posture_columns(self) -> NDArray[np.intp]:
        """Where the joints were: in each slice and at their extremes, or without slices, in the window."""
        columns = np.flatnonzero(np.isin(self.sources, select(["posture"])))
        return columns[columns >= 4 * len(FEATURES)] if self.slices else columns[columns < 3 * len(FEATURES)]

    def postures(self, summaries: Array) -> Array:
        """Those numbers of summaries, in body lengths."""
        return summaries.take(self.posture_columns, axis=-1) * _NO_KNEE

    def columns(self, *, legs: bool) -> NDArray[np.bool_]:
        """The numbers of a summary that a classifier may use."""
        unusable = set(select(self.ignored))
        if not legs:
            unusable |= {
                i for i, f in enumerate(FEATURES) if any(j.endswith(("knee", "foot")) for j in f.joints)
            }
        return ~np.isin(self.sources, list(unusable))


RECIPES: dict[Method, Recipe] = {
    # Tempo looks back 4 s, which is longer than most takes.
    "lda": Recipe(recent=24, slices=3, ignored=("*_tempo", "*_periodicity")),
    "pca": Recipe(recent=WINDOW),
}


class Summariser:
    """Before two seconds have passed, the first frame stands in for the time before it."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._trail = Trail(WINDOW)
        self._mean = np.full(recipe.recent, 1 / recipe.recent, dtype=np.float32)
        if recipe.slices:
            length = recipe.recent // recipe.slices
            self._slice_means = np.repeat(np.eye(recipe.slices, dtype=np.float32), length, axis=1) / length

    def push(self, features: Array, chosen: slice | NDArray[np.intp] = slice(None)) -> Array:
        """Features (n, 233) in, and out a summary for each of the `chosen` ones among these frames."""
        windows = self._trail.extend(np.arcsinh(features.astype(np.float32) * _PER_KNEE))[chosen]
        if not len(windows):
            return np.empty((0, len(self._recipe.sources)))
        recent = windows[:, -self._recipe.recent :]
        mean = self._mean @ recent
        spread = recent - mean[:, None]
        spread *= spread
        parts = [
            mean,
            np.minimum.reduce(recent, 1),
            np.maximum.reduce(recent, 1),
            np.sqrt(self._mean @ spread),
        ]
        if self._recipe.slices:
            shape = windows[:, :, _SHAPE]
            in_order = self._slice_means @ recent[:, :, _SHAPE]
            parts += [*in_order.swapaxes(0, 1), np.minimum.reduce(shape, 1), np.maximum.reduce(shape, 1)]
        return np.concatenate(parts, axis=1)

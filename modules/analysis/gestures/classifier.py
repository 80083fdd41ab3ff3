"""A trained classifier: a linear projection, and prototypes to be near. Using it needs only NumPy."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kinesync.body.joints import Array

_SOFTNESS = 0.25
"""A label is e times less likely for each such share by which it is further away than the nearest."""


@dataclass(frozen=True, eq=False)
class Classifier:
    centre: Array
    """(summary,): the mean of the training windows."""
    projection: Array
    """(summary, axes)."""
    prototypes: Array
    """(prototypes, axes): a label has several, as people have several ways to do a thing."""
    first_prototypes: NDArray[np.intp]
    """(labels,): where each label's prototypes begin."""
    reach: Array
    """(labels,): the squared distance within which a window can be that label."""

    @cached_property
    def _expansion(self) -> tuple[Array, Array]:
        return -2 * self.prototypes.T, np.vecdot(self.prototypes, self.prototypes)

    def distances(self, summaries: Array) -> Array:
        """(windows, labels): the squared distance to each label's nearest prototype."""
        centred = summaries - self.centre
        centred[np.isnan(centred)] = 0  # What is missing drops out of the projection's sum.
        points = centred @ self.projection
        twice_negated, norms = self._expansion
        nearest: Array = np.minimum.reduceat(points @ twice_negated + norms, self.first_prototypes, axis=1)
        nearest += np.vecdot(points, points)[:, None]
        return nearest


def probabilities(distances: Array) -> Array:
    """From distances along the last axis. Far from everything, no label stands out."""
    nearest = np.maximum(np.minimum.reduce(distances, -1, keepdims=True), 1e-3)
    likelihoods = np.exp((nearest - np.maximum(distances, nearest)) / (_SOFTNESS * nearest))
    shares: Array = likelihoods / np.add.reduce(likelihoods, -1, keepdims=True)
    return shares

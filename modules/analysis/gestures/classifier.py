"""A trained classifier: a linear projection, and prototypes to be near. Using it needs only NumPy."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kinesync.body.joints import Array


class Scores(NamedTuple):
    probabilities: Array
    """(windows, labels)."""
    remoteness: Array
    """(windows, labels): the distance to each label, where above 1 is too far to be that label."""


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
    softness: Array
    """(): the squared distance that makes a label e times less likely."""

    @cached_property
    def _prototype_norms(self) -> Array:
        norms: Array = np.vecdot(self.prototypes, self.prototypes)
        return norms

    def distances(self, summaries: Array) -> Array:
        """(windows, labels): the squared distance to each label's nearest prototype."""
        centred = summaries - self.centre
        centred[np.isnan(centred)] = 0  # A missing feature speaks for no label.
        points = centred @ self.projection
        to_each = np.vecdot(points, points)[:, None] - 2 * points @ self.prototypes.T + self._prototype_norms
        nearest: Array = np.minimum.reduceat(to_each, self.first_prototypes, axis=1)
        return nearest

    def score(self, summaries: Array) -> Scores:
        distances = self.distances(summaries)
        likelihoods = np.exp((distances.min(axis=1, keepdims=True) - distances) / self.softness)
        return Scores(likelihoods / likelihoods.sum(axis=1, keepdims=True), distances / self.reach)

"""Fits a pack to takes. Only this file needs scikit-learn, which is slow to import."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.covariance import shrunk_covariance

from kinesync import KinesyncError
from kinesync.body import Motion
from kinesync.body.joints import Array

from ..features.anatomy import RATE
from ..features.extractor import extract_features
from .classifier import Classifier
from .cycles import fit_cycle
from .pack import OTHER, Pack, Take
from .recogniser import is_moving
from .windows import Summariser

_STRIDE = 5
"""Frames between training windows."""
_ONSET = 0.5
"""Seconds of a gesture that a window must hold to count as an example of it."""
_SHRINKAGE = 0.3
_WINDOWS_PER_PROTOTYPE = 40
_MOST_PROTOTYPES = 12
_MOST_AXES = 64
_FOLDS = 3
_COVERED = 95
"""The percentage of held-out windows that fall within their own label's reach, before the margin."""
_MARGIN = 1.5


@dataclass(frozen=True)
class _Examples:
    summaries: Array
    labels: NDArray[np.intp]
    folds: NDArray[np.intp]

    def __getitem__(self, chosen: NDArray[np.bool_]) -> "_Examples":
        return _Examples(self.summaries[chosen], self.labels[chosen], self.folds[chosen])


def teach(takes: Sequence[Take], models: Mapping[str, Motion] | None = None) -> Pack:
    """`models` may give, per gesture, one repetition on the left at the size that is to count as 1."""
    labels = tuple(sorted({take.label for take in takes}))
    if labels in ((), (OTHER,)):
        raise KinesyncError(
            f"there is no gesture to learn. Put takes in a folder that is not named '{OTHER}'."
        )
    features = [extract_features(take.motion) for take in takes]
    summaries = [_summaries(take, *found) for take, found in zip(takes, features, strict=True)]
    counts = [len(rows) for rows in summaries]
    examples = _Examples(
        np.concatenate(summaries),
        np.repeat([labels.index(take.label) for take in takes], counts),
        np.repeat(_folds(takes), counts),
    )
    classifier = _calibrated(_fit(examples), examples)

    cycles = {}
    for gesture in (label for label in labels if label != OTHER):
        own = [
            v[t >= t[0] + take.lead_in]
            for take, (t, v) in zip(takes, features, strict=True)
            if take.label == gesture
        ]
        model = extract_features(models[gesture])[1] if models and gesture in models else None
        cycles[gesture] = fit_cycle(own, model)
    return Pack(labels, classifier, cycles, tuple(takes))


def _summaries(take: Take, times: Array, features: Array) -> Array:
    onset = min(round((take.lead_in + _ONSET) * RATE), len(times) - 1)
    chosen = slice(onset, None, _STRIDE)
    summaries, moving = Summariser().push(features, chosen), is_moving(features[chosen])
    return summaries[moving] if moving.any() else summaries


def _folds(takes: Sequence[Take]) -> list[int]:
    """Whole people are held out where a label has several, else whole takes. Never overlapping windows."""
    people: dict[str, dict[str, None]] = {}
    for take in takes:
        people.setdefault(take.label, {})[take.person] = None
    everyone = list(dict.fromkeys(take.person for take in takes))
    seen = dict.fromkeys(people, 0)
    folds = []
    for take in takes:
        seen[take.label] += 1
        folds.append(
            (everyone.index(take.person) if len(people[take.label]) > 1 else seen[take.label]) % _FOLDS
        )
    return folds


def _fit(examples: _Examples) -> Classifier:
    """Shrinkage LDA in which each label is a few clusters, so that it can be done in several ways."""
    seen = ~np.isnan(examples.summaries)
    count = np.maximum(seen.sum(axis=0), 1).astype(np.float32)
    centre = np.nansum(examples.summaries, axis=0) / count
    scaled = np.where(seen, examples.summaries - centre, 0)
    scale = np.sqrt((scaled * scaled).sum(axis=0) / count)
    scale = np.where(scale > 1e-5, scale, np.inf)
    scaled /= scale

    means, firsts = [], [0]
    for label in np.unique(examples.labels):
        rows = examples.labels == label
        clusters = int(np.clip(rows.sum() // _WINDOWS_PER_PROTOTYPE, 1, _MOST_PROTOTYPES))
        found = KMeans(clusters, n_init=1, max_iter=20, random_state=0).fit(scaled[rows])
        scaled[rows] -= found.cluster_centers_[found.labels_]
        means.append(found.cluster_centers_)
        firsts.append(firsts[-1] + clusters)
    prototypes = np.concatenate(means).astype(float)

    within = shrunk_covariance((scaled.T @ scaled).astype(float) / len(scaled), _SHRINKAGE)
    directions = np.linalg.solve(within + 1e-6 * np.eye(len(within)), prototypes.T)
    spreads, mixes = np.linalg.eigh(prototypes @ directions)
    kept = np.flatnonzero(spreads >= 1e-9 * spreads[-1])[-_MOST_AXES:]
    axes = directions @ mixes[:, kept] / np.sqrt(np.maximum(spreads[kept], 1e-12))
    return Classifier(
        centre=centre,
        projection=(axes / scale[:, None]).astype(np.float32),
        prototypes=(prototypes @ axes).astype(np.float32),
        first_prototypes=np.array(firsts[:-1]),
        reach=np.ones(len(means)),
        softness=np.array(1.0),
    )


def _calibrated(classifier: Classifier, examples: _Examples) -> Classifier:
    """Set how far is too far, from how far windows land when their take or person is held out."""
    own_distance = classifier.distances(examples.summaries)[np.arange(len(examples.labels)), examples.labels]
    for fold in np.unique(examples.folds):
        rest = examples[examples.folds != fold]
        known = np.unique(rest.labels)
        held = (examples.folds == fold) & np.isin(examples.labels, known)
        if held.any():
            distances = _fit(rest).distances(examples.summaries[held])
            own_distance[held] = distances[
                np.arange(len(distances)), np.searchsorted(known, examples.labels[held])
            ]
    reach = [
        np.percentile(own_distance[examples.labels == label], _COVERED)
        for label in np.unique(examples.labels)
    ]
    softness = max(float(np.median(own_distance)) / 4, 1e-6)
    return replace(classifier, reach=_MARGIN * np.maximum(reach, softness), softness=np.array(softness))

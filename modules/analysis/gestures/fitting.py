"""Fits a classifier to windows. Only this file needs scikit-learn, which is slow to import."""

import warnings

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from sklearn.cluster import KMeans
from sklearn.covariance import shrunk_covariance
from sklearn.exceptions import ConvergenceWarning

from kinesync.body.joints import Array

from .classifier import Classifier
from .windows import Method

_SHRINKAGE = 0.6
_WINDOWS_PER_PROTOTYPE = 40
_MOST_PROTOTYPES = 16
_MOST_AXES = 64
_PAPERS_VARIANCE = 0.95


def fit_classifier(
    summaries: Array, labels: NDArray[np.intp], columns: NDArray[np.bool_], method: Method
) -> Classifier:
    """Its labels are those that occur, in rising order. Their reach is left for the caller to find."""
    centre, scale = _standard(summaries)
    columns = columns & (scale > 1e-5)
    scaled = (summaries[:, columns] - centre[columns]) / scale[columns]
    groups = [_filled(scaled[labels == label]) for label in np.unique(labels)]
    if not columns.any():
        axes, prototypes = np.zeros((0, 1)), [group[:1] for group in groups]
    else:
        axes, prototypes = _principal(groups) if method == "pca" else _discriminant(groups)
    projection: Array = np.zeros((len(columns), axes.shape[1]), dtype=summaries.dtype)
    projection[columns] = axes / scale[columns, None]
    return Classifier(
        centre=centre,
        projection=projection,
        prototypes=(np.concatenate(prototypes) @ axes).astype(np.float32),
        first_prototypes=np.cumsum([0, *map(len, prototypes[:-1])]),
        reach=np.full(len(groups), np.inf),
    )


def _standard(rows: Array) -> tuple[Array, Array]:
    """The mean and deviation of each column, over what is not missing."""
    missing = np.isnan(rows)
    if not missing.any():
        return rows.mean(axis=0), rows.std(axis=0)
    count = np.maximum((~missing).sum(axis=0), 1).astype(np.float32)
    centre = np.nansum(rows, axis=0) / count
    return centre, np.sqrt(np.nansum((rows - centre) ** 2, axis=0) / count)


def _filled(group: Array) -> Array:
    """What one take lacks is taken from the others of its label, so that it adds no difference."""
    missing = np.isnan(group)
    return np.where(missing, _standard(group)[0], group) if missing.any() else group


def _discriminant(groups: list[Array]) -> tuple[Array, list[Array]]:
    """Shrinkage LDA in which each label is a few clusters, so that it can be done in several ways."""
    prototypes, residuals = [], []
    for group in groups:
        clusters = int(np.clip(len(group) // _WINDOWS_PER_PROTOTYPE, 1, _MOST_PROTOTYPES))
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Identical windows.
            found = KMeans(clusters, init="random", n_init=1, max_iter=10, random_state=0).fit(group)
        prototypes.append(found.cluster_centers_)
        residuals.append(group - found.cluster_centers_[found.labels_])
    means, within = np.concatenate(prototypes), np.concatenate(residuals)
    covariance = shrunk_covariance(within.T @ within / len(within), _SHRINKAGE)
    covariance.flat[:: len(covariance) + 1] += 1e-3
    directions = solve(covariance, means.T, assume_a="pos", check_finite=False)
    spreads, mixes = np.linalg.eigh((means @ directions).astype(float))
    kept = np.flatnonzero(spreads >= 1e-5 * spreads[-1])[-_MOST_AXES:]
    return directions @ mixes[:, kept] / np.sqrt(np.maximum(spreads[kept], 1e-9)), prototypes


def _principal(groups: list[Array]) -> tuple[Array, list[Array]]:
    """INGREDIBLE's: PCA, with every training window kept as a reference."""
    rows = np.concatenate(groups)
    spreads, axes = np.linalg.eigh(rows.T @ rows)
    explained = np.cumsum(spreads[::-1]) / spreads.sum()
    return axes[:, ::-1][:, : np.searchsorted(explained, _PAPERS_VARIANCE) + 1], groups

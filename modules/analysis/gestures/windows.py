"""What the classifier sees: a summary of the last two seconds of features."""

import numpy as np

from kinesync.body.joints import Array

from ..features.anatomy import RATE
from ..features.catalogue import FEATURES, select
from ..trail import Trail

WINDOW = 2 * RATE
_SLICES = 6

_ORDERED = np.array(select(["posture", "angles", "direction"]))
"""Statistics forget what came first, so these features also keep a mean for each slice of the window."""
_MEAN = np.full(WINDOW, 1 / WINDOW, dtype=np.float32)
_SLICE_MEANS = np.repeat(np.eye(_SLICES, dtype=np.float32), WINDOW // _SLICES, axis=1) * _SLICES / WINDOW

# One tracking glitch can multiply these a hundredfold, so they are compressed above this size.
_KNEES = {"L/s": 1.0, "rad/s": 1.0, "L/s²": 2.0, "L/s³": 20.0, "L²/s²": 0.01, "L³/s": 0.1}
_PER_KNEE = np.array([1 / _KNEES.get(feature.unit, 100.0) for feature in FEATURES])

SUMMARY_SIZE = 4 * len(FEATURES) + _SLICES * len(_ORDERED)


class Summariser:
    """Before two seconds have passed, the first frame stands in for the time before it."""

    def __init__(self) -> None:
        self._trail = Trail(WINDOW)

    def push(self, features: Array, chosen: slice = slice(None)) -> Array:
        """Features (n, 233) in, and out a summary for each of the `chosen` ones among these frames."""
        windows = self._trail.extend(np.arcsinh(features * _PER_KNEE).astype(np.float32))[chosen]
        mean = _MEAN @ windows
        spread = windows - mean[:, None]
        spread *= spread
        ordered = (_SLICE_MEANS @ windows)[:, :, _ORDERED].reshape(len(windows), _SLICES * len(_ORDERED))
        return np.concatenate(
            (mean, windows.min(axis=1), windows.max(axis=1), np.sqrt(_MEAN @ spread), ordered), axis=1
        )

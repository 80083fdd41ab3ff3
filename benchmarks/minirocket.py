"""MiniRocket from aeon, as a peer. Unlike a live recogniser, it is told where a take starts and ends."""

import warnings
from collections.abc import Callable, Sequence

import numpy as np
from aeon.classification.convolution_based import MiniRocketClassifier

from kinesync.body import Joint, Motion, mirror, quaternions
from kinesync.body.joints import Array
from kinesync_modules.analysis.gestures.pack import Take

from .gesture_data import first_half
from .support import resampled

_STEPS = 48

# With the heading removed, the hips' forward coordinate is always 0, and aeon says so at every call.
warnings.filterwarnings("ignore", "Data seen by instance of MiniRocket")


def _series(motion: Motion) -> Array:
    """(45, 48): hips at the origin, heading removed, scaled by the trunk, and stretched in time."""
    positions = resampled(motion, np.linspace(motion.times[0], motion.times[-1], _STEPS)).positions
    left, right = positions[:, Joint.LEFT_HIP], positions[:, Joint.RIGHT_HIP]
    positions = positions - (left + right)[:, None] / 2
    heading = quaternions.about(np.array([0.0, 1, 0]), np.arctan2((left - right)[:, 2], (left - right)[:, 0]))
    trunk = float(np.median(np.linalg.norm(positions[:, Joint.NECK], axis=1)))
    return quaternions.rotate(heading[:, None], positions / trunk).reshape(_STEPS, -1).T


def fit(takes: Sequence[Take]) -> Callable[[Motion], str]:
    """Trained on whole takes and first halves, and on their mirror images, as Kinesync is."""
    examples = [
        (_series(Motion(motion.times, positions)), take.label)
        for take in takes
        for motion in (take.motion, first_half(take.motion))
        for positions in (motion.positions, mirror(motion.positions))
    ]
    series, labels = map(np.array, zip(*examples, strict=True))
    classifier = MiniRocketClassifier(n_kernels=5000, random_state=0).fit(series, labels)
    return lambda motion: str(classifier.predict(_series(motion)[None])[0])

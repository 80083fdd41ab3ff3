"""How much a body moves."""

import numpy as np

from kinesync.body.joints import Array

from ..features.catalogue import select

STIRRING, MOVING = 0.035, 0.09
"""Levels of vigour: the least that the slowest repetition shows, and more than someone at rest does."""

_FIRST, *_, _LAST = select(["*_amplitude"])


def vigour(features: Array) -> Array:
    """For each frame, how far the joints swept in the last second, in body lengths.

    It is the second liveliest joint's sweep, or half the liveliest's, since a tracker often makes one jitter.
    """
    sweeps = np.fmax(features[:, _FIRST : _LAST + 1], 0)
    sweeps.sort()
    liveliest: Array = np.maximum(sweeps[:, -2], sweeps[:, -1] / 2)
    return liveliest

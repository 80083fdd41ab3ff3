"""Copies of a motion as another person, or another sensor, might have given it."""

from collections.abc import Sequence

import numpy as np

from kinesync.body import Motion, mirror

from ..features.anatomy import RATE


def mirrored(motion: Motion) -> Motion:
    return Motion(motion.times, mirror(motion.positions))


def hurried(motion: Motion, speed: float) -> Motion:
    return Motion(motion.times / speed, motion.positions)


def joined(motions: Sequence[Motion]) -> Motion:
    """One after another, a frame apart."""
    starts = np.cumsum([0, *(motion.duration + 1 / RATE for motion in motions[:-1])])
    times = [motion.times - motion.times[0] + start for motion, start in zip(motions, starts, strict=True)]
    return Motion(np.concatenate(times), np.concatenate([motion.positions for motion in motions]))

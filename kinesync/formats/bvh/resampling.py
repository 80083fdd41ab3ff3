"""BVH has one frame time and no way to say "unseen", so a motion is made steady and whole first."""

import logging

import numpy as np

from ...body import Joint, Motion
from ...body.joints import Array
from ...body.motion import Articulation
from ...errors import KinesyncError
from ..proportions import STANDARD_POSE, relative_size
from .geometry import unit

_ROUNDING = 0.0011
"""Seconds. Times that were rounded to milliseconds still count as steady."""
_MOST_NEW_FRAMES = 250_000
_TREE = {
    Joint.NECK: Joint.TORSO,
    Joint.HEAD: Joint.NECK,
    **dict.fromkeys((Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER), Joint.NECK),
    **dict.fromkeys((Joint.LEFT_HIP, Joint.RIGHT_HIP), Joint.TORSO),
    **{joint: Joint(joint - 1) for joint in Joint if joint.name.endswith(("ELBOW", "HAND", "KNEE", "FOOT"))},
}
"""Each joint's parent, parents first."""

_log = logging.getLogger(__name__)


def complete(motion: Motion) -> Motion:
    """Bridge each gap with a straight line. A joint that is never seen rides on its parent."""
    seen = np.isfinite(motion.positions.sum(axis=-1))
    if seen.all():
        return motion
    ever_seen = [joint for joint in Joint if seen[:, joint].any()]
    if not ever_seen:
        raise KinesyncError("no joint is ever seen, and BVH cannot say so. Write a .csv file.")
    _log.warning("BVH cannot leave a joint unseen, so %d positions are filled in.", (~seen).sum())
    positions = motion.positions.copy()
    for joint in ever_seen:
        frames = seen[:, joint]
        positions[:, joint] = _interpolate(motion.times, motion.times[frames], positions[frames, joint])

    standard = STANDARD_POSE * (relative_size(motion.positions) or 1)
    if Joint.TORSO not in ever_seen:
        trunk = [j for j in ever_seen if _TREE[j] in (Joint.TORSO, Joint.NECK)] or ever_seen
        positions[:, Joint.TORSO] = (positions[:, trunk] - standard[trunk]).mean(axis=1) + standard[
            Joint.TORSO
        ]
    for child, parent in _TREE.items():
        if child not in ever_seen:
            positions[:, child] = positions[:, parent] + standard[child] - standard[parent]
    return Motion(motion.times, positions, motion.articulation)


def steady(motion: Motion) -> Motion:
    """The same motion at an even rate: its own usual one."""
    times = motion.times
    if len(times) < 3:
        return motion
    step = float(np.median(np.diff(times)))
    if abs(times - np.linspace(times[0], times[-1], len(times))).max() <= max(_ROUNDING, step / 100):
        return motion
    if motion.duration > step * (2 * len(times) + _MOST_NEW_FRAMES):
        raise KinesyncError(
            "the motion is nearly all gaps, which BVH must fill. Split it, or write a .csv file."
        )

    even = np.linspace(times[0], times[-1], round(motion.duration / step) + 1)
    articulation = motion.articulation
    if articulation:
        rotations = unit(_interpolate(even, times, _without_flips(articulation.rotations)), np.zeros(4))
        articulation = Articulation(articulation.rig, _interpolate(even, times, articulation.root), rotations)
    return Motion(even, _interpolate(even, times, motion.positions), articulation)


def _interpolate(wanted: Array, times: Array, values: Array) -> Array:
    columns = [np.interp(wanted, times, column) for column in values.reshape(len(times), -1).T]
    return np.stack(columns, axis=1).reshape(len(wanted), *values.shape[1:])


def _without_flips(rotations: Array) -> Array:
    """q and -q are one rotation, but halfway between them is none."""
    flips = np.where((rotations[1:] * rotations[:-1]).sum(axis=-1, keepdims=True) < 0, -1, 1)
    return np.concatenate([rotations[:1], rotations[1:] * np.cumprod(flips, axis=0)])

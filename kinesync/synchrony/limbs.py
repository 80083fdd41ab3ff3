"""Hands and feet as their own body sees them, on an even clock.

Paths are arrays (limbs, 3, frames): left, up and forward in metres, NaN where a limb is unseen.
"""

from typing import Literal, TypeAlias

import numpy as np

from ..body.joints import JOINTS, Array, Joint, opposite

Side: TypeAlias = Literal["mirror", "same"]

LIMBS = ("left_hand", "right_hand", "left_foot", "right_foot")
RATE = 30
"""Frames a second."""
LONGEST_GAP = 0.5
"""Seconds without a reading that a straight line may bridge."""
SMOOTHING = 4
"""Frames that smoothing takes off a path's length."""

_JOINTS = [JOINTS.index(limb) for limb in LIMBS]
_OPPOSITES = [LIMBS.index(opposite(limb)) for limb in LIMBS]
_REFLECTION = np.array([[-1.0], [1.0], [1.0]])
_SHORTEST_LINE = 0.03
"""Metres. A body on its side has a hip line that points up, and so no heading."""


def own_view(poses: Array) -> Array:
    """Poses (frames, 15, 3) as (2, limbs, 3, frames): the paths from the hips, and from the shoulders."""
    joints = poses.transpose(1, 2, 0)
    lefts, rights = (
        joints[[Joint.LEFT_HIP, Joint.LEFT_SHOULDER]],
        joints[[Joint.RIGHT_HIP, Joint.RIGHT_SHOULDER]],
    )
    lines = lefts - rights
    # Hips are narrow, so alone they turn a sensor's noise into large swings of the hands.
    lines[0] += np.where(np.isnan(lines[1]), 0, lines[1])
    length = np.hypot(lines[:, 0], lines[:, 2])
    length[length < _SHORTEST_LINE] = np.nan
    cos, sin = (lines[:, 0] / length)[:, None], (lines[:, 2] / length)[:, None]
    x, y, z = (joints[_JOINTS] - (lefts + rights)[:, None] / 2).transpose(2, 0, 1, 3)
    left = x * cos + z * sin
    return np.stack((left, y + 0 * left, z * cos - x * sin), axis=2)


def resampled(times: Array, views: Array, moments: Array) -> Array:
    """Views (..., 3, frames) at other moments, with short gaps bridged."""
    paths = views.reshape(-1, 3, len(times))
    seen = np.isfinite(paths.sum(axis=1))
    result = np.full((len(paths), 3, len(moments)), np.nan)
    whole = seen.all(axis=1)
    result[whole] = _interpolated(times, paths[whole], moments)
    for limb in np.flatnonzero(~whole & seen.any(axis=1)):
        result[limb] = _interpolated(times[seen[limb]], paths[limb][:, seen[limb]], moments)
    return result.reshape(*views.shape[:-1], len(moments))


def _interpolated(times: Array, values: Array, moments: Array) -> Array:
    places = np.interp(moments, times, np.arange(len(times)))
    before, after = np.floor(places).astype(int), np.ceil(places).astype(int)
    share = places - before
    slack = 0.5 / RATE
    outside = (moments < times[0] - slack) | (moments > times[-1] + slack)
    share[outside | (times[after] - times[before] > LONGEST_GAP)] = np.nan
    result: Array = values[..., before] * (1 - share) + values[..., after] * share
    return result


def smoothed(paths: Array) -> Array:
    """With half the noise. Movement of 2 Hz keeps nine tenths of its size."""
    for _ in range(SMOOTHING):
        paths = paths[..., 1:] + paths[..., :-1]
    return paths / (1 << SMOOTHING)


def common_anchor(a: Array, b: Array) -> int:
    """Which of `own_view`'s two to compare: the hips, unless either body often lacks them."""
    hips, shoulders = np.isfinite(a[:, :, 0] + b[:, :, 0]).sum(axis=(1, 2))
    return int(hips < 0.9 * shoulders)


def counterparts(paths: Array, side: Side) -> Array:
    """B's paths, each in the place of the limb of A that it answers."""
    return paths[_OPPOSITES] * _REFLECTION if side == "mirror" else paths

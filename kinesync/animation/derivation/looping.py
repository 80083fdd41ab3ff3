"""Turns a repetition into a closed loop that rests at phase 0 and is furthest out at 0.5."""

import numpy as np

from ...body.joints import Array
from .physique import HIPS
from .series import distance, length, sample, smooth

_HELD = 0.05
"""Metres. If no joint moves further, the gesture is a posture."""
_ONE_WAY = 0.6
"""A gesture that ends this share of its furthest departure from its start does not come back."""
_NEAR = 0.3
"""The share of the way from start to end that counts as being at one of them."""
_WALK = 0.7
"""Metres from start to end beyond which a gesture is done on the spot instead."""
_BLUR = 0.04
"""Seconds."""


def loop(poses: Array, duration: float) -> tuple[Array, float]:
    """Poses at even phases from 0 to below 1, and the seconds that they take. A held posture is one pose."""
    steps = len(poses) - 1
    phases = np.arange(steps) / steps
    poses = _on_the_spot(poses)
    if length(poses - poses[0]).max() < _HELD:
        return poses.mean(axis=0, keepdims=True), duration

    departure = distance(poses, poses[0])
    if departure[-1] > _ONE_WAY * departure.max():
        poses = _with_way_back(poses)
        duration *= (len(poses) - 1) / steps
    poses = _closed(poses)
    poses = sample(poses, (len(poses) - 1) * np.interp(phases, (0, 0.5, 1), (0, _turning_point(poses), 1)))
    return smooth(poses, float(np.clip(_BLUR * steps / max(duration, _BLUR), 0.7, 1.5))), duration


def _on_the_spot(poses: Array) -> Array:
    pelvis = poses[:, HIPS].mean(axis=1, keepdims=True) * (1, 0, 1)
    walked: Array = pelvis - pelvis[0]
    return poses - walked if length(walked[-1]) > _WALK else poses


def _with_way_back(poses: Array) -> Array:
    """The way out in reverse, without what was done near either end, such as a hold or a wave."""
    gone, to_go = distance(poses, poses[0]), distance(poses, poses[-1])
    arrival = int(np.argmax(to_go <= _NEAR * to_go[0]))
    parting = int(np.flatnonzero(gone[:arrival] <= _NEAR * to_go[0])[-1])
    margin = max(arrival - parting, len(poses) // 10)
    back = poses[max(parting - margin, 0) : arrival + margin][::-1]
    share = np.linspace(0, 1, len(back))[:, None, None]
    joined = back + (1 - share) * (poses[-1] - back[0]) + share * (poses[0] - back[-1])
    return np.concatenate([poses, joined[1:]])


def _closed(poses: Array) -> Array:
    """The two ends meet half way, and the middle stays as it is."""
    share = np.linspace(1, -1, len(poses)) ** 3 / 2
    closed: Array = poses + share[:, None, None] * (poses[-1] - poses[0])
    return closed


def _turning_point(poses: Array) -> float:
    """The phase in the middle of the time spent far out, which unlike the peak is steady under noise."""
    departure = distance(poses, poses[0])
    weights = np.maximum(departure - 0.7 * departure.max(), 0) + 1e-12
    return float(np.clip(np.average(np.linspace(0, 1, len(poses)), weights=weights), 0.25, 0.75))

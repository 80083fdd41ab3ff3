"""Takes made comparable: mended, on the agent's body, at its place, and without the rest at their ends."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...body import Joint, Motion
from ...body.joints import Array
from ...body.quaternions import to_matrix
from ..measures import ANKLE_HEIGHT
from ..spatial import about_y, arc
from .physique import ANKLES, HIPS, SHOULDERS, STAND, on_agent
from .series import distance, length, sample, unit, without_spikes

_MOST_TAKES = 15
_RATE, _MOST_FRAMES = 30, 300
_FURTHEST = 1e6
"""A coordinate beyond this is a tracker's way of saying that it saw nothing."""
_STEEPEST_SENSOR = np.radians(14)
_ONSET = 0.1, 0.35
"""Shares of the whole departure. A smooth start reaches the first in half the time of the second."""


class Repetition(NamedTuple):
    poses: Array
    """(frames, 15, 3), evenly spaced."""
    duration: float


def repetitions(takes: Sequence[Motion]) -> list[Repetition]:
    """Of many takes, only some are looked at, spread over the list so that they come from many people."""
    usable = [take for take in takes if (np.abs(take.positions) < _FURTHEST).all(axis=-1).any()]
    chosen = np.linspace(0, len(usable) - 1, min(len(usable), _MOST_TAKES)).round().astype(int)
    return [_repetition(usable[index]) for index in chosen]


def _repetition(take: Motion) -> Repetition:
    duration = take.duration if 0 < take.duration < np.inf else 0.0
    frames = np.linspace(0, duration, round(np.clip(duration * _RATE, 8, _MOST_FRAMES)))
    times = take.times - take.times[0] if duration else np.arange(len(take), dtype=float)
    poses = without_spikes(_resampled(times, take.positions, frames))
    poses = _at_home(on_agent(_with_trunk(_facing_ahead(poses))))
    first, last = _under_way(poses)
    return Repetition(poses[first : last + 1], float(frames[last] - frames[first]))


def _resampled(times: Array, positions: Array, frames: Array) -> Array:
    """Gaps are bridged. A joint that is never seen stays NaN."""
    seen = (np.abs(positions) < _FURTHEST).all(axis=-1) & np.isfinite(times)[:, None]
    if seen.all():
        return sample(positions, np.interp(frames, times, np.arange(len(times))))
    poses = np.full((len(frames), len(Joint), 3), np.nan)
    for joint in np.flatnonzero(seen.any(axis=0)):
        when = np.flatnonzero(seen[:, joint])
        poses[:, joint] = sample(positions[when, joint], np.interp(frames, times[when], np.arange(len(when))))
    return poses


def _with_trunk(poses: Array) -> Array:
    """Stand in for an unseen neck or torso, since the bones around them would be lost too."""
    neck, torso = poses[:, Joint.NECK], poses[:, Joint.TORSO]
    if np.isnan(neck).any():
        neck[:] = poses[:, SHOULDERS].mean(axis=1)
    if np.isnan(torso).any():
        torso[:] = (neck + poses[:, HIPS].mean(axis=1)) / 2
    return poses


def _facing_ahead(poses: Array) -> Array:
    start = poses[: len(poses) // 8]
    across = [start[:, left] - start[:, right] for left, right in (HIPS, SHOULDERS)]
    x, _, z = np.nansum(across, axis=(0, 1))
    turned: Array = poses @ to_matrix(np.array(about_y(np.arctan2(z, x)))).T
    return turned


def _at_home(poses: Array) -> Array:
    """Upright, and starting with the feet about the origin."""
    # Someone at full height stands over their feet, so what slant they have is the sensor's.
    statures = poses[:, Joint.TORSO] - poses[:, ANKLES].mean(axis=1)
    standing = STAND[Joint.TORSO] - STAND[ANKLES].mean(axis=0)
    tall = (length(statures) > 0.95 * length(standing)) & (unit(statures)[:, 1] > np.cos(_STEEPEST_SENSOR))
    tall[len(poses) // 8 : -(len(poses) // 8)] = False
    if tall.any():
        x, y, z = statures[tall].mean(axis=0)
        poses = poses @ to_matrix(np.array(arc((x, y, z), (0.0, 1.0, 0.0)))).T
    x, _, z = poses[0, ANKLES].mean(axis=0)
    # Feet that sink are put back on the floor later, but feet that float would pass for a jump.
    floor = poses[[0, -1]][:, ANKLES, 1].min(axis=1).max() - ANKLE_HEIGHT
    homed: Array = poses - (x, floor, z)
    return homed


def _under_way(poses: Array) -> tuple[int, int]:
    """The first and last frame of the movement itself."""
    first, last = _rest(poses), len(poses) - 1 - _rest(poses[::-1])
    return (first, last) if first < last else (0, len(poses) - 1)


def _rest(poses: Array) -> int:
    """Frames of rest at the start. A movement's onset is lost in noise, so it is told from what follows."""
    departure = distance(poses, poses[0])
    begun, under_way = (int(np.argmax(departure >= share * departure.max())) for share in _ONSET)
    return max(begun - (under_way - begun) - 1, 0)

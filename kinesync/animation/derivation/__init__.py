"""Derives a movement file from takes of real people."""

from collections.abc import Sequence

import numpy as np

from ...body import Motion, mirror
from ...body.joints import Array
from ..posture import CHANNELS, STANDING, per_channel
from ..posture import mirror as mirror_posture
from .consensus import consensus
from .keyframes import movement_text
from .looping import loop
from .physique import on_agent
from .repetitions import repetitions
from .retargeting import retarget
from .sides import is_lopsided, is_one_sided, leads_with_right

_DURATIONS = (0.5, 60.0)
_FORWARD = CHANNELS.index("hips.forward")
_SWAY = 0.015
"""Metres."""
_PLACES = per_channel(dict.fromkeys(("foot.out", "foot.forward", "foot.turn", "hips.left"), 1.0))


def derive_movement(takes: Sequence[Motion], *, mirrored: bool = True) -> str:
    """The text of a movement file that does what is typical of `takes`, which hold one repetition each.

    If `mirrored`, left and right are the same gesture, and a one-sided one alternates.
    """
    found = repetitions(takes)
    if not found:
        return movement_text(STANDING[None], 1.0, sided=False)
    poses, duration = loop(*consensus(found, mirrored=mirrored))
    duration = float(np.clip(duration, *_DURATIONS))
    # From a lopsided start there is no changing sides, so such a gesture keeps to the side it was taught on.
    may_change_sides = mirrored and not is_lopsided(poses[0])
    sided = may_change_sides and is_one_sided(poses)
    if sided and leads_with_right(poses):
        poses = mirror(poses)
    elif may_change_sides and not sided:
        poses = (poses + mirror(poses)) / 2
    postures = _alive(retarget(on_agent(poses), duration))
    return movement_text(_level_start(postures) if sided else postures, duration, sided=sided)


def _alive(postures: Array) -> Array:
    """Averaging cancels people's sway, and a frozen trunk looks like nobody, to the eye or to analysis."""
    if np.abs(postures[:, _FORWARD] - postures[0, _FORWARD]).max() >= _SWAY:
        return postures
    swaying = np.repeat(postures, 2, axis=0) if len(postures) == 1 else postures.copy()
    swaying[:, _FORWARD] = postures[0, _FORWARD] + _SWAY * _halfway(len(swaying))
    return swaying


def _halfway(frames: int) -> Array:
    """Rises smoothly from 0 at phase 0 to 1 at phase 0.5, and falls again."""
    return np.sin(np.linspace(0, np.pi, frames, endpoint=False)) ** 2


def _level_start(postures: Array) -> Array:
    """Make left and right alike at phase 0. Places on the floor shift for good, so that no foot slides."""
    level = (postures[0] + mirror_posture(postures[0])) / 2
    nearness = (1 - _halfway(len(postures)))[:, None] ** 2
    levelled: Array = postures + (level - postures[0]) * np.maximum(nearness, _PLACES)
    levelled[0] = level
    return levelled

"""Derives a movement file from takes of real people."""

from collections.abc import Sequence

import numpy as np

from ...body import Motion, mirror
from ...body.joints import Array
from ..posture import STANDING, per_channel
from ..posture import mirror as mirror_posture
from .consensus import consensus
from .keyframes import movement_text
from .looping import loop
from .physique import on_agent
from .repetitions import repetitions
from .retargeting import retarget
from .sides import is_lopsided, is_one_sided, leads_with_right

_DURATIONS = (0.5, 60.0)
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
    postures = retarget(on_agent(poses), duration)
    return movement_text(_level_start(postures) if sided else postures, duration, sided=sided)


def _level_start(postures: Array) -> Array:
    """Make left and right alike at phase 0. Places on the floor shift for good, so that no foot slides."""
    level = (postures[0] + mirror_posture(postures[0])) / 2
    nearness = np.cos(np.linspace(0, np.pi, len(postures), endpoint=False))[:, None] ** 4
    levelled: Array = postures + (level - postures[0]) * np.maximum(nearness, _PLACES)
    levelled[0] = level
    return levelled

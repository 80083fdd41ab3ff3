"""Left and right in a gesture."""

import numpy as np

from ...body import Joint, mirror
from ...body.joints import Array
from .physique import ANKLES, HIPS, SHOULDERS
from .series import length

_LOPSIDED = 0.3
"""Metres between a joint and its place in the mirror image."""
_ONE_SIDED = 0.4
"""The size of the part of a movement that a mirror reverses, over that of the part that it keeps."""


def is_lopsided(pose: Array) -> bool:
    return bool(length(pose - mirror(pose)).max() > _LOPSIDED)


def is_one_sided(poses: Array) -> bool:
    """A step forward shows best from the hips, and a step aside from the floor."""
    return any(
        np.linalg.norm(moves - mirror(moves)) > _ONE_SIDED * np.linalg.norm(moves + mirror(moves))
        for moves in (_moves(poses), poses - poses[0])
    )


def leads_with_right(poses: Array) -> bool:
    """The side whose leg works most leads. Failing that, the side bent toward, and then the busier arm."""
    moves = _moves(poses)
    left_arm, right_arm, left_leg, right_leg = (
        length(np.diff(moves[:, root : root + 3], axis=1)).mean() for root in (*SHOULDERS, *HIPS)
    )
    reaches = length(poses[:, ANKLES] - poses[:, HIPS])
    left_fold, right_fold = (reaches[0] - reaches).mean(axis=0)
    legs = left_leg - right_leg + 2 * (left_fold - right_fold)
    return bool(4 * legs + 2 * moves[:, Joint.HEAD, 0].mean() + left_arm - right_arm < 0)


def _moves(poses: Array) -> Array:
    """Each joint's departure from its start, as seen from the hips."""
    shapes = poses - poses[:, HIPS].mean(axis=1, keepdims=True)
    moves: Array = shapes - shapes[0]
    return moves

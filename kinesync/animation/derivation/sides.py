"""Left and right in a gesture."""

import numpy as np

from ...body import JOINTS, Joint, mirror
from ...body.joints import Array
from .series import length

_LOPSIDED = 0.3
"""Metres between a joint and its place in the mirror image."""
_ONE_SIDED = 0.4
"""The size of the part of a movement that a mirror reverses, over that of the part that it keeps."""
_LEFTNESS = np.array([("left" in name) - ("right" in name) for name in JOINTS])


def is_lopsided(pose: Array) -> bool:
    return bool(length(pose - mirror(pose)).max() > _LOPSIDED)


def is_one_sided(poses: Array) -> bool:
    moves = poses - poses[0]
    return bool(np.linalg.norm(moves - mirror(moves)) > _ONE_SIDED * np.linalg.norm(moves + mirror(moves)))


def leads_with_right(poses: Array) -> bool:
    """Whether the right limbs go further than the left, or the head goes to the right."""
    moves = poses - poses[0]
    return bool(length(moves).mean(axis=0) @ _LEFTNESS + 3 * moves[:, Joint.HEAD, 0].mean() < 0)

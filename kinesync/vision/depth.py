"""Mends depth, which one camera can only guess, with what is known of bodies."""

import math

import numpy as np

from ..body.joints import Array, Joint
from .footing import FEET, support

_LEFT, _RIGHT = [Joint.LEFT_KNEE, Joint.LEFT_FOOT], [Joint.RIGHT_KNEE, Joint.RIGHT_FOOT]
_SIDE_ON = (0.4, 0.7)
"""The sine of the turn from which one leg begins to hide the other, and from which it fully can."""

_MASSES = np.array([8, 10, 25, 4, 2, 1, 4, 2, 1, 12, 6, 3, 12, 6, 3]) / 99
"""Roughly the share of a body that lies nearest to each joint."""
_SIDE_BY_SIDE = 0.3
"""Metres between the feet."""
_STEEPEST = math.tan(math.radians(30))
_UNSUPPORTED = (4.0, 8.0)
"""Seconds after standing between which it grows likely that a chair or the hands carry the weight."""


def with_far_leg_mended(pose: Array, visibility: Array) -> Array:
    """A leg that its twin hides is put as far from the body's midline as that twin is."""
    left = pose[Joint.LEFT_HIP] - pose[Joint.RIGHT_HIP]
    left = left / max(float(np.linalg.norm(left)), 1e-6)
    if not (side_on := np.interp(abs(left[2]), _SIDE_ON, (0, 1))):
        return pose
    near, far = (_LEFT, _RIGHT) if left[2] > 0 else (_RIGHT, _LEFT)
    hidden = np.interp(visibility[far].sum() / max(visibility[near].sum(), 1e-6), (0.5, 1), (1, 0))
    mended = pose.copy()
    mended[far, 2] -= side_on * hidden * (pose[far] + pose[near]) @ left / left[2]
    return mended


def balanced(pose: Array, since_standing: float) -> Array:
    """A levelled pose, sheared along Z until its weight is over its feet. The network lets it topple."""
    _, height, ahead = _MASSES @ pose - support(pose) @ pose[FEET]
    if height <= 0:
        return pose
    # With one foot well ahead of the other, the weight may be over either.
    leeway = max(np.ptp(pose[FEET, 2]) - _SIDE_BY_SIDE, 0.0)
    ahead -= np.clip(ahead, -leeway, leeway)
    trust = np.interp(since_standing, _UNSUPPORTED, (1, 0))
    # Far beyond what the network gets wrong, it is no error: the person has dropped into a plank.
    shear = np.interp(ahead / height, _STEEPEST * np.array([-3, -1, 1, 3]), (0, -_STEEPEST, _STEEPEST, 0))
    sheared = pose.copy()
    sheared[:, 2] -= trust * shear * pose[:, 1]
    return sheared

"""Mends depth, which one camera can only guess, with what is known of bodies."""

import math

import numpy as np

from ..body.joints import Array, Joint
from .footing import FEET, support

_HIPS = [Joint.LEFT_HIP, Joint.RIGHT_HIP]
_HEADING_DOUBT = math.radians(20)
"""How far off the hips' heading may be, from the side. They are narrow, and one hides the other."""

_MASSES = np.array([8, 10, 25, 4, 2, 1, 4, 2, 1, 12, 6, 3, 12, 6, 3]) / 99
"""Roughly the share of a body that lies nearest to each joint."""
_SIDE_BY_SIDE = 0.3
"""Metres between the feet."""
_STEEPEST = math.tan(math.radians(30))
_UNSUPPORTED = (4.0, 8.0)
"""Seconds after standing between which it grows likely that a chair or the hands carry the weight."""


def with_hips_turned(pose: Array) -> Array:
    """A levelled pose whose hips have turned after its shoulders, as far as their heading is in doubt."""
    x, y, z = pose[Joint.LEFT_HIP]
    across, _, deep = pose[Joint.LEFT_SHOULDER] - pose[Joint.RIGHT_SHOULDER]
    heading, radius = math.atan2(z, x), math.hypot(x, z)
    doubt = _HEADING_DOUBT * abs(math.sin(heading))
    heading += min(max(math.remainder(math.atan2(deep, across) - heading, math.tau), -doubt), doubt)
    turned = pose.copy()
    turned[_HIPS] = np.outer((1, -1), (radius * math.cos(heading), y, radius * math.sin(heading)))
    return turned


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

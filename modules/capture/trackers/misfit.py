"""Packets do not state their unit and axes, but a first pose gives wrong ones away."""

import numpy as np

from kinesync.body import Joint
from kinesync.body.joints import Array

_SPANS = (
    ("The person's back is far too", [Joint.LEFT_HIP, Joint.RIGHT_HIP], 0.15, 1.2),
    ("From head to foot, the person is far too", [Joint.LEFT_FOOT], 0.4, 2.8),
    ("From head to foot, the person is far too", [Joint.RIGHT_FOOT], 0.4, 2.8),
)
"""From the head to the middle of these joints, and the metres that this can measure. The surest first."""
_HEAD_HEIGHTS = (0.4, 2.8)


def misfit(positions: Array, floor: float) -> str:
    """What is wrong with a pose (15, 3), with the mend."""
    head = positions[Joint.HEAD]
    for too, joints, shortest, longest in _SPANS:
        span = head - positions[joints].mean(axis=0)
        if np.isnan(length := float(np.linalg.norm(span))):
            continue
        if not shortest < length < longest:
            return (
                f"{too} {'long' if length > shortest else 'short'}. Check the unit in the module's settings."
            )
        if span[1] < 0.2 * length:
            return (
                "The person is not upright. If they are standing, check the up axis in the module's settings."
            )
        return ""
    if (height := head[1] - floor) < _HEAD_HEIGHTS[0] or height > _HEAD_HEIGHTS[1]:
        return (
            f"The person's head is far too {'high' if height > _HEAD_HEIGHTS[1] else 'low'}. If they are "
            "standing, check the unit, the up axis and the origin in the module's settings."
        )
    return ""

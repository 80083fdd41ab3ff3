"""How large a body is beside an adult's, which tells a file's unit."""

import numpy as np

from ..body.joints import Array, Joint
from ..body.rig import STANDARD_RIG

_SEGMENTS = np.array(
    [
        (Joint.LEFT_SHOULDER, Joint.LEFT_ELBOW),
        (Joint.LEFT_ELBOW, Joint.LEFT_HAND),
        (Joint.LEFT_SHOULDER, Joint.LEFT_HIP),
        (Joint.LEFT_HIP, Joint.LEFT_KNEE),
        (Joint.LEFT_KNEE, Joint.LEFT_FOOT),
        (Joint.RIGHT_SHOULDER, Joint.RIGHT_ELBOW),
        (Joint.RIGHT_ELBOW, Joint.RIGHT_HAND),
        (Joint.RIGHT_SHOULDER, Joint.RIGHT_HIP),
        (Joint.RIGHT_HIP, Joint.RIGHT_KNEE),
        (Joint.RIGHT_KNEE, Joint.RIGHT_FOOT),
        (Joint.HEAD, Joint.TORSO),
    ]
)
_MOST_SAMPLES = 500
_HUMAN_SIZES = (0.25, 2.4)
"""Relative to an adult. Inches, feet and centimetres all fall outside."""


def _standard_pose() -> Array:
    origins = STANDARD_RIG.offsets.copy()
    for bone, parent in enumerate(STANDARD_RIG.parents[1:], start=1):
        origins[bone] += origins[parent]
    return origins[STANDARD_RIG.joint_bones]


STANDARD_POSE = _standard_pose()
"""(15, 3): an adult in a T-pose, standing at the origin."""
ANKLE_HEIGHT = float(STANDARD_POSE[Joint.LEFT_FOOT, 1])


def spread(frames: int) -> slice:
    """A few hundred frames from all over a motion, which is enough to judge it by."""
    return slice(None, None, frames // _MOST_SAMPLES + 1)


def relative_size(positions: Array) -> float | None:
    """1 for an adult measured in metres. None if poses (frames, 15, 3) never show both ends of a limb."""
    lengths = _lengths(positions[spread(len(positions))])
    seen = lengths > 0
    measured = seen.any(axis=1)
    if not measured.any():
        return None
    totals = np.where(seen, lengths, 0).sum(axis=1)[measured]
    return float(np.median(totals / (seen @ _lengths(STANDARD_POSE))[measured]))


def inhuman_size(positions: Array) -> float | None:
    """The relative size of a body that is too large or too small to be in metres. Otherwise None."""
    size = relative_size(positions)
    return size if size and not _HUMAN_SIZES[0] <= size <= _HUMAN_SIZES[1] else None


def _lengths(positions: Array) -> Array:
    starts, ends = positions[..., _SEGMENTS[:, 0], :], positions[..., _SEGMENTS[:, 1], :]
    lengths: Array = np.linalg.norm(ends - starts, axis=-1)
    return lengths

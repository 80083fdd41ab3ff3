"""From channels back to 15 joints, on a body of given proportions that stands at the origin and faces +Z."""

import numpy as np

from kinesync.body import Joint, quaternions
from kinesync.body.joints import Array
from kinesync.formats.proportions import ANKLE_HEIGHT, STANDARD_POSE

from .channels import AXES, HEADING, PARTS, SIDES

UPPER_BODY = slice(Joint.HEAD, Joint.RIGHT_HAND + 1)

_HIPS = len(Joint)
"""The point between the hip joints, as a sixteenth joint."""
_PARENTS = np.array([1, _HIPS, _HIPS, 1, 3, 4, 1, 6, 7, _HIPS, 9, 10, _HIPS, 12, 13])


def proportions(positions: Array) -> Array:
    """(frames, 15): each joint's distance from its parent, as the mean of the poses up to that frame."""
    lengths = _lengths(positions)
    seen = np.cumsum(np.isfinite(lengths), axis=0)
    return np.where(seen, np.nancumsum(lengths, axis=0) / np.maximum(seen, 1), _lengths(STANDARD_POSE))


def posed(channels: Array, lengths: Array) -> Array:
    """Poses (frames, 15, 3) from channels (frames, 35) and `proportions`."""
    angles = channels[:, : 3 * len(PARTS)].copy()
    angles[:, HEADING] = 0
    angles = angles.reshape(-1, len(PARTS), 3)
    twists = angles * abs(AXES)
    local = quaternions.multiply(_turns(angles - twists), _turns(twists))
    turn = dict(zip(PARTS, local.swapaxes(0, 1), strict=True))

    thorax = quaternions.multiply(turn["pelvis"], turn["thorax"])
    directions = np.empty((len(channels), len(Joint), 3))
    directions[:, Joint.NECK] = directions[:, Joint.TORSO] = quaternions.rotate(turn["pelvis"], AXES[0])
    directions[:, Joint.HEAD] = quaternions.rotate(quaternions.multiply(thorax, turn["head"]), AXES[2])
    for side, outward in SIDES.items():
        shoulder, hip = Joint[f"{side}_shoulder".upper()], Joint[f"{side}_hip".upper()]
        clavicle = quaternions.multiply(thorax, turn[f"{side}_clavicle"])
        upper_arm = quaternions.multiply(thorax, turn[f"{side}_upper_arm"])
        forearm = quaternions.multiply(upper_arm, turn[f"{side}_forearm"])
        arm = np.stack([clavicle, upper_arm, forearm], axis=1)
        directions[:, shoulder : shoulder + 3] = quaternions.rotate(arm, outward * AXES[1])
        directions[:, hip : hip + 3] = (outward, 0, 0), (0, -1, 0), (0, -1, 0)

    joints = np.zeros((len(channels), _HIPS + 1, 3))
    legs = lengths[:, [Joint.LEFT_KNEE, Joint.LEFT_FOOT, Joint.RIGHT_KNEE, Joint.RIGHT_FOOT]]
    joints[:, _HIPS, 1] = ANKLE_HEIGHT + legs.sum(axis=1) / 2
    for joint in (*Joint, Joint.HEAD)[1:]:
        joints[:, joint] = joints[:, _PARENTS[joint]] + lengths[:, joint, None] * directions[:, joint]
    return joints[:, :_HIPS]


def own_frame(positions: Array) -> Array:
    """Poses (frames, 15, 3) from between their hips, turned so that the hips face +Z.

    Without hips the shoulders stand in, at a standard body's height above them.
    """
    hips = positions[:, [Joint.LEFT_HIP, Joint.RIGHT_HIP]]
    shoulders = positions[:, [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER]]
    drop = (STANDARD_POSE[Joint.LEFT_SHOULDER] - STANDARD_POSE[Joint.LEFT_HIP]) * AXES[0]
    ends = np.where(np.isnan(hips).any(axis=(1, 2), keepdims=True), shoulders - drop, hips)
    x, _, z = (ends[:, 0] - ends[:, 1]).T
    back = quaternions.about(AXES[0], np.arctan2(z, x))
    return quaternions.rotate(back[:, None], positions - ends.mean(axis=1, keepdims=True))


def _lengths(positions: Array) -> Array:
    hips = positions[..., [Joint.LEFT_HIP, Joint.RIGHT_HIP], :].mean(axis=-2, keepdims=True)
    parents = np.concatenate([positions, hips], axis=-2)[..., _PARENTS, :]
    lengths: Array = np.linalg.norm(positions - parents, axis=-1)
    return lengths


def _turns(vectors: Array) -> Array:
    angles = np.linalg.norm(vectors, axis=-1)
    return quaternions.about(vectors / np.maximum(angles, 1e-12)[..., None], angles)

"""Holds a body's bones at steady lengths, where the network's wobble by centimetres."""

import numpy as np

from ..body.joints import JOINTS, Array, Joint, opposite
from .filters import RunningMean

_MEMORY = 30.0
"""Seconds."""

_AT = dict(zip(JOINTS, np.eye(len(JOINTS)), strict=True))
_HIPS = (_AT["left_hip"] + _AT["right_hip"]) / 2
_LIMBS = (("shoulder", "elbow"), ("elbow", "hand"), ("hip", "knee"), ("knee", "foot"))
_BONES = {
    "trunk": _AT["neck"] - _HIPS,
    "head": _AT["head"] - _AT["neck"],
    "shoulders": _AT["left_shoulder"] - _AT["right_shoulder"],
    "hips": _AT["left_hip"] - _AT["right_hip"],
    **{
        f"{side}_{end}": _AT[f"{side}_{end}"] - _AT[f"{side}_{start}"]
        for side in ("left", "right")
        for start, end in _LIMBS
    },
}
_ZEROS = (
    _HIPS,
    _AT["neck"] - (_AT["left_shoulder"] + _AT["right_shoulder"]) / 2,
    _AT["torso"] - (_AT["neck"] + _HIPS) / 2,
)
_TO_BONES = np.array(list(_BONES.values()))
# Twelve bones and three things that are always zero fix fifteen joints.
_TO_JOINTS = np.linalg.inv(np.vstack((_TO_BONES, *_ZEROS)))[:, : len(_BONES)]
_TWINS = [list(_BONES).index(opposite(bone)) for bone in _BONES]
_TRUNK, _SHOULDER_LINE, _HIP_LINE = (list(_BONES).index(bone) for bone in ("trunk", "shoulders", "hips"))


class SteadyBones:
    """Keeps each bone's direction, and gives it the mean length that it and its twin were seen with."""

    def __init__(self) -> None:
        self._lengths = RunningMean(np.zeros(len(_BONES)), _MEMORY)

    def push(self, pose: Array, confidences: Array, seconds: float) -> None:
        """Poses are (15, 3), from between the hips. This one counts for so many `seconds`."""
        lengths = np.linalg.norm(_TO_BONES @ pose, axis=1)
        # A guess counts a little, since it may be all that there is.
        weights = np.where(_TO_BONES != 0, confidences, 1.0).min(axis=1) + 0.01
        both = weights + weights[_TWINS]
        self._lengths.push((weights * lengths + (weights * lengths)[_TWINS]) / both, both / 2 * seconds)

    def hold(self, pose: Array) -> Array:
        bones = _TO_BONES @ pose
        lengths = np.maximum(np.linalg.norm(bones, axis=1), 1e-6)
        steady: Array = _TO_JOINTS @ (bones * (self._lengths.value / lengths)[:, None])
        return steady


def with_hips_below(pose: Array, visibility: Array, up: Array) -> Array:
    """The less the hips are seen, the more they hang straight below the shoulders and turn with them."""
    trust = visibility[[Joint.LEFT_HIP, Joint.RIGHT_HIP]].max()
    bones = _TO_BONES @ pose
    level_shoulders = bones[_SHOULDER_LINE] - up * (bones[_SHOULDER_LINE] @ up)
    for bone, direction in ((_TRUNK, up), (_HIP_LINE, level_shoulders)):
        likely = direction * np.linalg.norm(bones[bone]) / max(np.linalg.norm(direction), 1e-6)
        bones[bone] = trust * bones[bone] + (1 - trust) * likely
    mended: Array = _TO_JOINTS @ bones
    return mended

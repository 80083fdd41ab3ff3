"""A person from the bones that a sender gives, which may be few, or have no lengths."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from kinesync.body import quaternions
from kinesync.body.humanoid import PARENTS, parent_among
from kinesync.body.joints import Array
from kinesync.body.motion import Pose
from kinesync.formats.bvh.limbs import LIMBS
from kinesync.formats.proportions import ANKLE_HEIGHT
from kinesync.formats.vmc.expressions import to_face
from kinesync.formats.vmc.rest import rest_offset
from kinesync.messages import Face, HeadPose

from ..bones import Rigger, joints_of
from ..frames import Person

_Bones = dict[str, tuple[Array, Array]]

_REQUIRED = {"hips", "spine", "head", *(bone for limb in LIMBS for bone in limb)}
"""Every avatar has these, so one that is missing was not sent, and its children still hang on it."""
_MAY_HAVE_NO_OFFSET = {"spine", "chest", "upperChest", "neck", "head", "leftShoulder", "rightShoulder"}
_NO_LENGTH = 1e-4
_UNMOVED = np.array([0.0, 0.0, 0.0, *quaternions.IDENTITY])


class Avatar:
    def __init__(self, sender: str) -> None:
        self._sender = sender
        self._rigger = Rigger()

    def person(self, transforms: Mapping[str, Array], weights: Mapping[str, float]) -> Person:
        """From positions and rotations (7,) relative to the parent, and the root's under an empty name."""
        bones = _in_the_room(transforms)
        _add_chest_and_neck(bones)
        if _rests_in_a_t_pose(transforms):
            pose = self._rigger.pose(bones)
        else:
            pose = Pose(joints_of({bone: origin for bone, (origin, _) in bones.items()}))
        person = Person(self._sender, pose)
        if not weights:
            return person
        face = to_face(weights)
        if "head" in bones:
            _point(face, bones["head"][1])
        return replace(person, extras=[face])


def _in_the_room(transforms: Mapping[str, Array]) -> _Bones:
    offsets = {bone: transform[:3] for bone, transform in transforms.items() if _has_length(transform)}
    has_lengths = bool(offsets.keys() - {"", "hips"})
    root = transforms.get("", _UNMOVED)
    is_placed = "hips" in offsets or root[1] > 2 * ANKLE_HEIGHT
    present = _REQUIRED | transforms.keys()
    bones = {"": (root[:3], root[3:])}
    for bone in filter(present.__contains__, PARENTS):
        parent, transform = parent_among(bone, present), transforms.get(bone, _UNMOVED)
        may_be_zero = is_placed if bone == "hips" else has_lengths and bone in _MAY_HAVE_NO_OFFSET
        is_true = bone in offsets or (may_be_zero and bone in transforms)
        origin, turn = bones[parent]
        bones[bone] = (
            origin + quaternions.rotate(turn, transform[:3] if is_true else rest_offset(bone, parent)),
            quaternions.multiply(turn, transform[3:]),
        )
    # Hips that are given no height would stay up in a squat, with the feet in the air.
    lift = 0.0 if is_placed else min(bones["leftFoot"][0][1], bones["rightFoot"][0][1]) - ANKLE_HEIGHT
    return {
        bone: (origin - (0, lift, 0), turn)
        for bone, (origin, turn) in bones.items()
        if bone and (bone in transforms or bone in ("hips", "spine"))
    }


def _has_length(transform: Array) -> bool:
    return bool(transform[:3] @ transform[:3] > _NO_LENGTH**2)


def _add_chest_and_neck(bones: _Bones) -> None:
    """An avatar need not have them, but a skeleton has their joints."""
    if "neck" not in bones and "head" in bones:
        _, turn = bones[parent_among("neck", bones)]
        rise = quaternions.rotate(turn, rest_offset("head", "neck"))
        bones["neck"] = bones["head"][0] - rise, turn
    if "chest" not in bones and "neck" in bones:
        origin, turn = bones["spine"]
        bones["chest"] = origin + (bones.get("upperChest", bones["neck"])[0] - origin) / 3, turn


def _rests_in_a_t_pose(transforms: Mapping[str, Array]) -> bool:
    """A VRM 1 avatar's bones may have any axes. Its joints are right, but its rotations are not ours."""
    return all(
        transforms[bone][:3] @ direction >= 0.8 * np.linalg.norm(transforms[bone][:3]) - _NO_LENGTH
        for limb, (direction, _) in LIMBS.items()
        for bone in limb[1:]
        if bone in transforms
    )


def _point(face: Face, head: Array) -> None:
    left, up, forward = quaternions.to_matrix(head).T
    yaw, pitch = np.arctan2(forward[0], forward[2]), np.arcsin(np.clip(forward[1], -1, 1))
    yaw, pitch, roll = np.degrees([yaw, pitch, np.arctan2(-left[1], up[1])]).tolist()
    face.head.CopyFrom(HeadPose(yaw=yaw, pitch=pitch, roll=roll))

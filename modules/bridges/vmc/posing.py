"""The bones that an avatar is sent for a skeleton."""

from collections.abc import Mapping

import numpy as np

from kinesync.body import joint_positions, quaternions
from kinesync.body.humanoid import PARENTS, parent_among
from kinesync.body.joints import Array
from kinesync.body.rig import JOINT_BONES
from kinesync.formats.vmc.rest import rest_offset
from kinesync.messages import Bone, Skeleton

from .fitting import Fitter

Bones = dict[str, tuple[Array, Array]]
"""By VRM name: an origin and a rotation in the room."""

_FURTHEST = 1e4
_SHORTEST_STEP, _LONGEST_STEP = 1e-3, 0.5


class Poser:
    """For one body. Each joint's bone starts just where the skeleton has that joint."""

    def __init__(self) -> None:
        self._fitter: Fitter | None = None
        self._time = 0.0

    def bones(self, skeleton: Skeleton, rig: Mapping[str, Bone]) -> Bones:
        """Empty if nothing of the body is seen. The rig may be empty, or out of date."""
        positions = joint_positions(skeleton)
        is_seen = np.abs(positions).max(axis=1) < _FURTHEST
        if not is_seen.any():
            return {}
        if rotations := _sound_rotations(skeleton):
            self._fitter = None
            joints = {bone: positions[joint] for joint, bone in enumerate(JOINT_BONES) if is_seen[joint]}
            root = np.array([skeleton.root.x, skeleton.root.y, skeleton.root.z])
            return _forward(rotations, joints | {"hips": root}, rig)
        step, self._time = skeleton.envelope.time - self._time, skeleton.envelope.time
        if not self._fitter or abs(step) > _LONGEST_STEP:
            self._fitter, step = Fitter(), _SHORTEST_STEP
        return self._fitter.bones(np.where(is_seen[:, None], positions, np.nan), max(step, _SHORTEST_STEP))


def _sound_rotations(skeleton: Skeleton) -> dict[str, Array]:
    """Nothing, unless they can pose the whole body."""
    rotations, root = np.reshape(skeleton.rotations[:], (-1, 4)), skeleton.root
    sizes = np.linalg.norm(rotations, axis=1, keepdims=True)
    is_placed = skeleton.HasField("root") and abs(root.x) + abs(root.y) + abs(root.z) < _FURTHEST
    if not (is_placed and {"hips", *JOINT_BONES} <= set(skeleton.bones) and (abs(sizes - 1) < 0.5).all()):
        return {}
    return dict(zip(skeleton.bones, rotations / sizes, strict=True))


def _forward(rotations: dict[str, Array], origins: dict[str, Array], rig: Mapping[str, Bone]) -> Bones:
    """The rig's offsets place the bones whose origins are not given."""
    bones = {"hips": (origins["hips"], rotations["hips"])}
    for bone in PARENTS:
        if bone in rotations and bone not in bones:
            parent = parent_among(bone, bones)
            above, turn = bones[parent]
            origin = origins.get(bone)
            if origin is None:
                origin = above + quaternions.rotate(turn, _offset(bone, parent, rig))
            bones[bone] = origin, quaternions.multiply(turn, rotations[bone])
    bones.setdefault(
        "spine", ((origins["hips"] + bones["chest"][0]) / 2, rotations["hips"])
    )  # Unity needs it.
    return bones


def _offset(bone: str, parent: str, rig: Mapping[str, Bone]) -> Array:
    if bone in rig and rig[bone].parent == parent:
        given = rig[bone].offset
        if abs(given.x) + abs(given.y) + abs(given.z) < _FURTHEST:
            return np.array([given.x, given.y, given.z])
    return rest_offset(bone, parent)

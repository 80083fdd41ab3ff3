"""Poses with rotations, from a tracker's bones."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from kinesync.body import quaternions
from kinesync.body.humanoid import PARENTS, parent_among
from kinesync.body.joints import Array
from kinesync.body.motion import Articulation, Pose
from kinesync.body.rig import JOINT_BONES, Rig
from kinesync.formats.proportions import ANKLE_HEIGHT

Bones: TypeAlias = Mapping[str, tuple[Array, Array]]
"""By VRM name: a bone's origin and rotation in the room. The rotation is identity in a T-pose facing +Z."""

_UNSEEN = np.full(3, np.nan)
_LEG = ("leftUpperLeg", "leftLowerLeg", "leftFoot")
_RESIZED = 0.03
"""Metres by which a bone must change for the body to count as another size."""
_STEADY = 0.001
"""Metres between frames. Some senders' bones never keep their lengths, and no rig would fit them better."""


def joints_of(origins: Mapping[str, Array]) -> Array:
    """(15, 3), with NaN for a joint whose bone is missing."""
    return np.array([origins.get(bone, _UNSEEN) for bone in JOINT_BONES], dtype=float)


class Rigger:
    """For one person. It keeps one rig for as long as their bones keep their lengths."""

    def __init__(self) -> None:
        self._rig: Rig | None = None
        self._offsets = np.empty(0)

    def pose(self, bones: Bones) -> Pose:
        """It has rotations only if the hips and every joint's bone are there and sound."""
        positions = joints_of({name: origin for name, (origin, _) in bones.items()})
        names = tuple(name for name in PARENTS if name in bones)
        if not {"hips", *JOINT_BONES} <= set(names):
            return Pose(positions)
        origins, turns = (np.array([bones[name][part] for name in names], dtype=float) for part in (0, 1))
        if not ((np.abs(origins) < 1e4).all() and (np.abs(turns) < 2).all()):
            return Pose(positions)
        sizes = np.linalg.norm(turns, axis=1, keepdims=True)
        if sizes.min() < 0.5:
            return Pose(positions)
        turns /= sizes
        rig = self._rig
        parents = rig.parents if rig and rig.names == names else _parents(names)
        above = list(parents[1:])
        undo = quaternions.inverse(turns[above])
        offsets = quaternions.rotate(undo, origins[1:] - origins[above])
        before, self._offsets = self._offsets, offsets
        if not (rig and rig.names == names) or (
            np.abs(offsets - rig.offsets[1:]).max() > _RESIZED and np.abs(offsets - before).max() < _STEADY
        ):
            height = ANKLE_HEIGHT - sum(offsets[names.index(bone) - 1, 1] for bone in _LEG)
            rig = self._rig = Rig(names, parents, np.array([(0, height, 0), *offsets]))
        rotations = np.concatenate([turns[:1], quaternions.multiply(undo, turns[1:])])
        return Pose(positions, Articulation(rig, origins[0], rotations))


def _parents(names: tuple[str, ...]) -> tuple[int, ...]:
    return (-1, *(names.index(parent_among(name, names)) for name in names[1:]))

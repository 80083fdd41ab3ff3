"""A tree of bones with VRM humanoid names, and forward kinematics on it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from . import quaternions
from .joints import Array

JOINT_BONES = (
    *("head", "neck", "chest"),
    *("leftUpperArm", "leftLowerArm", "leftHand", "rightUpperArm", "rightLowerArm", "rightHand"),
    *("leftUpperLeg", "leftLowerLeg", "leftFoot", "rightUpperLeg", "rightLowerLeg", "rightFoot"),
)
"""The bone that starts at each of the 15 joints."""


@dataclass(frozen=True, eq=False)
class Rig:
    """Bones in a T-pose facing +Z, parents first. With every rotation at identity, this is the pose."""

    names: tuple[str, ...]
    parents: tuple[int, ...]
    """Indices into `names`; -1 for the hips."""
    offsets: Array
    """(bones, 3), metres from the parent's origin. For the hips, from the floor."""

    def index(self, name: str) -> int:
        return self.names.index(name)

    @cached_property
    def joint_bones(self) -> list[int]:
        return [self.index(name) for name in JOINT_BONES]

    def forward(self, root: Array, rotations: Array) -> tuple[Array, Array]:
        """World origins (..., bones, 3) and rotations (..., bones, 4) from the hips' place and local ones."""
        origins = np.empty((*rotations.shape[:-1], 3))
        world = np.empty_like(rotations)
        origins[..., 0, :], world[..., 0, :] = root, rotations[..., 0, :]
        for bone, parent in enumerate(self.parents[1:], start=1):
            above = world[..., parent, :]
            origins[..., bone, :] = origins[..., parent, :] + quaternions.rotate(above, self.offsets[bone])
            world[..., bone, :] = quaternions.multiply(above, rotations[..., bone, :])
        return origins, world


def _standard_rig() -> Rig:
    bones: dict[str, tuple[str | None, tuple[float, float, float]]] = {
        "hips": (None, (0, 0.94, 0)),
        "spine": ("hips", (0, 0.08, 0)),
        "chest": ("spine", (0, 0.15, 0)),
        "neck": ("chest", (0, 0.27, 0)),
        "head": ("neck", (0, 0.12, 0)),
    }
    for side, outward in (("left", 1), ("right", -1)):
        bones |= {
            f"{side}Shoulder": ("chest", (0.03 * outward, 0.23, 0)),
            f"{side}UpperArm": (f"{side}Shoulder", (0.15 * outward, 0, 0)),
            f"{side}LowerArm": (f"{side}UpperArm", (0.28 * outward, 0, 0)),
            f"{side}Hand": (f"{side}LowerArm", (0.25 * outward, 0, 0)),
            f"{side}UpperLeg": ("hips", (0.09 * outward, -0.04, 0)),
            f"{side}LowerLeg": (f"{side}UpperLeg", (0, -0.42, 0)),
            f"{side}Foot": (f"{side}LowerLeg", (0, -0.40, 0)),
            f"{side}Toes": (f"{side}Foot", (0, -0.06, 0.14)),
        }
    names = tuple(bones)
    parents = tuple(names.index(parent) if parent else -1 for parent, _ in bones.values())
    return Rig(names, parents, np.array([offset for _, offset in bones.values()], dtype=float))


STANDARD_RIG = _standard_rig()
"""The agent's own body, about 1.74 m tall."""

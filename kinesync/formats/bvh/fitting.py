"""A rig and rotations for a motion that has only positions."""

import numpy as np

from ...body import Joint, quaternions
from ...body.joints import Array
from ...body.motion import Articulation
from ...body.rig import JOINT_BONES, STANDARD_RIG, Rig
from ..proportions import ANKLE_HEIGHT
from .geometry import X, Y, align, swing, to_local, unit, unrotate
from .limbs import LIMBS, flexion

COLLARS = {"leftShoulder": "leftUpperArm", "rightShoulder": "rightUpperArm"}

_PARENT_WEIGHT = 0.05
"""The trunk's say in a limb's twist, beside the flexion's. They are equal at a bend of 22 degrees."""


def fit_articulation(positions: Array) -> Articulation:
    """For poses (frames, 15, 3) with every joint seen. Head, hands and feet follow their parents."""
    origins = bone_origins(positions)
    world = world_rotations(origins)
    rig = _measure_rig(origins, world)
    for collar, arm in COLLARS.items():
        world[collar] = shrugged(world[collar], rig.offsets[rig.index(arm)], origins[arm] - origins[collar])
    return Articulation(
        rig, origins["hips"], to_local(rig, np.stack([world[bone] for bone in rig.names], axis=1))
    )


def bone_origins(positions: Array) -> dict[str, Array]:
    """For poses (..., 15, 3): the joints' own bones, and the hips, spine and collar bones between them."""
    origins = dict(zip(JOINT_BONES, np.moveaxis(positions, -2, 0), strict=True))
    origins["hips"] = positions[..., [Joint.LEFT_HIP, Joint.RIGHT_HIP], :].mean(axis=-2)
    origins["spine"] = (origins["hips"] + origins["chest"]) / 2
    for collar, arm in COLLARS.items():
        origins[collar] = 0.8 * origins["neck"] + 0.2 * origins[arm]
    return origins


def world_rotations(
    origins: dict[str, Array], before: dict[str, Array] | None = None, inertia: float = 0.0
) -> dict[str, Array]:
    """The collar bones turn with the chest. A limb holds on to the twist that it had `before`, if given.

    An `inertia` of 1 has as much say in that as an elbow or knee that is bent square.
    """
    world = _trunk_rotations(origins)
    for limb, (direction, hinge) in LIMBS.items():
        upper, middle, end = (origins[bone] for bone in limb)
        parent = world["chest" if direction[0] else "hips"]
        across = flexion(upper, middle, end) + _PARENT_WEIGHT * _hinge(parent, limb, middle - upper)
        if before:
            across += inertia * _hinge(before[limb[0]], limb, middle - upper)
        world[limb[0]] = align(direction, hinge, middle - upper, across)
        world[limb[1]] = world[limb[2]] = quaternions.multiply(
            swing(middle - upper, end - middle), world[limb[0]]
        )
    return world


def shrugged(collar: Array, at_rest: Array, to_arm: Array) -> Array:
    """A collar bone's rotation, lifted or swung so that its offset at rest points at the arm."""
    return quaternions.multiply(swing(quaternions.rotate(collar, at_rest), to_arm), collar)


def _hinge(rotation: Array, limb: tuple[str, str, str], pointing: Array) -> Array:
    """A limb's axis of bending, if it swings from this rotation without twisting."""
    direction, hinge = LIMBS[limb]
    swung = quaternions.multiply(swing(quaternions.rotate(rotation, direction), pointing), rotation)
    return quaternions.rotate(swung, hinge)


def _trunk_rotations(origins: dict[str, Array]) -> dict[str, Array]:
    hip_line = unit(origins["leftUpperLeg"] - origins["rightUpperLeg"], X)
    shoulder_line = unit(origins["leftUpperArm"] - origins["rightUpperArm"], X)
    lower_back = origins["chest"] - origins["hips"]
    chest = align(Y, X, origins["neck"] - origins["chest"], shoulder_line)
    neck = align(Y, X, origins["head"] - origins["neck"], shoulder_line)
    return {
        "hips": align(X, Y, hip_line, lower_back),
        "spine": align(Y, X, lower_back, hip_line + shoulder_line),
        **dict.fromkeys(("chest", "leftShoulder", "rightShoulder"), chest),
        **dict.fromkeys(("neck", "head"), neck),
    }


def _measure_rig(origins: dict[str, Array], world: dict[str, Array]) -> Rig:
    """The standard rig's tree, without toes, at this body's proportions."""
    names = tuple(bone for bone in STANDARD_RIG.names if bone in origins)
    parents = [STANDARD_RIG.names[STANDARD_RIG.parents[STANDARD_RIG.index(bone)]] for bone in names[1:]]
    offsets = {
        bone: np.median(unrotate(world[parent], origins[bone] - origins[parent]), axis=0)
        for bone, parent in zip(names[1:], parents, strict=True)
    }
    leg = sum(offsets[bone][1] for bone in ("leftUpperLeg", "leftLowerLeg", "leftFoot"))
    return Rig(
        names, (-1, *map(names.index, parents)), np.array([(ANKLE_HEIGHT - leg) * Y, *offsets.values()])
    )

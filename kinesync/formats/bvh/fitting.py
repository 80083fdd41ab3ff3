"""A rig and rotations for a motion that has only positions."""

import numpy as np

from ...body import Joint, quaternions
from ...body.joints import Array
from ...body.motion import Articulation
from ...body.rig import JOINT_BONES, STANDARD_RIG, Rig
from ..proportions import ANKLE_HEIGHT
from .geometry import X, Y, align, swing, to_local, unit, unrotate
from .limbs import LIMBS, flexion

_PARENT_WEIGHT = 0.05
"""The trunk's say in a limb's twist, beside the flexion's. They are equal at a bend of 22 degrees."""


def fit_articulation(positions: Array) -> Articulation:
    """For poses (frames, 15, 3) with every joint seen. Head, hands and feet follow their parents."""
    origins = dict(zip(JOINT_BONES, positions.swapaxes(0, 1), strict=True))
    origins["hips"] = positions[:, [Joint.LEFT_HIP, Joint.RIGHT_HIP]].mean(axis=1)
    origins["spine"] = (origins["hips"] + origins["chest"]) / 2
    for side in ("left", "right"):
        origins[f"{side}Shoulder"] = 0.8 * origins["neck"] + 0.2 * origins[f"{side}UpperArm"]
    world = _trunk_rotations(origins)
    for limb, (direction, hinge) in LIMBS.items():
        upper, middle, end = (origins[bone] for bone in limb)
        parent = world["chest" if direction[0] else "hips"]
        swung = quaternions.multiply(swing(quaternions.rotate(parent, direction), middle - upper), parent)
        across = flexion(upper, middle, end) + _PARENT_WEIGHT * quaternions.rotate(swung, hinge)
        world[limb[0]] = align(direction, hinge, middle - upper, across)
        world[limb[1]] = world[limb[2]] = quaternions.multiply(
            swing(middle - upper, end - middle), world[limb[0]]
        )

    rig = _measure_rig(origins, world)
    for side in ("left", "right"):
        collar, arm = f"{side}Shoulder", f"{side}UpperArm"
        shrug = swing(
            quaternions.rotate(world[collar], rig.offsets[rig.index(arm)]), origins[arm] - origins[collar]
        )
        world[collar] = quaternions.multiply(shrug, world[collar])
    return Articulation(
        rig, origins["hips"], to_local(rig, np.stack([world[bone] for bone in rig.names], axis=1))
    )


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

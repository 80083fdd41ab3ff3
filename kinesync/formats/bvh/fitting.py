"""A rig and rotations for a motion that has only positions."""

from collections.abc import Iterable

import numpy as np

from ...body import Joint, quaternions
from ...body.joints import Array
from ...body.motion import Articulation
from ...body.rig import JOINT_BONES, STANDARD_RIG, Rig
from ..proportions import ANKLE_HEIGHT
from .geometry import X, Y, align, dot, swing, to_local, unit, unrotate
from .limbs import LIMBS, flexion

COLLARS = {"leftShoulder": "leftUpperArm", "rightShoulder": "rightUpperArm"}

_DIRECTIONS, _HINGES = np.array(list(LIMBS.values())).swapaxes(0, 1)
_IS_LEG = _DIRECTIONS[:, :1] == 0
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
    upper, middle, end = (_stacked(origins[limb[link]] for limb in LIMBS) for link in range(3))
    parents = _stacked(world["chest" if direction[0] else "hips"] for direction in _DIRECTIONS)
    bent, untwisted = flexion(upper, middle, end), _hinges(parents, middle - upper)
    across = bent + _PARENT_WEIGHT * untwisted
    if before:
        # A knee that a tracker shows bent backwards must not turn the thigh right round.
        across -= bent * (_IS_LEG & (dot(bent, untwisted) < 0))
        across += inertia * _hinges(_stacked(before[limb[0]] for limb in LIMBS), middle - upper)
    uppers = align(_DIRECTIONS, _HINGES, middle - upper, across)
    lowers = quaternions.multiply(swing(middle - upper, end - middle), uppers)
    for index, limb in enumerate(LIMBS):
        world[limb[0]] = uppers[..., index, :]
        world[limb[1]] = world[limb[2]] = lowers[..., index, :]
    return world


def shrugged(collar: Array, at_rest: Array, to_arm: Array) -> Array:
    """A collar bone's rotation, lifted or swung so that its offset at rest points at the arm."""
    return quaternions.multiply(swing(quaternions.rotate(collar, at_rest), to_arm), collar)


def _stacked(parts: Iterable[Array]) -> Array:
    """Bones side by side, since for a single frame the cost is in NumPy's calls and not in the numbers."""
    return np.stack(list(parts), axis=-2)


def _hinges(rotations: Array, pointing: Array) -> Array:
    """The limbs' axes of bending, if they swing from these rotations without twisting."""
    swung = quaternions.multiply(swing(quaternions.rotate(rotations, _DIRECTIONS), pointing), rotations)
    return quaternions.rotate(swung, _HINGES)


def _trunk_rotations(origins: dict[str, Array]) -> dict[str, Array]:
    hip_line = unit(origins["leftUpperLeg"] - origins["rightUpperLeg"], X)
    shoulder_line = unit(origins["leftUpperArm"] - origins["rightUpperArm"], X)
    lower_back = origins["chest"] - origins["hips"]
    along = [hip_line, lower_back, origins["neck"] - origins["chest"], origins["head"] - origins["neck"]]
    across = [lower_back, hip_line + shoulder_line, shoulder_line, shoulder_line]
    turns = align(_stacked([X, Y, Y, Y]), _stacked([Y, X, X, X]), _stacked(along), _stacked(across))
    hips, spine, chest, neck = np.moveaxis(turns, -2, 0)
    return {
        "hips": hips,
        "spine": spine,
        **dict.fromkeys(("chest", *COLLARS), chest),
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

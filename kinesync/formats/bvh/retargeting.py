"""From a file's own rotations to ours, which are identity in a T-pose facing +Z.

A bone's world rotation is its node's, times a constant: the node's *bind*. Binds are measured on the file's
rest pose if that is a standing person. Where bones all run along one local axis and the rest pose is a heap,
they are measured on the motion itself.
"""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from ...body import quaternions
from ...body.joints import Array
from ...body.motion import Articulation
from ...body.rig import Rig
from ..proportions import ANKLE_HEIGHT
from .anatomy import FINGERS, Anatomy
from .document import Track
from .geometry import X, Y, Z, align, dot, swing, to_local, unit, unrotate
from .limbs import LIMBS, OUTWARD, flexion

Bones = Mapping[str, Track]

_SPINE = ("spine", "chest", "upperChest", "neck", "head")
_SHORTEST_BONE = 0.02
_PARENT_WEIGHT = 0.002
"""A parent's say in a limb's twist, beside the flexion's. They are equal at a bend of 7 degrees."""


def is_standing(rest: Bones) -> bool:
    """Whether a pose has its legs down and its sides apart, as T-poses and A-poses do."""
    up, left = unit(_between(rest, "hips", "neck")), unit(_between(rest, "rightUpperLeg", "leftUpperLeg"))
    agreements = [dot(unit(_between(rest, "rightUpperArm", "leftUpperArm")), left), 1 - abs(dot(up, left))]
    for (upper, lower, end), (direction, _) in LIMBS.items():
        for segment in (unit(_between(rest, upper, lower)), unit(_between(rest, lower, end))):
            if direction[0]:  # An arm may be anywhere from hanging to level.
                agreements.append(
                    np.hypot(dot(segment, up).clip(max=0), (dot(segment, left) * direction[0]).clip(0))
                )
            else:
                agreements.append(dot(segment, -up))
    return bool(np.min(agreements) > 0.7)


class Retargeting:
    """Measured once on a sample of the motion, in metres and Y up, and then applied to all of it."""

    def __init__(self, anatomy: Anatomy, sample: Bones, standing_rest: Bones | None) -> None:
        self._parents = anatomy.parents
        self._children = _children_in_line(list(anatomy.nodes))
        self._binds: dict[str, Array] = {}
        for bone in anatomy.nodes:
            self._binds[bone] = (
                self._bind_at_rest(bone, standing_rest)
                if standing_rest
                else self._bind_in_motion(bone, sample)
            )
        self.rig = self._measure_rig(sample)

    def apply(self, bones: Bones) -> Articulation:
        rig = self.rig
        world = {bone: self._world(bone, bones) for bone in rig.names}
        # Nodes that the rig leaves out also bend, so each bone is pointed at where the next one truly is.
        for bone, child in self._children.items():
            offset = rig.offsets[rig.index(child)]
            if np.linalg.norm(offset) > _SHORTEST_BONE:
                correction = swing(quaternions.rotate(world[bone], offset), _between(bones, bone, child))
                world[bone] = quaternions.multiply(correction, world[bone])
        return Articulation(rig, bones["hips"].origins, to_local(rig, np.stack(list(world.values()), axis=1)))

    def _world(self, bone: str, bones: Bones) -> Array:
        return quaternions.multiply(bones[bone].rotations, self._binds[bone])

    def _bind_at_rest(self, bone: str, rest: Bones) -> Array:
        """At rest no node is turned, so a bind is simply how its bone lies."""
        if bone == "hips":
            left, up = _between(rest, "rightUpperArm", "leftUpperArm"), _between(rest, "leftFoot", "neck")
            return align(Y, X, _nearest_axis(up[0]), _nearest_axis(left[0]))
        inherited = self._binds[self._parents[bone]]
        if bone.endswith("Foot"):  # Soles stay level, however the shins slant.
            return align(Z, X, quaternions.rotate(self._binds["hips"], Z), quaternions.rotate(inherited, X))
        for limb, (direction, _) in LIMBS.items():
            if bone in limb[:2]:
                lies = _between(rest, bone, self._children[bone])[0]
                return quaternions.multiply(swing(quaternions.rotate(inherited, direction), lies), inherited)
        return inherited

    def _bind_in_motion(self, bone: str, bones: Bones) -> Array:
        def local(vectors: Array) -> Array:
            mean: Array = unrotate(bones[bone].rotations, vectors).mean(axis=0)
            return mean

        if bone == "hips":
            left = local(_between(bones, "rightUpperLeg", "leftUpperLeg"))
            return align(X, Y, left, _nearest_axis(local(_between(bones, "hips", "neck"))))
        parent = self._world(self._parents[bone], bones)
        left, up, forward = (local(quaternions.rotate(parent, axis)) for axis in (X, Y, Z))

        if bone.endswith(("Foot", "Toes")):  # A foot is level when it is lowest.
            heights = bones[bone].origins[:, 1]
            planted = heights <= np.quantile(heights, 0.3)
            level = unrotate(bones[bone].rotations[planted], Y).mean(axis=0)
            return align(X, Y, _nearest_axis(left), level if dot(unit(level), unit(up)) > 0.7 else up)
        if bone not in self._children:
            along, lies = (X, left) if bone.startswith(tuple(OUTWARD)) else (Y, up)
            if "Thumb" in bone or bone.endswith("Eye"):
                return align(X, Y, left, up)
            return align(along, Z, _nearest_axis(lies), _nearest_axis(forward, across=_nearest_axis(lies)))

        if bone in _SPINE:  # Past the next bone, so that a spine's natural curve is not taken for a bend.
            lies = _between(bones, bone, "head" if bone == "neck" else "neck")
            return align(Y, X, unit(local(lies), up), left)
        lies = _between(bones, bone, self._children[bone])
        for limb, (direction, hinge) in LIMBS.items():
            if bone in limb[:2]:
                swung = quaternions.multiply(swing(quaternions.rotate(parent, direction), lies), parent)
                bent = flexion(*(bones[each].origins for each in limb))
                across = bent + _PARENT_WEIGHT * quaternions.rotate(swung, hinge)
                return align(direction, hinge, local(lies), local(across))
        outward = X if bone.startswith("left") else -X
        return align(outward, Z, unit(local(lies), left * outward[0]), forward)

    def _measure_rig(self, bones: Bones) -> Rig:
        names = tuple(self._binds)
        offsets = {"hips": np.zeros(3)}
        for bone, parent in self._parents.items():
            offsets[bone] = np.median(
                unrotate(self._world(parent, bones), _between(bones, parent, bone)), axis=0
            )
        leg = sum(offsets[bone][1] for bone in ("leftUpperLeg", "leftLowerLeg", "leftFoot"))
        offsets["hips"] = (ANKLE_HEIGHT - leg) * Y
        parents = (-1, *(names.index(self._parents[bone]) for bone in names[1:]))
        return Rig(names, parents, np.array([offsets[bone] for bone in names]))


def _children_in_line(bones: list[str]) -> dict[str, str]:
    """For each bone that simply leads on to another, that other."""
    lines = [list(_SPINE), *(list(limb) for limb in LIMBS)]
    for side in OUTWARD:
        lines.append([f"{side}Shoulder", f"{side}UpperArm"])
        lines += [[bone for bone in bones if bone.startswith(side + finger)] for finger in FINGERS[1:]]
    return {a: b for line in lines for a, b in pairwise(bone for bone in line if bone in bones)}


def _between(bones: Bones, start: str, end: str) -> Array:
    return bones[end].origins - bones[start].origins


def _nearest_axis(vector: Array, across: Array | None = None) -> Array:
    """Riggers line bones up with their nodes' axes, so the nearest axis is truer than an average."""
    axes = np.concatenate([np.eye(3), -np.eye(3)])
    if across is not None:
        axes = axes[axes @ across == 0]
    nearest: Array = axes[np.argmax(axes @ vector)]
    return nearest

"""From one of Motive's skeletons to a person."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from kinesync.body import JOINTS, quaternions
from kinesync.body.joints import Array
from kinesync.body.rig import JOINT_BONES

from ..bones import Rigger
from ..frames import Person
from ..room import Unit, Up, upright_points, upright_turns
from .decoder import Placed
from .descriptions import BodyDescription, SkeletonDescription
from .naming import humanoid_bones

Coordinates: TypeAlias = Literal["auto", "local", "global"]

_UNTRACKED_CONFIDENCE = 0.5
_LARGEST = 1e8
_ABSENT = Placed(0, (np.nan,) * 3, (np.nan,) * 4, False)


class SkeletonReader:
    def __init__(
        self, description: SkeletonDescription, coordinates: Coordinates, up: Up, unit: Unit
    ) -> None:
        self.description = description
        self._coordinates, self._up, self._unit = coordinates, up, unit
        generations = _generations(description.bones)
        bones = [bone for generation in generations for bone in generation]
        self._ids = [bone.id for bone in bones]
        places = {number: place for place, number in enumerate(self._ids)}
        parents = [-1, *(places[bone.parent] for bone in bones[1:])]
        self._parents = np.array(parents)
        self._generations = [np.array([places[bone.id] for bone in each]) for each in generations[1:]]
        self._lengths = np.linalg.norm(sound([bone.offset for bone in bones[1:]]).reshape(-1, 3), axis=1)
        self._humanoid = humanoid_bones([bone.name for bone in bones], parents) if bones else {}
        self._rigger = Rigger()
        self._last: Sequence[Placed] = ()
        self._flags_tracking = False

    @property
    def missing_joints(self) -> list[str]:
        return [joint for joint, bone in zip(JOINTS, JOINT_BONES, strict=True) if bone not in self._humanoid]

    def describes(self, bones: Sequence[Placed]) -> bool:
        return {bone.bone_id for bone in bones} <= {bone.id for bone in self.description.bones}

    def person(self, bones: Sequence[Placed]) -> Person | None:
        if not self._humanoid or self._is_lost(bones):
            return None
        by_id = {bone.bone_id: bone for bone in bones}
        ordered = [by_id.get(number, _ABSENT) for number in self._ids]
        origins, turns = self._in_room(ordered)
        pose = self._rigger.pose({name: (origins[at], turns[at]) for name, at in self._humanoid.items()})
        confidences = None
        if self._flags_tracking:
            tracked = [ordered[self._humanoid.get(bone, 0)].is_tracked for bone in JOINT_BONES]
            confidences = np.where(np.array(tracked, dtype=bool), 1.0, _UNTRACKED_CONFIDENCE)
        return Person(str(self.description.id), pose, self.description.name, confidences)

    def _is_lost(self, bones: Sequence[Placed]) -> bool:
        """Motive 1.10 flags no bone of a good pose as tracked, so a clear flag alone proves nothing."""
        is_tracked = any(bone.is_tracked for bone in bones)
        is_frozen, self._last = bones == self._last, bones
        self._flags_tracking |= is_tracked
        is_empty = not any(any(bone.position) for bone in bones)
        return is_empty or (self._flags_tracking and is_frozen and not is_tracked)

    def _in_room(self, bones: Sequence[Placed]) -> tuple[Array, Array]:
        origins, turns = sound([bone.position for bone in bones]), sound([bone.rotation for bone in bones])
        sizes = np.linalg.norm(turns, axis=1, keepdims=True)
        turns /= np.where(sizes > 0.5, sizes, np.nan)
        if self._coordinates == "local" or (self._coordinates == "auto" and self._looks_local(origins)):
            for children in self._generations:
                above = self._parents[children]
                origins[children] = origins[above] + quaternions.rotate(turns[above], origins[children])
                turns[children] = quaternions.multiply(turns[above], turns[children])
        if self._up != "y":
            turns = upright_turns(quaternions.multiply(turns, self._rest_turn(origins, turns)), self._up)
        return upright_points(origins, self._up, self._unit), turns

    def _looks_local(self, positions: Array) -> bool:
        """Which reading gives the bones their described proportions. Motive may have scaled the frames."""
        if_local = np.linalg.norm(positions[1:], axis=1)
        if_global = np.linalg.norm(positions[1:] - positions[self._parents[1:]], axis=1)
        return _likeness(if_local, self._lengths) >= _likeness(if_global, self._lengths)

    def _rest_turn(self, origins: Array, turns: Array) -> Array:
        """From a T-pose's axes to the bones' own, which may or may not have been turned with the room's."""
        try:
            left, right, knee = (self._humanoid[b] for b in ("leftUpperLeg", "rightUpperLeg", "leftLowerLeg"))
        except KeyError:
            return quaternions.IDENTITY
        leftward = _nearest_axis(turns[0], origins[left] - origins[right])
        upward = _nearest_axis(turns[left], origins[left] - origins[knee])
        return quaternions.from_matrix(np.column_stack([leftward, upward, np.cross(leftward, upward)]))


def sound(values: Sequence[Sequence[float]]) -> Array:
    """With NaN for whatever is infinite or absurd."""
    array = np.array(values, dtype=float)
    return np.where(np.abs(array) < _LARGEST, array, np.nan)


def _generations(bones: Sequence[BodyDescription]) -> list[list[BodyDescription]]:
    """The root, its children, theirs and so on. Bones that do not descend from it are left out."""
    by_id = {bone.id: bone for bone in bones}
    children = defaultdict(list)
    for bone in by_id.values():
        children[bone.parent].append(bone)
    generations, generation = [], [bone for bone in by_id.values() if bone.parent not in by_id][:1]
    while generation:
        generations.append(generation)
        generation = [child for bone in generation for child in children[bone.id]]
    return generations


def _likeness(lengths: Array, described: Array) -> float:
    """The cosine between the two, but for a factor that depends on `described` alone."""
    lengths = np.nan_to_num(lengths)
    return float(np.nansum(lengths * described) / (np.linalg.norm(lengths) or 1.0))


def _nearest_axis(turn: Array, direction: Array) -> Array:
    """Which of a bone's own axes, or their opposites, points most nearly this way."""
    own = quaternions.rotate(quaternions.inverse(turn), direction)
    axis: Array = np.sign(own) * np.eye(3)[np.abs(own).argmax()]
    return axis

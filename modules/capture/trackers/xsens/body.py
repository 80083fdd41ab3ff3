"""Between MVN's 23 segments and our bones."""

import math

import numpy as np

from kinesync.body import quaternions
from kinesync.body.joints import Array

from ..bones import Bones
from ..room import METRES, Unit, Up

_ARM = ("Shoulder", "UpperArm", "LowerArm", "Hand")
_LEG = ("UpperLeg", "LowerLeg", "Foot", "Toes")
_SEGMENT_BONES = (
    *("hips", "spine", "L3", "chest", "upperChest", "neck", "head"),
    *(side + bone for limb in (_ARM, _LEG) for side in ("right", "left") for bone in limb),
)
"""In the order of the segments' ids. VRM's spine has no bone for L3."""
_PELVIS, _HEAD, _LEFT_HIP, _RIGHT_HIP = map(
    _SEGMENT_BONES.index, ("hips", "head", "leftUpperLeg", "rightUpperLeg")
)

_COLUMNS: dict[Up, list[int]] = {"z": [1, 2, 0, 5, 6, 4, 3], "y": [0, 1, 2, 4, 5, 6, 3]}
"""Where MVN keeps our x, y, z and our quaternion. This is how MVN itself turns Z up into Y up."""
_UP = np.array([0.0, 1.0, 0.0])
_BACK = 0.6
"""Metres from an adult's pelvis to their head."""
_SQUARE = math.cos(math.radians(30))


def to_bones(segments: Array, up: Up, unit: Unit | None) -> tuple[Bones, bool]:
    """The bones of finite segments (23, 7), and whether their rotations can be trusted."""
    origins, turns = np.hsplit(segments[:, _COLUMNS[up]], [3])
    origins = origins * METRES[unit or _likeliest_unit(origins)]
    if (rest := _rest_turn(origins, turns)) is not None:
        turns = quaternions.multiply(turns, rest)
    return dict(zip(_SEGMENT_BONES, zip(origins, turns, strict=True), strict=True)), rest is not None


def to_segments(bones: Bones, up: Up) -> Array:
    """(23, 7), in metres."""
    bones = {**bones, "L3": ((bones["spine"][0] + bones["chest"][0]) / 2, bones["spine"][1])}
    return np.array([np.concatenate(bones[name]) for name in _SEGMENT_BONES])[:, np.argsort(_COLUMNS[up])]


def _likeliest_unit(origins: Array) -> Unit:
    """The specification says centimetres, but Xsens's own example reads metres."""
    back = math.dist(origins[_PELVIS], origins[_HEAD]) or _BACK
    return min(METRES, key=lambda unit: abs(math.log(back * METRES[unit] / _BACK)))


def _rest_turn(origins: Array, turns: Array) -> Array | None:
    """From our T-pose to MVN's, whose heading the line of the hips gives away. None if that is askew."""
    if abs(math.hypot(*turns[_PELVIS]) - 1) > 0.1:
        return None
    across = origins[_LEFT_HIP] - origins[_RIGHT_HIP]
    x, y, z = quaternions.rotate(quaternions.inverse(turns[_PELVIS]), across)
    if max(abs(x), abs(z)) <= _SQUARE * math.hypot(x, y, z):
        return None
    quarters = round(math.atan2(-z, x) / (math.pi / 2))
    return quaternions.about(_UP, quarters * math.pi / 2)

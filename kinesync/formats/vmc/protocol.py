"""VMC's addresses, bone names and axes, which are Unity's: left-handed, with a body's left at -X."""

import os
from collections.abc import Iterator, Mapping
from typing import TypeAlias

import numpy as np

from ... import osc
from ...body import quaternions
from ...body.humanoid import PARENTS, parent_among
from ...body.joints import Array

PORT = 39539

ROOT = "/VMC/Ext/Root/Pos"
BONE = "/VMC/Ext/Bone/Pos"
WEIGHT = "/VMC/Ext/Blend/Val"
APPLY = "/VMC/Ext/Blend/Apply"
STATUS = "/VMC/Ext/OK"
TIME = "/VMC/Ext/T"
SENDER = "/Kinesync/Sender"
"""Ours, not VMC's: a module's name and process id, by which a run knows its own output."""

Bones: TypeAlias = Mapping[str, tuple[Array, Array]]
"""By VRM 1.0 name: a position and a rotation."""

_MIRROR: Array = np.array([-1.0, 1.0, 1.0, 1.0, -1.0, -1.0, 1.0])
_AT_THE_ORIGIN = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0)
_LOADED_CALIBRATED_AND_TRACKING = (1, 3, 0, 1)


def _unity_name(bone: str) -> str:
    bone = bone.replace("ThumbProximal", "ThumbIntermediate").replace("ThumbMetacarpal", "ThumbProximal")
    return bone[0].upper() + bone[1:]


UNITY_NAMES = {bone: _unity_name(bone) for bone in PARENTS}


def other_handed(transforms: Array) -> Array:
    """Positions and rotations (..., 7), from our axes to Unity's or back."""
    return transforms * _MIRROR


def datagrams(bones: Bones, weights: Mapping[str, float], seconds: float, module: str = "") -> list[bytes]:
    """One frame, in bundles that no network need split. The bones are in the room, and include the hips."""
    messages: list[osc.OscMessage] = [(ROOT, ("root", *_AT_THE_ORIGIN)), *_bone_messages(bones)]
    if weights:
        messages += [*((WEIGHT, (name, float(weight))) for name, weight in weights.items()), (APPLY, ())]
    messages += [(STATUS, _LOADED_CALIBRATED_AND_TRACKING), (TIME, (float(seconds),))]
    return osc.pack(messages, label=(SENDER, (module, os.getpid())) if module else None)


def _bone_messages(bones: Bones) -> Iterator[osc.OscMessage]:
    names = [name for name in PARENTS if name in bones]
    origins, turns = (np.array([bones[name][part] for name in names]) for part in (0, 1))
    above = [names.index(parent_among(name, bones)) for name in names[1:]]
    undo = quaternions.inverse(turns[above])
    origins[1:] = quaternions.rotate(undo, origins[1:] - origins[above])
    turns[1:] = quaternions.multiply(undo, turns[1:])
    for name, transform in zip(names, other_handed(np.hstack([origins, turns])).tolist(), strict=True):
        yield BONE, (UNITY_NAMES[name], *transform)

"""The body model and the time spans that the features are defined on."""

from collections.abc import Iterable

import numpy as np

from kinesync.body import JOINTS
from kinesync.body.joints import Array

RATE = 30
"""Frames a second, after resampling."""
FIT = 9
"""Frames in the cubic fit that gives position and its derivatives."""
WINDOW = RATE
TEMPO_WINDOW = 4 * RATE
TEMPO_STRIDE = 6
"""Frames for which a tempo stands. Over so long a window it changes slowly, and it is costly."""

SIDES = ("left", "right")
AXES = ("left", "up", "forward")
PAIRED = ("elbow", "hand", "knee", "foot")
FREE_JOINTS = ("head", *(f"{side}_{joint}" for joint in PAIRED for side in SIDES))
HIPS = ("left_hip", "right_hip")
PARTS = {
    **{f"{side}_arm": (f"{side}_shoulder", f"{side}_elbow", f"{side}_hand") for side in SIDES},
    **{f"{side}_leg": (f"{side}_hip", f"{side}_knee", f"{side}_foot") for side in SIDES},
    "body": JOINTS,
}
DISTANCES = {
    "hands": ("left_hand", "right_hand"),
    "feet": ("left_foot", "right_foot"),
    **{f"{side}_hand_head": (f"{side}_hand", "head") for side in SIDES},
    **{f"{side}_hand_hip": (f"{side}_hand", f"{side}_hip") for side in SIDES},
    "left_hand_opposite_knee": ("left_hand", "right_knee"),
    "right_hand_opposite_knee": ("right_hand", "left_knee"),
}

_MASS_SHARES = {
    "head": 0.07,
    "neck": 0.08,
    "torso": 0.236,
    "shoulder": 0.045,
    "elbow": 0.022,
    "hand": 0.014,
    "hip": 0.105,
    "knee": 0.075,
    "foot": 0.046,
}
MASS = np.array([_MASS_SHARES[joint.rpartition("_")[2]] for joint in JOINTS])


def point(*joints: str) -> Array:
    """Weights (15,) that pick one joint, or the middle of several. Their differences are vectors."""
    return np.array([(joint in joints) / len(joints) for joint in JOINTS])


PELVIS = point(*HIPS)
TRUNK = point("neck") - PELVIS
HIP_LINE = point("left_hip") - point("right_hip")
FROM_PELVIS = {joint: point(joint) - PELVIS for joint in FREE_JOINTS}


def components(vectors: Iterable[Array], axes: Iterable[str] = AXES) -> Array:
    """Weights (45, vectors * axes) that read these vectors, along these axes, from a flattened pose."""
    return np.kron(np.array(list(vectors)).T, np.eye(3)[:, [AXES.index(axis) for axis in axes]])


def lengths(vectors: Array) -> Array:
    squared: Array = np.vecdot(vectors, vectors)
    return np.sqrt(squared)

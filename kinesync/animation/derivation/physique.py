"""Anybody's poses, with the agent's proportions."""

import numpy as np

from ...body import Joint
from ...body.joints import Array
from ..footwork import Footwork
from ..kinematics import solve
from ..posture import STANDING
from .series import length

SHOULDERS = [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER]
HIPS = [Joint.LEFT_HIP, Joint.RIGHT_HIP]
ANKLES = [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]

STAND = np.array(solve(STANDING.tolist(), Footwork()).joints[: len(Joint)])
"""The agent's joints when it stands at ease."""

_LIMBS = [(start + step, start + step + 1) for start in (*SHOULDERS, *HIPS) for step in (0, 1)]
_LEG_BONES = slice(4, 8)


def _bones(poses: Array) -> Array:
    """(..., 15, 3): the limbs' bones, the trunk's, and last the middle of the hips."""
    head, neck, torso = (poses[..., joint, :] for joint in (Joint.HEAD, Joint.NECK, Joint.TORSO))
    pelvis, girdle = poses[..., HIPS, :].mean(axis=-2), poses[..., SHOULDERS, :].mean(axis=-2)
    pairs = (*_LIMBS, HIPS[::-1], SHOULDERS[::-1])
    spans = [poses[..., end, :] - poses[..., start, :] for start, end in pairs]
    return np.stack([*spans, torso - pelvis, neck - torso, girdle - torso, head - neck, pelvis], axis=-2)


_TO_JOINTS = np.linalg.inv(_bones(np.eye(len(Joint))))
_STANDING_BONES = _bones(STAND)[:-1]
_LENGTHS = length(_STANDING_BONES)
_SHORTEST = 0.05
"""The share of its due length below which a bone has no direction."""


def on_agent(poses: Array) -> Array:
    """Each bone keeps its direction and takes the agent's length. An unseen one is as when standing."""
    bones = _bones(poses)
    lengths = length(bones[:, :-1])
    scale = _scale(np.median(lengths, axis=0))
    seen = lengths * scale > _SHORTEST * _LENGTHS
    stretch = _LENGTHS / np.where(seen, lengths, 1.0)
    bones[:, :-1] = np.where(seen[..., None], bones[:, :-1] * stretch[..., None], _STANDING_BONES)
    bones[:, -1] = np.nan_to_num(bones[:, -1] * scale)
    joints: Array = _TO_JOINTS @ bones
    return joints


def _scale(lengths: Array) -> float:
    """The agent's size over the person's, going by the legs if they were seen."""
    for bones in (_LEG_BONES, slice(None)):
        if (seen := lengths[bones] > 1e-6).any():
            return float(_LENGTHS[bones][seen].sum() / lengths[bones][seen].sum())
    return 1.0

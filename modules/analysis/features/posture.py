"""Features of a single frame: posture, angles, distances and direction."""

import numpy as np

from kinesync.body.joints import Array

from .anatomy import DISTANCES, FREE_JOINTS, MASS, PELVIS, SIDES, TRUNK, lengths, point
from .frames import Frames

FROM_PELVIS = np.array([point(joint) - PELVIS for joint in FREE_JOINTS])
_TINY = 1e-9


def _segments(start: str, end: str) -> list[Array]:
    return [point(f"{side}_{end}") - point(f"{side}_{start}") for side in SIDES]


_UPPER_ARMS, _THIGHS = _segments("shoulder", "elbow"), _segments("hip", "knee")
_ANGLE_ARMS = np.array(
    [
        *(*_UPPER_ARMS, *_THIGHS, *_UPPER_ARMS, *_THIGHS),
        *(*_segments("elbow", "hand"), *_segments("knee", "foot"), *[-TRUNK] * 4),
        *(TRUNK, point("head") - point("neck"), point("left_shoulder") - point("right_shoulder")),
    ]
)
_SPANS = np.array([point(start) - point(end) for start, end in DISTANCES.values()])
_HIP_LINE = point("left_hip") - point("right_hip")


def angles(frames: Frames) -> list[Array]:
    vectors = _ANGLE_ARMS @ frames.position
    units = vectors / (lengths(vectors)[..., None] + _TINY)
    limbs = np.arccos(np.vecdot(units[:, :8], units[:, 8:16]))

    trunk_and_head = units[:, 16:18]
    pitch = np.arctan2(trunk_and_head[..., 2], trunk_and_head[..., 1])
    roll = np.arcsin(trunk_and_head[..., 0])
    head_pitch = (pitch[:, 1:] - pitch[:, :1] + np.pi) % (2 * np.pi) - np.pi

    # The turn about the trunk that takes the body's left axis to the shoulder line.
    trunk, shoulders = units[:, 16], units[:, 18]
    sine = trunk[:, 2] * shoulders[:, 1] - trunk[:, 1] * shoulders[:, 2]
    cosine = shoulders[:, 0] - trunk[:, 0] * np.vecdot(trunk, shoulders)
    twist = np.arctan2(sine, cosine)[:, None]
    return [limbs, pitch[:, :1], roll[:, :1], twist, head_pitch, roll[:, 1:] - roll[:, :1]]


def distances(frames: Frames) -> Array:
    return lengths(_SPANS @ frames.position)


def travel(frames: Frames) -> list[Array]:
    """The velocity of the centre of mass, and the rate of turning to the left."""
    width, swing = (_HIP_LINE @ frames.position)[:, :1], (_HIP_LINE @ frames.velocity)[:, 2:]
    return [MASS @ frames.velocity, -swing / np.maximum(width, 0.01)]

"""Features of a single frame: posture, angles, distances and direction."""

import math

import numpy as np

from kinesync.body.joints import Array

from .anatomy import DISTANCES, FROM_PELVIS, HIP_LINE, MASS, SIDES, TRUNK, components, lengths, point
from .frames import Frames

_TINY = 1e-9


def _segments(start: str, end: str) -> list[Array]:
    return [point(f"{side}_{end}") - point(f"{side}_{start}") for side in SIDES]


_FREE = components(FROM_PELVIS.values())
_UPPER_ARMS, _THIGHS = _segments("shoulder", "elbow"), _segments("hip", "knee")
_VECTORS = np.array(
    [
        *(*_UPPER_ARMS, *_THIGHS, *_UPPER_ARMS, *_THIGHS),
        *(*_segments("elbow", "hand"), *_segments("knee", "foot"), *[-TRUNK] * 4),
        *(TRUNK, point("head") - point("neck"), point("left_shoulder") - point("right_shoulder")),
        *(point(start) - point(end) for start, end in DISTANCES.values()),
    ]
)
_FIRST_ARMS, _SECOND_ARMS, _UPPER_BODY, _SPANS = slice(8), slice(8, 16), slice(16, 19), slice(19, None)
_TRAVEL = np.hstack((components([*FROM_PELVIS.values(), MASS]), components([-HIP_LINE], ["forward"])))
_HIP_WIDTH = components([HIP_LINE], ["left"])[:, 0]


def free_joints(frames: Frames) -> Array:
    """(frames, 27), from the pelvis."""
    free: Array = frames.position.dot(_FREE)
    return free


def angles_and_distances(frames: Frames) -> list[Array]:
    vectors = _VECTORS @ frames.position.reshape(len(frames.position), -1, 3)
    sizes = lengths(vectors)
    units = vectors / (sizes + _TINY)[..., None]
    limbs = np.arccos(np.vecdot(units[:, _FIRST_ARMS], units[:, _SECOND_ARMS]))
    upper_body = np.array([_upper_body_angles(*frame) for frame in units[:, _UPPER_BODY].tolist()])
    return [limbs, upper_body, sizes[:, _SPANS]]


def _upper_body_angles(trunk: list[float], head: list[float], shoulders: list[float]) -> tuple[float, ...]:
    """From unit vectors: the trunk's pitch, roll and twist, then the head's pitch and roll against it."""
    left, up, forward = trunk
    pitch, roll = math.atan2(forward, up), math.asin(left)
    head_pitch = (math.atan2(head[2], head[1]) - pitch + math.pi) % math.tau - math.pi
    # The turn about the trunk that takes the body's left axis to the shoulder line.
    along = left * shoulders[0] + up * shoulders[1] + forward * shoulders[2]
    twist = math.atan2(forward * shoulders[1] - up * shoulders[2], shoulders[0] - left * along)
    return pitch, roll, twist, head_pitch, math.asin(head[0]) - roll


def direction(frames: Frames) -> Array:
    """The velocities of the free joints and the centre of mass, and the rate of turning to the left."""
    travel: Array = frames.velocity.dot(_TRAVEL)
    travel[:, -1] /= np.maximum(frames.position.dot(_HIP_WIDTH), 0.01)
    return travel

"""From one pose to a frame of channels.

Whatever places a joint is measured from positions, so a tracker without rotations gives the same body.
Rotations add what 15 joints cannot show. An unseen joint is NaN, which spreads to all that depends on it.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from math import atan2, hypot, inf, isfinite, isnan, nan, radians, remainder, tau
from typing import TypeAlias

import numpy as np

from kinesync.animation.spatial import (
    ORIGIN,
    Quaternion,
    Vector,
    about_x,
    about_y,
    from_rotation_vector,
    inverse,
    multiply,
    place,
)
from kinesync.body import Motion
from kinesync.body.joints import Array
from kinesync.messages import Gaze, Skeleton

from .channels import COLUMNS, SIDES

Rotations: TypeAlias = Mapping[str, Quaternion]

_UNSEEN: Vector = (nan, nan, nan)
_SPINE, _NECK = ("spine", "chest", "upperChest"), ("neck", "head")
_BONES = {*_SPINE, *_NECK, *(side + bone for side in SIDES for bone in ("Shoulder", "LowerArm", "Hand"))}
_GUESSED = 0.2
"""A joint of less confidence is made up, as a headset wearer's legs are."""
_FURTHEST_HEAD_TURN = radians(100)
"""Optical capture sometimes puts a head on backwards."""
_GAZE_LASTS = 0.3


class Eyes:
    """The eye channels, from one person's `Gaze`. They keep their values through a blink."""

    def __init__(self) -> None:
        self._angles, self._time = (nan, nan), -inf

    def see(self, gaze: Gaze) -> None:
        left, up, forward = gaze.gaze.x, gaze.gaze.y, gaze.gaze.z
        if gaze.valid and gaze.basis != Gaze.BASIS_HEAD and forward > 0:
            self._angles = atan2(left, forward), atan2(up, hypot(left, forward))
            self._time = gaze.envelope.time

    def at(self, time: float) -> tuple[float, float]:
        return self._angles if time - self._time < _GAZE_LASTS else (nan, nan)


def sight(
    joints: Sequence[Vector], rotations: Rotations, eyes: tuple[float, float] = (nan, nan)
) -> list[float]:
    """A value for each of `COLUMNS`."""
    head, neck, _, *limbs = joints
    arms, legs = (limbs[0:3], limbs[3:6]), (limbs[6:9], limbs[9:12])
    shoulder_line, hip_line = between(arms[1][0], arms[0][0]), between(legs[1][0], legs[0][0])
    hips = _middle(legs[0][0], legs[1][0])
    top = _middle(arms[0][0], arms[1][0]) if isnan(neck[0]) else neck

    across = shoulder_line if isnan(hip_line[0]) else hip_line
    heading = atan2(-across[2], across[0])
    facing = about_y(heading)
    pitch, roll = _swing_from_y(_within(facing, between(hips, top)))
    pelvis = facing if isnan(pitch) else multiply(facing, from_rotation_vector(pitch, 0.0, roll))

    # The pelvis points along the chord of the spine, which takes up half of its bend.
    bend = _twist(_chain(rotations, _SPINE), 0) / 2
    thorax_angles = bend, *_swing_from_x(_within(pelvis, shoulder_line), 1.0)
    thorax = multiply(pelvis, along_x(0.0 if isnan(bend) else bend, *thorax_angles[1:]))

    head_angles = _head(_within(thorax, between(neck, head)), _chain(rotations, _NECK))
    left, right = (_arm(side, neck, arm, thorax, rotations) for side, arm in zip(SIDES, arms, strict=True))
    frame = [pitch, heading, roll, *thorax_angles, *head_angles]
    for left_part, right_part in zip(left, right, strict=True):
        frame += left_part + right_part
    frame += (*eyes, *hips, _unit(hip_line)[1])
    for hip, knee, foot in legs:
        frame += _unit(_within(facing, between(hip, knee))) + _unit(_within(facing, between(knee, foot)))
    return frame


def sight_skeleton(skeleton: Skeleton, eyes: tuple[float, float] = (nan, nan)) -> list[float]:
    return sight(trusted_joints(skeleton), _rotations(skeleton.bones[:], skeleton.rotations[:]), eyes)


def sight_motion(motion: Motion) -> Array:
    """(frames, columns)."""
    frames = np.empty((len(motion), len(COLUMNS)))
    turned = motion.articulation
    for index, pose in enumerate(motion.positions):
        rotations = _rotations(turned.rig.names, turned.rotations[index].ravel().tolist()) if turned else {}
        frames[index] = sight(pose.tolist(), rotations)
    return frames


def trusted_joints(skeleton: Skeleton) -> list[Vector]:
    numbers = skeleton.positions[:]
    joints = zip(numbers[0::3], numbers[1::3], numbers[2::3], skeleton.confidences[:], strict=True)
    return [(x, y, z) if trust >= _GUESSED and isfinite(x + y + z) else _UNSEEN for x, y, z, trust in joints]


def along_x(pitch: float, yaw: float, roll: float) -> Quaternion:
    """The rotation of a part that lies along X."""
    return multiply(from_rotation_vector(0.0, yaw, roll), about_x(pitch))


def along_y(pitch: float, yaw: float, roll: float) -> Quaternion:
    return multiply(from_rotation_vector(pitch, 0.0, roll), about_y(yaw))


def _head(direction: Vector, turn: Quaternion | None) -> Vector:
    yaw = _twist(turn, 1)
    if turn and abs(yaw) < _FURTHEST_HEAD_TURN:
        direction = place(ORIGIN, turn, (0.0, 1.0, 0.0))
    else:
        yaw = nan
    pitch, roll = _swing_from_y(direction)
    return pitch, yaw, roll


def _arm(
    side: str, neck: Vector, joints: Sequence[Vector], thorax: Quaternion, rotations: Rotations
) -> tuple[Vector, Vector, Vector, Vector]:
    """The angles of clavicle, upper arm, forearm and hand. The elbow is a hinge, so it gives the twist."""
    (shoulder, elbow, wrist), outward = joints, SIDES[side]
    clavicle = _swing_from_x(_within(thorax, between(neck, shoulder)), outward)
    yaw, roll = _swing_from_x(_within(thorax, between(shoulder, elbow)), outward)
    x, y, z = _within(multiply(thorax, from_rotation_vector(0.0, yaw, roll)), between(elbow, wrist))
    flexion = atan2(hypot(y, z), outward * x)
    hand = _UNSEEN
    if (turn := rotations.get(f"{side}Hand")) and not isnan(x):
        hand = _twist(turn, 0), *_swing_from_x(place(ORIGIN, turn, (1.0, 0.0, 0.0)), 1.0)
    return (
        (_twist(rotations.get(f"{side}Shoulder"), 0), *clavicle),
        (atan2(-y, z), yaw, roll),
        (nan if isnan(x) else _twist(rotations.get(f"{side}LowerArm"), 0), -outward * flexion, nan),
        hand,
    )


def _swing_from_x(direction: Vector, outward: float) -> tuple[float, float]:
    """The yaw and roll that take a part from `outward` along X to this direction."""
    x, y, z = direction
    scale = outward * atan2(aside, outward * x) / aside if (aside := hypot(y, z)) else 0.0
    return -z * scale, y * scale


def _swing_from_y(direction: Vector) -> tuple[float, float]:
    """The pitch and roll that take a part from upright to this direction."""
    x, y, z = direction
    scale = atan2(aside, y) / aside if (aside := hypot(x, z)) else 0.0
    return z * scale, -x * scale


def _twist(turn: Quaternion | None, axis: int) -> float:
    return remainder(2 * atan2(turn[axis], turn[3]), tau) if turn else nan


def _rotations(bones: Sequence[str], numbers: list[float]) -> Rotations:
    rotations = {}
    for index, bone in enumerate(bones):
        if bone in _BONES:
            x, y, z, w = numbers[4 * index : 4 * index + 4]
            if 0.9 < hypot(x, y, z, w) < 1.1:
                rotations[bone] = x, y, z, w
    return rotations


def _chain(rotations: Rotations, bones: Sequence[str]) -> Quaternion | None:
    given = [rotations[bone] for bone in bones if bone in rotations]
    return reduce(multiply, given) if given else None


def _within(frame: Quaternion, direction: Vector) -> Vector:
    return place(ORIGIN, inverse(frame), direction)


def between(a: Vector, b: Vector) -> Vector:
    return b[0] - a[0], b[1] - a[1], b[2] - a[2]


def _middle(a: Vector, b: Vector) -> Vector:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2


def _unit(v: Vector) -> Vector:
    size = hypot(*v) or nan
    return v[0] / size, v[1] / size, v[2] / size

"""What a posture must change to put a joint at a point, or to turn a bone.

Points are in the body's own frame. Each answer stays within what a person can do without falling.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial, reduce
from math import asin, atan2, hypot, radians, sqrt
from typing import TypeAlias

from . import measures
from .balance import balanced
from .easing import at_most, clamp, ramp, within
from .footwork import Footwork
from .ik import arm_angles, solve_arm
from .kinematics import chest_frame, hips_frame, on_side
from .posture import ARMS, CHANNELS, CHEST, FEET, HIPS, NECK, OUTWARD
from .spatial import (
    IDENTITY,
    ORIGIN,
    Quaternion,
    Vector,
    arc,
    from_angles,
    mirrored,
    multiply,
    place,
    seen_from,
    to_angles,
)

Changes: TypeAlias = dict[int, float]
"""New values for some of a posture's channels."""
Solver: TypeAlias = Callable[[Vector, list[float], Footwork], Changes]

_LEFT, _DOWN, _FORWARD, _JUMP, _LEAN = range(HIPS.start, HIPS.start + 5)
_FURTHEST_SWAY = 0.2
_DEEPEST_CROUCH, _HIGHEST_JUMP = 0.52, 0.6
_COUNTERWEIGHT = 0.2
"""How far the hips go one way for each metre that the head goes the other."""
FURTHEST_BEND = radians(50)
_FURTHEST_WRIST = radians(75)


def _torso(point: Vector, posture: list[float], footwork: Footwork) -> Changes:
    pelvis, (left, right) = from_angles(*posture[_LEAN : _LEAN + 3]), footwork.feet
    x, y, z = place(ORIGIN, pelvis, measures.HIPS_TO_CHEST)
    hips = balanced((point[0] - x, point[1] - y, point[2] - z), pelvis, left.ankle(), right.ankle())
    return _hips_at(hips, posture, footwork) | {_LEFT: hips[0], _FORWARD: hips[2]}


def _head(point: Vector, posture: list[float], footwork: Footwork) -> Changes:
    hips = from_angles(*posture[_LEAN : _LEAN + 3])
    chest = multiply(hips, from_angles(*posture[CHEST]))
    neck = place(place(ORIGIN, hips, measures.HIPS_TO_CHEST), chest, measures.CHEST_TO_NECK)
    trunk = place(neck, multiply(chest, from_angles(*posture[NECK])), measures.NECK_TO_HEAD)

    length = hypot(*trunk)
    x, z = point[0] - posture[_LEFT], point[2] - posture[_FORWARD]
    apart = hypot(x, z)
    share = at_most(apart * (1 + _COUNTERWEIGHT), 0.8 * length, 0.03) / apart if apart else 0.0
    x, z = x * share, z * share
    y = sqrt(length**2 - x * x - z * z)
    back = _COUNTERWEIGHT / (1 + _COUNTERWEIGHT)
    root = posture[_LEFT] - back * x, point[1] - y, posture[_FORWARD] - back * z
    turns = to_angles(multiply(arc(trunk, (x, y, z)), hips))
    return _hips_at(root, posture, footwork) | dict(enumerate(turns, _LEAN))


def _hips_at(point: Vector, posture: list[float], footwork: Footwork) -> Changes:
    x, y, z = point
    left, right = footwork.feet
    mid_x, mid_z = (left.x + right.x) / 2, (left.z + right.z) / 2
    return {
        _LEFT: mid_x + within(x - mid_x, _FURTHEST_SWAY, 0.03),
        _DOWN: 0.25 + within(measures.HIPS_HEIGHT - y - 0.25, 0.27, 0.02),
        _FORWARD: mid_z + within(z - mid_z, _FURTHEST_SWAY, 0.03),
        _JUMP: 0.0,
    }


def _hips(point: Vector, posture: list[float], footwork: Footwork) -> Changes:
    """Only the height counts, so that a body can crouch or jump wherever its feet are taking it."""
    rise = clamp(point[1] - measures.HIPS_HEIGHT, -_DEEPEST_CROUCH, _HIGHEST_JUMP)
    return {_DOWN: max(-rise, 0.0), _JUMP: max(rise, 0.0)}


def _foot(side: int, point: Vector, posture: list[float], footwork: Footwork) -> Changes:
    x, y, z = on_side(point, OUTWARD[side])
    out, forward = 0.23 + within(x - measures.STANCE - 0.23, 0.3, 0.02), within(z, 0.55, 0.03)
    up = clamp(at_most(y - measures.ANKLE_HEIGHT, 0.55, 0.03), 0.0, 1.0)
    # The weight goes between the feet, or over the other one as this one rises.
    lifted = ramp(up, 0.02, 0.15)
    return dict(enumerate((out, forward, up, 0.0, 0.0), FEET[side].start)) | {
        _LEFT: posture[_LEFT] + OUTWARD[side] * (out / 2 * (1 - lifted) - 0.09 * lifted),
        _FORWARD: posture[_FORWARD] + forward / 2 * (1 - lifted),
    }


def _leg(side: int, from_hips: Vector, posture: list[float], footwork: Footwork) -> Changes:
    root = 0.0, measures.HIPS_HEIGHT - posture[_DOWN], 0.0
    return _foot(side, place(root, from_angles(*posture[_LEAN : _LEAN + 3]), from_hips), posture, footwork)


def _hand(side: int, point: Vector, posture: list[float], footwork: Footwork) -> Changes:
    chest = chest_frame(hips_frame(posture, footwork), from_angles(*posture[CHEST]))
    x, y, z = on_side(seen_from(*chest, point), OUTWARD[side])
    shoulder = measures.CHEST_TO_SHOULDER
    upper, elbow = solve_arm((x - shoulder[0], y - shoulder[1], z - shoulder[2]))
    return dict(enumerate((*arm_angles(upper), elbow), ARMS[side].start))


def _set(channels: tuple[int, ...], values: Vector, posture: list[float], footwork: Footwork) -> Changes:
    return dict(zip(channels, values, strict=False))


def _setter(part: str, *names: str) -> Solver:
    return partial(_set, tuple(CHANNELS.index(f"{part}.{name}") for name in names))


JOINT_SOLVERS: dict[str, Solver] = {
    "left_foot": partial(_foot, 0),
    "right_foot": partial(_foot, 1),
    "torso": _torso,
    "head": _head,
    "left_hand": partial(_hand, 0),
    "right_hand": partial(_hand, 1),
    "hips": _hips,
}
KEY_JOINTS = tuple(JOINT_SOLVERS)
"""The joints that can be sent to a point."""
BONE_SOLVERS: dict[str, Solver] = {
    **{f"{part} bone": _setter(part, "lean", "tilt", "turn") for part in ("hips", "chest", "neck", "head")},
    "leftUpperLeg": partial(_leg, 0),
    "rightUpperLeg": partial(_leg, 1),
    **{f"{side}UpperArm": _setter(f"{side}_arm", "out", "forward", "twist") for side in ("left", "right")},
    **{f"{side}LowerArm": _setter(f"{side}_arm", "elbow", "palm") for side in ("left", "right")},
    **{f"{side}Hand": _setter(f"{side}_arm", "wrist", "wave") for side in ("left", "right")},
}


def bone_aims(rotations: Mapping[str, Quaternion]) -> Iterator[tuple[str, Vector]]:
    """What each of `BONE_SOLVERS` is to aim at. A bone that never turns hands its rotation to the next."""

    def chain(*bones: str) -> Quaternion | None:
        given = [rotations[bone] for bone in bones if bone in rotations]
        return reduce(multiply, given) if given else None

    for part in ("hips", "chest", "neck", "head"):
        if q := chain("spine", "chest", "upperChest") if part == "chest" else chain(part):
            lean, tilt, turn = (within(angle, FURTHEST_BEND, 0.05) for angle in to_angles(q))
            yield f"{part} bone", (lean, tilt, turn)
    for side, outward in zip(("left", "right"), OUTWARD, strict=True):
        as_left = mirrored if outward < 0 else lambda q: q
        if q := chain(f"{side}Shoulder", f"{side}UpperArm"):
            yield f"{side}UpperArm", arm_angles(as_left(q))
        if q := chain(f"{side}LowerArm"):
            x, _, z = place(ORIGIN, as_left(q), (1.0, 0.0, 0.0))
            elbow = atan2(abs(z), x)
            roll = multiply(from_angles(0.0, 0.0, elbow), as_left(q))
            yield (
                f"{side}LowerArm",
                (elbow, -2 * asin(clamp(roll[0] if roll[3] > 0 else -roll[0], -1, 1)), 0.0),
            )
        if q := chain(f"{side}Hand"):
            _, tilt, turn = (within(angle, _FURTHEST_WRIST, 0.05) for angle in to_angles(as_left(q)))
            yield f"{side}Hand", (-tilt, -turn, 0.0)
        if q := chain(f"{side}UpperLeg", f"{side}LowerLeg"):
            thigh = rotations.get(f"{side}UpperLeg", IDENTITY)
            knee = place(on_side(measures.HIPS_TO_LEG, outward), thigh, (0.0, -measures.THIGH, 0.0))
            yield f"{side}UpperLeg", place(knee, q, (0.0, -measures.SHIN, 0.0))

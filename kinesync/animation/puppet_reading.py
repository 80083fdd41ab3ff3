"""Reads posture channels from one skeleton after another.

Only the directions of bones count, so the person's size does not. Unlike `derivation.retargeting`, which
has a whole take before it, this knows only the past.
"""

from math import acos, asin, atan2, cos, dist, hypot, radians, remainder, sin, tau
from typing import TypeAlias

from ..body import Joint
from ..vision.filters import share
from .easing import clamp, within
from .kinematics import on_side
from .posture import ARMS, CHEST, HIPS, NECK, OUTWARD
from .puppet_legs import Legs
from .reaching import FURTHEST_BEND, Changes
from .spatial import (
    ORIGIN,
    Quaternion,
    Vector,
    about_y,
    from_angles,
    from_rotation_vector,
    multiply,
    seen_from,
)

Joints: TypeAlias = dict[int, Vector]
"""Those that are seen."""

PELVIS = slice(HIPS.start + 4, HIPS.stop)
"""The lean, tilt and turn of the hips."""

_HEADING_TIME = 0.7
"""Seconds in which the way that the person faces becomes straight ahead."""
_FURTHEST_TURN = radians(30)
_FURTHEST_LEAN = radians(95)
_FURTHEST_NOD = radians(35)
_HIGHEST_ARM = radians(168)
_EASY_TWIST, _TWIST_PER_OUT = radians(-15), 0.55
_HABIT = 0.15
"""The sine of the bend below which an arm's twist comes from habit more than from what is seen."""
_BEARING_TIME = 0.3
_SHORTEST = 1e-3
"""Metres. A shorter bone has no direction."""


class Reader:
    def __init__(self) -> None:
        self._heading: float | None = None
        self._arms = _Arm(0), _Arm(1)
        self._legs = Legs()

    def read(self, joints: Joints, elapsed: float) -> Changes:
        """The channels that these joints tell, `elapsed` seconds after the last."""
        shoulders = _bone(joints, Joint.RIGHT_SHOULDER, Joint.LEFT_SHOULDER)
        if not shoulders:
            return {}
        hips = _bone(joints, Joint.RIGHT_HIP, Joint.LEFT_HIP)
        heading = self._follow(_facing(hips or shoulders), elapsed)
        channels: Changes = {}
        pelvis = heading
        if hips and (spine := _spine(joints)):
            lean, tilt, turn = _angles(heading, spine, hips, levelling=0.5)
            angles = within(lean, _FURTHEST_LEAN, 0.1), within(tilt, FURTHEST_BEND, 0.1), turn
            pelvis = multiply(heading, from_angles(*angles))
            channels |= enumerate(angles, PELVIS.start)
            channels |= self._legs.read(joints, heading, from_angles(*angles), elapsed)

        # Without hips a torso is a guess, and the line of the shoulders says more.
        back = _bone(joints, Joint.TORSO, Joint.NECK) or (0.0, 1.0, 0.0)
        bend = _angles(pelvis, back, shoulders, levelling=0.5 if hips else 1.0)
        lean, tilt, turn = (within(angle, FURTHEST_BEND, 0.1) for angle in bend)
        chest = multiply(pelvis, from_angles(lean, tilt, turn))
        channels |= enumerate((lean, tilt, turn), CHEST.start)
        if neck := _bone(joints, Joint.NECK, Joint.HEAD):
            nod = _lean_and_tilt(seen_from(ORIGIN, chest, neck))
            channels |= enumerate((within(angle, _FURTHEST_NOD, 0.1) for angle in nod), NECK.start)
        for arm in self._arms:
            channels |= arm.read(joints, chest, elapsed)
        return channels

    def _follow(self, facing: float, elapsed: float) -> Quaternion:
        turn = 0.0 if self._heading is None else remainder(facing - self._heading, tau)
        self._heading = facing - within(turn * (1 - share(elapsed, _HEADING_TIME)), _FURTHEST_TURN, 0.1)
        return about_y(self._heading)


class _Arm:
    def __init__(self, side: int) -> None:
        self._shoulder = (Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER)[side]
        self._outward, self._first = OUTWARD[side], ARMS[side].start
        self._way_up = 1 + 0j

    def read(self, joints: Joints, chest: Quaternion, elapsed: float) -> Changes:
        upper = _bone(joints, self._shoulder, self._shoulder + 1)
        if not upper:
            return {}
        x, y, z = on_side(seen_from(ORIGIN, chest, upper), self._outward)
        # Overhead, the way that the arm went up says more than the side it happens to be on.
        bearing = complex(x, z) + 2 * max(y, 0.0) ** 4 * self._way_up
        self._way_up += (
            share(elapsed, _BEARING_TIME) * (1 - max(y, 0.0) ** 4) * (complex(x, z) - self._way_up)
        )
        swing = bearing * min(acos(clamp(-y, -1, 1)), _HIGHEST_ARM) / (abs(bearing) or 1.0)
        out, forward = swing.real, swing.imag
        lower = _bone(joints, self._shoulder + 1, self._shoulder + 2)
        if not lower:
            return dict(enumerate((out, forward), self._first))

        lower = on_side(seen_from(ORIGIN, chest, lower), self._outward)
        x, y, z = seen_from(ORIGIN, from_rotation_vector(-forward, 0.0, out), lower)
        easy = _EASY_TWIST + _TWIST_PER_OUT * out
        ahead, aside = z * cos(easy) + x * sin(easy), x * cos(easy) - z * sin(easy)
        # An elbow that seems to bend backward is a straight one, badly tracked.
        twist = atan2(aside, max(ahead, -0.5 * abs(aside)) + _HABIT)
        elbow = atan2(max(ahead * cos(twist) + aside * sin(twist), 0.0), -y)
        return dict(enumerate((out, forward, easy + twist, elbow), self._first))


def _bone(joints: Joints, start: int, end: int) -> Vector | None:
    return _direction(joints[start], joints[end]) if start in joints and end in joints else None


def _direction(start: Vector, end: Vector) -> Vector | None:
    if (length := dist(start, end)) < _SHORTEST:
        return None
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length, (end[2] - start[2]) / length


def _spine(joints: Joints) -> Vector | None:
    top = joints.get(Joint.TORSO) or joints.get(Joint.NECK)
    x, y, z = ((a + b) / 2 for a, b in zip(joints[Joint.LEFT_HIP], joints[Joint.RIGHT_HIP], strict=True))
    return _direction((x, y, z), top) if top else None


def _facing(across: Vector) -> float:
    return atan2(-across[2], across[0])


def _lean_and_tilt(up: Vector) -> tuple[float, float]:
    x, y, z = up
    return atan2(z, y), atan2(x, hypot(y, z))


def _angles(parent: Quaternion, up: Vector, across: Vector, *, levelling: float) -> Vector:
    """Lean, tilt and turn. With `levelling` at 1 the tilt is that of `across`, and at 0 that of `up`."""
    across = seen_from(ORIGIN, parent, across)
    turn = _facing(across)
    lean, tilt = _lean_and_tilt(seen_from(ORIGIN, multiply(parent, about_y(turn)), up))
    slope = -asin(clamp(across[1], -1, 1))
    return lean, tilt + levelling * max(cos(lean), 0.0) * (slope - tilt), turn

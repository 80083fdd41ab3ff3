"""Any body's pose as a shape for the standard body to take.

A shape is an array (6, 3), seen from where the body stands and at the standard body's size. Its rows are
independent of each other, so any mix of shapes is a shape, and a limb can be left out.
"""

import math

import numpy as np

from ..body.joints import Array, Joint
from . import measures
from .easing import clamp, ramp
from .spatial import Vector

HIPS, TRUNK, LEFT_HAND, RIGHT_HAND, LEFT_FOOT, RIGHT_FOOT = range(6)
"""Hips and feet are places. A hand is measured from its shoulder. The trunk is its lean, tilt and twist."""
HANDS, FEET = slice(LEFT_HAND, RIGHT_HAND + 1), slice(LEFT_FOOT, RIGHT_FOOT + 1)
TRUNK_LEVER = 0.4
"""Metres a radian, which makes the trunk's row a length like the others."""

AT_EASE: Array = np.array(
    [
        (0.0, measures.HIPS_HEIGHT - 0.01, 0.0),
        (0.0, 0.0, 0.0),
        (0.065, -0.515, 0.05),
        (-0.065, -0.515, 0.05),
        (measures.STANCE, measures.ANKLE_HEIGHT, 0.0),
        (-measures.STANCE, measures.ANKLE_HEIGHT, 0.0),
    ]
)

_ARM, _LEG = measures.UPPER_ARM + measures.FOREARM, measures.THIGH + measures.SHIN
_ARMS = (Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER)
_LEGS = (Joint.LEFT_HIP, Joint.RIGHT_HIP)
"""Each is followed by its limb's two other joints."""
_OTHER_SIDE = [HIPS, TRUNK, RIGHT_HAND, LEFT_HAND, RIGHT_FOOT, LEFT_FOOT]
_REFLECTION = np.array([(-1, 1, 1), (1, -1, -1), *[(-1, 1, 1)] * 4])

_SIZING, _TURNING, _SETTLING, _RELAXING = 4.0, 0.3, 3.0, 0.3
"""Time constants, in seconds: for limbs' lengths, the heading, the spot on the floor, and unseen parts."""
_LEASH = 0.2
"""Metres that the feet's middle may stray before the spot is dragged along, as in walking."""
_LONGEST_STEP = 0.5
_FURTHEST = 1.2


def mirrored(shape: Array) -> Array:
    reflected: Array = shape[_OTHER_SIDE] * _REFLECTION
    return reflected


class ShapeReader:
    """For one body, frame after frame. What is unseen sinks to its ease."""

    def __init__(self) -> None:
        self._shape = AT_EASE
        self._time = -math.inf
        self._heading: float | None = None
        self._spot: complex | None = None
        """On the floor, as x + iz."""
        self._floor = 0.0
        self._arm, self._leg = _Length(_ARM), _Length(_LEG)

    def read(self, time: float, positions: Array) -> Array:
        dt, self._time = clamp(time - self._time, 0.0, _LONGEST_STEP), time
        points: list[Vector] = positions.tolist()
        self._turn(points, dt)
        shape = np.array([(math.nan,) * 3] * len(AT_EASE))
        shape[TRUNK] = self._trunk(points)
        scale = self._arm.scale(points, _ARMS, dt)
        shape[HANDS] = [self._faced(points[at + 2], points[at], scale) for at in _ARMS]
        if math.isfinite(sum(sum(points[at + part]) for at in _LEGS for part in (0, 2))):
            shape[HIPS], shape[LEFT_FOOT], shape[RIGHT_FOOT] = self._stance(points, dt)
        if not (is_sound := np.abs(shape) < _FURTHEST).all():
            relaxed = self._shape + _share(dt, _RELAXING) * (AT_EASE - self._shape)
            shape = np.where(is_sound.all(axis=1, keepdims=True), shape, relaxed)
        self._shape = shape
        return shape

    def _turn(self, points: list[Vector], dt: float) -> None:
        for left, right in (_LEGS, _ARMS):
            if math.isfinite(heading := _heading(points[left], points[right])):
                before = heading if self._heading is None else self._heading
                self._heading = before + _share(dt, _TURNING) * math.remainder(heading - before, math.tau)
                return

    def _faced(self, point: Vector, origin: Vector, scale: float = 1.0) -> Vector:
        sin, cos = scale * math.sin(self._heading or 0.0), scale * math.cos(self._heading or 0.0)
        x, z = point[0] - origin[0], point[2] - origin[2]
        return x * cos - z * sin, scale * (point[1] - origin[1]), x * sin + z * cos

    def _trunk(self, points: list[Vector]) -> Vector:
        left, right = (points[at] for at in _ARMS)
        x, y, z = self._faced(_middle(left, right), _middle(*(points[at] for at in _LEGS)))
        twist = math.remainder(_heading(left, right) - (self._heading or 0.0), math.tau)
        lean, tilt = math.atan2(z, y), math.atan2(x, math.hypot(y, z))
        return lean * TRUNK_LEVER, tilt * TRUNK_LEVER, twist * TRUNK_LEVER

    def _stance(self, points: list[Vector], dt: float) -> list[Vector]:
        hips, feet = _middle(*(points[at] for at in _LEGS)), [points[at + 2] for at in _LEGS]
        x, _, z = _middle(*feet)
        lowest = min(foot[1] for foot in feet)
        if self._spot is None or abs(complex(x, z) - self._spot) > _FURTHEST:
            self._spot, self._floor = complex(x, z), lowest
        stray, scale = complex(x, z) - self._spot, self._leg.scale(points, _LEGS, dt)
        self._spot += stray * max(_share(dt, _SETTLING), 1 - _LEASH / max(abs(stray) * scale, _LEASH))
        self._floor += _share(dt, _TURNING) * (lowest - self._floor)

        origin = self._spot.real, self._floor, self._spot.imag
        x, y, z = self._faced(hips, origin, scale)
        rows = [(x, min(y + measures.HIPS_HEIGHT - _LEG, measures.HIPS_HEIGHT), z)]
        for foot in feet:
            x, _, z = self._faced(foot, origin, scale)
            lift = (foot[1] - lowest) * scale  # A little is only a tilted sensor, or a raised heel.
            rows.append((x, measures.ANKLE_HEIGHT + lift * ramp(lift, 0.04, 0.14), z))
        return rows


class _Length:
    """Of a pair of limbs, averaged since trackers' bones stretch."""

    def __init__(self, standard: float) -> None:
        self._standard = self._length = standard
        self._seen_for = 0.0

    def scale(self, points: list[Vector], roots: tuple[Joint, Joint], dt: float) -> float:
        for at in roots:
            length = math.dist(points[at], points[at + 1]) + math.dist(points[at + 1], points[at + 2])
            if 0.2 < length / self._standard < 2 and (step := min(dt, 0.05)):
                self._seen_for = min(self._seen_for + step, 2 * _SIZING)
                self._length += (length - self._length) * step / self._seen_for
        return self._standard / self._length


def _heading(left: Vector, right: Vector) -> float:
    return math.atan2(right[2] - left[2], left[0] - right[0])


def _middle(a: Vector, b: Vector) -> Vector:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2


def _share(dt: float, time_constant: float) -> float:
    return -math.expm1(-dt / time_constant)

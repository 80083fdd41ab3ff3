"""Arithmetic on the tuples of `kinesync.animation.spatial`."""

from math import atan2, hypot

from kinesync.animation.spatial import ORIGIN, Quaternion, Vector, arc, from_rotation_vector, multiply, place

LEFT: Vector = (1.0, 0.0, 0.0)
UP: Vector = (0.0, 1.0, 0.0)
AHEAD: Vector = (0.0, 0.0, 1.0)


def plus(a: Vector, b: Vector, times: float = 1.0) -> Vector:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


def between(start: Vector, end: Vector) -> Vector:
    return end[0] - start[0], end[1] - start[1], end[2] - start[2]


def part_way(start: Vector, end: Vector, share: float) -> Vector:
    return plus(start, between(start, end), share)


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(vector: Vector) -> Vector:
    """Up, for a vector with no length."""
    length = hypot(*vector)
    return (vector[0] / length, vector[1] / length, vector[2] / length) if length > 1e-9 else UP


def across(vector: Vector, axis: Vector) -> Vector:
    """The part at right angles to a unit axis."""
    return plus(vector, axis, -dot(vector, axis))


def turned(rotation: Quaternion, vector: Vector) -> Vector:
    return place(ORIGIN, rotation, vector)


def heading(rotation: Quaternion) -> float:
    """Radians from +Z towards +X. It stays sound for a head that looks straight down."""
    return 2 * atan2(rotation[1], rotation[3])


def aimed(rest: Vector, rest_hinge: Vector, direction: Vector, hinge: Vector) -> Quaternion:
    """Takes `rest` to `direction`, and `rest_hinge` as near to `hinge` as that allows."""
    axis = unit(direction)
    swing = arc(rest, axis)
    swung = turned(swing, rest_hinge)
    twist = atan2(dot(cross(swung, hinge), axis), dot(swung, hinge))
    return multiply(from_rotation_vector(*plus(ORIGIN, axis, twist)), swing)

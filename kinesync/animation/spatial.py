"""Single vectors and quaternions (x, y, z, w) as tuples. For one at a time, NumPy is ten times slower."""

from math import asin, atan2, cos, hypot, sin
from typing import TypeAlias

from .easing import clamp

Vector: TypeAlias = tuple[float, float, float]
Quaternion: TypeAlias = tuple[float, float, float, float]

IDENTITY: Quaternion = (0.0, 0.0, 0.0, 1.0)
ORIGIN: Vector = (0.0, 0.0, 0.0)


def multiply(a: Quaternion, b: Quaternion) -> Quaternion:
    """The rotation `b`, then `a`."""
    ax, ay, az, aw = a
    bx, by, bz, bw = b
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by + ay * bw + az * bx - ax * bz,
        aw * bz + az * bw + ax * by - ay * bx,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def inverse(q: Quaternion) -> Quaternion:
    return -q[0], -q[1], -q[2], q[3]


def mirrored(q: Quaternion) -> Quaternion:
    """The same rotation on the other side of the body."""
    return q[0], -q[1], -q[2], q[3]


def place(origin: Vector, q: Quaternion, offset: Vector) -> Vector:
    """Where `offset` ends up in a frame at `origin` that is turned by `q`."""
    x, y, z, w = q
    a, b, c = offset
    i, j, k = 2 * (y * c - z * b), 2 * (z * a - x * c), 2 * (x * b - y * a)
    return (
        origin[0] + a + w * i + y * k - z * j,
        origin[1] + b + w * j + z * i - x * k,
        origin[2] + c + w * k + x * j - y * i,
    )


def seen_from(origin: Vector, q: Quaternion, point: Vector) -> Vector:
    """The offset that `place` takes to `point`."""
    return place(ORIGIN, inverse(q), (point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]))


def about_x(angle: float) -> Quaternion:
    return sin(angle / 2), 0.0, 0.0, cos(angle / 2)


def about_y(angle: float) -> Quaternion:
    return 0.0, sin(angle / 2), 0.0, cos(angle / 2)


def from_rotation_vector(x: float, y: float, z: float) -> Quaternion:
    angle = hypot(x, y, z)
    scale = sin(angle / 2) / angle if angle else 0.0
    return x * scale, y * scale, z * scale, cos(angle / 2)


def from_angles(lean: float, tilt: float, turn: float) -> Quaternion:
    """Something upright that turns to its left, then leans forward, then tilts to its left."""
    sx, cx = sin(lean / 2), cos(lean / 2)
    sy, cy = sin(turn / 2), cos(turn / 2)
    sz, cz = -sin(tilt / 2), cos(tilt / 2)
    return (
        cy * sx * cz + sy * cx * sz,
        sy * cx * cz - cy * sx * sz,
        cy * cx * sz - sy * sx * cz,
        cy * cx * cz + sy * sx * sz,
    )


def to_angles(q: Quaternion) -> Vector:
    """The lean, tilt and turn that `from_angles` takes to `q`."""
    x, y, z, w = q
    return (
        asin(clamp(2 * (w * x - y * z), -1, 1)),
        -atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z)),
        atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y)),
    )


def arc(start: Vector, end: Vector) -> Quaternion:
    """The shortest rotation from one direction to another."""
    a, b, c = start
    i, j, k = end
    x, y, z = b * k - c * j, c * i - a * k, a * j - b * i
    w = hypot(*start) * hypot(*end) + a * i + b * j + c * k
    size = hypot(x, y, z, w)
    return (x / size, y / size, z / size, w / size) if size > 1e-12 else (1.0, 0.0, 0.0, 0.0)

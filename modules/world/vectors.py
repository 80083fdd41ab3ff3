"""Points and velocities on the floor as complex numbers, x + zj, whose arithmetic is short and quick."""

import cmath
import math
from typing import TypeAlias

from kinesync.messages import Position, Spot
from kinesync.world.geometry import Point

Vector: TypeAlias = complex

RIGHT = 1j
"""Multiplying by it turns a vector a quarter turn to the right."""


def vector(spot: Spot | Position) -> Vector:
    return complex(spot.x, spot.z)


def pair(at: Vector) -> Point:
    return at.real, at.imag


def unit(along: Vector) -> Vector:
    return along / abs(along) if along else 0j


def dot(one: Vector, other: Vector) -> float:
    return one.real * other.real + one.imag * other.imag


def direction(facing: float) -> Vector:
    return cmath.rect(1, math.radians(90 - facing))


def facing_of(along: Vector) -> float:
    return math.degrees(math.atan2(along.real, along.imag))

"""Settings for what packets do not state, and the conversions that they ask for."""

from typing import Annotated, Literal, TypeAlias, TypeVar

import numpy as np
from pydantic import AfterValidator

from kinesync.body import JOINTS, quaternions
from kinesync.body.joints import Array
from kinesync.errors import suggest
from kinesync.schema import fold

_Value = TypeVar("_Value")

Up: TypeAlias = Literal["y", "z"]
Unit: TypeAlias = Literal["m", "cm", "mm"]

METRES: dict[Unit, float] = {"m": 1.0, "cm": 0.01, "mm": 0.001}
_UPRIGHT: dict[Up, Array] = {
    "y": np.array([0.0, 0.0, 0.0, 1.0]),
    "z": quaternions.about(np.array([1.0, 0.0, 0.0]), -np.pi / 2),
}


def _by_joint(given: dict[str, _Value]) -> dict[str, _Value]:
    for name in given:
        if fold(name) not in map(fold, JOINTS):
            raise ValueError(f"there is no joint '{name}'. {suggest(name, JOINTS)}")
    return {joint: value for joint in JOINTS for name, value in given.items() if fold(name) == fold(joint)}


JointMap: TypeAlias = Annotated[dict[str, int | str], AfterValidator(_by_joint)]
"""From our joints' names to a device's names or numbers."""


def upright_points(points: Array, up: Up, unit: Unit) -> Array:
    """Right-handed points (..., 3) in metres with Y up. Z up becomes (x, z, -y)."""
    return (points if up == "y" else points[..., [0, 2, 1]] * (1, 1, -1)) * METRES[unit]


def upright_turns(turns: Array, up: Up) -> Array:
    """Rotations (..., 4) from a thing's own axes to the room's, once `upright_points` has turned the room."""
    return quaternions.multiply(_UPRIGHT[up], turns)

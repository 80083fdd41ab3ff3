"""What a user may say about a motion file, in place of what would be worked out."""

import math
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from pydantic import field_validator

from ..body.joints import JOINTS, Array
from ..errors import suggest
from ..schema import Schema, fold

UNITS = {"m": 1.0, "cm": 0.01, "mm": 0.001, "inch": 0.0254}
"""In metres."""

Axis: TypeAlias = Literal["x", "y", "z", "-x", "-y", "-z"]

TO_Y_UP: dict[Axis, Array] = {
    "y": np.eye(3),
    "z": np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]]),
    "x": np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]]),
    "-y": np.array([[1.0, 0, 0], [0, -1, 0], [0, 0, -1]]),
    "-z": np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]]),
    "-x": np.array([[0.0, 1, 0], [-1, 0, 0], [0, 0, 1]]),
}
"""For each up axis, the rotation that stands a file upright. None of them mirrors."""


class TrackingOptions(Schema):
    """How to track a person in pictures."""

    models: Path | None = None
    """A folder that holds the pose and face models, or their wheel. By default they are fetched once."""
    mirrored: bool = False
    """The pictures are already mirrored, as some phones save their selfie videos."""
    upper_body: bool = False
    """Leave out the legs even when they can be seen."""


class ReadOptions(TrackingOptions):
    """Overrides for reading a motion file. Whatever is left out is worked out."""

    unit: float | None = None
    """The file's unit of length: m, cm, mm, inch, or a number of metres."""
    up: Axis | None = None
    """The file's axis that points up."""
    floor: float | None = None
    """The height of the floor along that axis, in the file's unit."""
    joints: dict[str, str] = {}  # noqa: RUF012
    """The file's names for joints, as in `{left_hand: Wrist_L}`."""
    body: str | None = None
    """Which body to take from a recording that holds several."""

    @field_validator("unit", mode="before")
    @classmethod
    def _in_metres(cls, given: Any) -> float | None:
        if given is None:
            return None
        try:
            metres = UNITS.get(fold(given)) or float(str(given).replace(",", "."))
        except ValueError:
            metres = math.nan
        if not 1e-9 <= metres <= 1e3:
            raise ValueError(f"'unit' cannot be {given!r}. Use {', '.join(UNITS)} or a number of metres")
        return metres

    @field_validator("up", mode="before")
    @classmethod
    def _without_plus(cls, given: Any) -> Any:
        return given.removeprefix("+").lower() if isinstance(given, str) else given

    @field_validator("joints")
    @classmethod
    def _of_our_joints(cls, given: dict[str, str]) -> dict[str, str]:
        for joint in given:
            if fold(joint) not in JOINTS:
                raise ValueError(f"there is no joint '{joint}'. {suggest(joint, JOINTS)}")
        return {fold(joint): name for joint, name in given.items()}

"""Reads what a visitor's page asks for. Each reader gives None for what is malformed or not a visitor's."""

import math
import re
from collections.abc import Collection
from typing import Any, TypeGuard

from kinesync.messages import Drive, Errand, Position, Spot

LONGEST_NAME = 24

_FARTHEST = 10_000
_PLAIN_ERRANDS = {
    "sit": Errand.KIND_SIT,
    "stand": Errand.KIND_STAND,
    "follow": Errand.KIND_FOLLOW,
    "halt": Errand.KIND_UNSPECIFIED,
}
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters, those that reverse the text after them, and halves of a character."""


def tidy_name(typed: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", typed).split())[:LONGEST_NAME].rstrip()


def read_errand(asked: dict[str, Any], seats: Collection[str]) -> Errand | None:
    match asked:
        case {"errand": "go", "spot": [x, z]} if _is_within(x, _FARTHEST) and _is_within(z, _FARTHEST):
            if (facing := asked.get("facing")) is None or _is_within(facing, 360):
                return Errand(kind=Errand.KIND_GO, spot=Spot(x=x, z=z), facing=facing)
        case {"errand": "sit", "seat": seat}:
            if isinstance(seat, str) and seat in seats:
                return Errand(kind=Errand.KIND_SIT, target=seat)
        case {"errand": str(kind)} if kind in _PLAIN_ERRANDS:
            return Errand(kind=_PLAIN_ERRANDS[kind])
    return None


def read_drive(asked: dict[str, Any]) -> Drive | None:
    match asked:
        case {"drive": [forward, left, turn_left], "looking": [x, y, z], "hidden": bool(hidden)}:
            if all(_is_within(each, 1) for each in (forward, left, turn_left, x, y, z)):
                length = math.hypot(x, y, z)
                view = Position(x=x / length, y=y / length, z=z / length) if length else None
                return Drive(forward=forward, left=left, turn_left=turn_left, view=view, hidden=hidden)
    return None


def _is_within(value: object, limit: float) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= limit

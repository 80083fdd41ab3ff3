"""The two halves of a volleyball court, and where players stand on them."""

from enum import IntEnum
from pathlib import Path

from ..errors import KinesyncError
from ..messages import Match, Scene
from .flight import RADIUS
from .geometry import Point
from .scene_file import load_scene

TEAM_SIZE = 6
_FOOTPRINT = RADIUS / 2
"""Metres from the middle of a ball that lands to the edge of what it touches."""
_BEHIND_THE_LINE = 0.8
_RIGHT, _MIDDLE, _LEFT, _FRONT, _BACK = 0.62, 0.0, -0.62, 0.3, 0.7
_POSITIONS = {
    1: [(_MIDDLE, 0.55)],
    2: [(0.45, 0.6), (-0.45, 0.5)],
    3: [(0.5, _BACK), (_MIDDLE, _FRONT), (-0.5, _BACK)],
    4: [(0.5, _BACK), (0.5, _FRONT), (-0.5, _FRONT), (-0.5, _BACK)],
    5: [(0.5, _BACK), (_RIGHT, _FRONT), (_MIDDLE, _FRONT), (_LEFT, _FRONT), (-0.5, _BACK)],
    6: [
        (_RIGHT, _BACK),
        (_RIGHT, _FRONT),
        (_MIDDLE, _FRONT),
        (_LEFT, _FRONT),
        (_LEFT, _BACK),
        (_MIDDLE, _BACK),
    ],
}
"""For each size of team: shares of the way to the right side line, and from the net to the end line."""


class Half(IntEnum):
    """Its value is the sign of z there."""

    NEAR = 1
    FAR = -1

    @classmethod
    def at(cls, z: float) -> "Half":
        return cls.NEAR if z >= 0 else cls.FAR

    @classmethod
    def of(cls, body: str, match: Match) -> "Half | None":
        """None for whoever is not playing."""
        return next((half for half in cls if body in half.team(match).players), None)

    @property
    def other(self) -> "Half":
        return Half(-self)

    @property
    def facing(self) -> float:
        """Towards the net."""
        return 180.0 if self is Half.NEAR else 0.0

    def team(self, match: Match) -> Match.Team:
        return match.near if self is Half.NEAR else match.far


def load_scene_with_court(path: Path) -> Scene:
    scene = load_scene(path)
    if not scene.HasField("court"):
        raise KinesyncError("the scene has no court. Add one, as in 'court: {size: [9, 18]}'.", path)
    return scene


def is_in(court: Scene.Court, at: Point) -> bool:
    """Whether a ball that lands here is in, as it is on the line."""
    return max(abs(at[0]) - court.width / 2, abs(at[1]) - court.length / 2) <= _FOOTPRINT


def position_spot(court: Scene.Court, half: Half, position: int, players: int = TEAM_SIZE) -> Point:
    """Where a position, counted from 1, waits for the ball in a team of so many."""
    right, back = _POSITIONS[players][position - 1]
    return half * right * court.width / 2, half * back * court.length / 2


def serving_spot(court: Scene.Court, half: Half) -> Point:
    return half * _RIGHT * court.width / 2, half * (court.length / 2 + _BEHIND_THE_LINE)

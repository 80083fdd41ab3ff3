"""What a scene file may hold."""

import re
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field

from ..errors import suggest
from ..schema import Schema, fold

_COLOURS = {
    "white": "#f1eee8",
    "cream": "#e9dfc9",
    "grey": "#8d9096",
    "black": "#26272b",
    "wood": "#b98e5f",
    "brown": "#6f4b32",
    "red": "#b5443a",
    "orange": "#df8637",
    "yellow": "#e6c04c",
    "green": "#4f8a5b",
    "teal": "#2f7f86",
    "blue": "#3c66a8",
    "purple": "#73548f",
    "pink": "#dc9aa6",
}


def _colour(written: Any) -> str:
    if written is None:
        raise ValueError('a colour that starts with # needs quotes, as in "#3c66a8"')
    if isinstance(written, str) and re.fullmatch("#[0-9a-f]{6}", fold(written)):
        return fold(written)
    if fold(written) not in _COLOURS:
        raise ValueError(f"'{str(written)[:40]}' is not a colour. {suggest(written, _COLOURS)}")
    return _COLOURS[fold(written)]


def _numbers(count: int, example: str) -> BeforeValidator:
    def check(written: Any) -> Any:
        if not isinstance(written, list | tuple) or len(written) != count:
            raise ValueError(f"write {count} numbers here, with decimal points, as in {example}")
        return written

    return BeforeValidator(check)


def _corners(written: Any) -> Any:
    """Two numbers are the width and depth of a rectangle about the origin."""
    match written:
        case [int() | float() as width, int() | float() as depth]:
            if not 1 <= min(width, depth) <= max(width, depth) <= 400:
                raise ValueError("a floor's width and depth are in metres, from 1 to 400")
            return [[x * width / 2, z * depth / 2] for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return written


def _named(things: dict[str, Any]) -> dict[str, Any]:
    if len({fold(name) for name in things}) < len(things) or not all(map(fold, things)):
        raise ValueError("two names here are the same but for case, or one is empty. Rename it")
    return things


_Metres: TypeAlias = Annotated[float, Field(ge=-200, le=200)]
_Length: TypeAlias = Annotated[float, Field(ge=0.01, le=200)]
_Degrees: TypeAlias = Annotated[float, Field(ge=-360, le=360)]
_Spot: TypeAlias = Annotated[tuple[_Metres, _Metres], _numbers(2, "[x, z]")]
_Position: TypeAlias = Annotated[tuple[_Metres, _Metres, _Metres], _numbers(3, "[x, height, z]")]
Colour: TypeAlias = Annotated[str, BeforeValidator(_colour)]
_NAMED = AfterValidator(_named)


class Wall(Schema):
    along: list[_Spot] = Field(min_length=2, max_length=100)
    height: _Length = 3.0
    thickness: _Length = 0.15
    colour: Colour = _COLOURS["white"]


class Obstacle(Schema):
    kind: Literal["box", "table", "desk", "plinth", "sculpture", "vase", "plant", "column", "shelf"] = "box"
    at: _Spot
    facing: _Degrees = 0.0
    size: Annotated[tuple[_Length, _Length, _Length], _numbers(3, "[width, depth, height]")] = (0.6, 0.6, 1.0)
    colour: Colour = _COLOURS["wood"]


class Picture(Schema):
    at: _Position
    facing: _Degrees = 0.0
    size: Annotated[tuple[_Length, _Length], _numbers(2, "[width, height]")] = (1.2, 0.9)
    title: str = Field("", max_length=120)
    image: str | None = None
    style: Literal["landscape", "blocks", "circles", "waves", "window", "screen"] = "blocks"
    colours: list[Colour] = Field(default_factory=list, max_length=8)


class Seat(Schema):
    kind: Literal["chair", "stool"] = "chair"
    at: _Spot
    facing: _Degrees = 0.0
    height: float = Field(0.45, ge=0.35, le=0.6)
    access: _Spot | None = None
    colour: Colour = _COLOURS["wood"]


class Row(Seat):
    """Seats side by side, with `at` in the middle of them all."""

    count: int = Field(ge=1, le=50)
    spacing: float = Field(0.7, ge=0.5, le=5)
    access: None = None


class Court(Schema):
    size: Annotated[tuple[_Length, _Length], _numbers(2, "[width, length]")] = (9.0, 18.0)
    net_height: float = Field(2.24, ge=1, le=3)
    colour: Colour = _COLOURS["orange"]


class Place(Schema):
    at: _Spot
    facing: _Degrees = 0.0
    sight: _Position | None = None


class Entrance(Schema):
    at: _Spot
    facing: _Degrees = 0.0


class SceneFile(Schema):
    version: Literal[1] = 1
    title: str = Field("", max_length=120)
    floor: Annotated[list[_Spot], BeforeValidator(_corners), Field(min_length=3, max_length=100)]
    floor_colour: Colour = _COLOURS["wood"]
    entrance: Entrance
    walls: list[Wall] = Field(default_factory=list, max_length=100)
    obstacles: Annotated[dict[str, Obstacle], _NAMED] = Field(default_factory=dict, max_length=200)
    pictures: Annotated[dict[str, Picture], _NAMED] = Field(default_factory=dict, max_length=100)
    seats: Annotated[dict[str, Seat], _NAMED] = Field(default_factory=dict, max_length=200)
    rows: Annotated[dict[str, Row], _NAMED] = Field(default_factory=dict, max_length=50)
    court: Court | None = None
    places: Annotated[dict[str, Place], _NAMED] = Field(default_factory=dict, max_length=200)

"""Movement files: keyframes in metres and degrees."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import numpy as np
from pydantic import Field

from ..body.joints import Array
from ..errors import KinesyncError
from ..formats.files import read_document
from ..formats.yaml_document import YamlDocument
from ..schema import Schema
from .curves import closed_curve
from .movement import Kind, Movement
from .posture import CHANNELS, FILE_UNITS, STANDING, mirror

MOVEMENTS = "fitness/movements"
"""The built-in folder's place among the scenarios."""

_PHASES = np.linspace(0, 1, 257)
_MOST_KEYS = 200

_Metres: TypeAlias = Annotated[float, Field(ge=-0.8, le=0.8)]
_Height: TypeAlias = Annotated[float, Field(ge=0, le=0.6)]
_Degrees: TypeAlias = Annotated[float, Field(ge=-180, le=180)]
_Bend: TypeAlias = Annotated[float, Field(ge=-90, le=90)]


class _Turns(Schema):
    lean: _Bend | None = None
    """Forward."""
    tilt: _Bend | None = None
    """To the left."""
    turn: _Bend | None = None
    """To the left."""


class _Hips(_Turns):
    left: _Metres | None = None
    down: Annotated[float, Field(ge=-0.1, le=0.6)] | None = None
    """Below 0 only on raised heels."""
    forward: _Metres | None = None
    jump: _Height | None = None
    """Lifts the whole body."""


class _Arm(Schema):
    out: _Degrees | None = None
    """Raises it sideways: 0 hangs, 90 is level."""
    forward: _Degrees | None = None
    """Raises it forward."""
    twist: _Degrees | None = None
    """Turns the upper arm outward."""
    elbow: Annotated[float, Field(ge=0, le=150)] | None = None
    """0 is straight."""
    palm: _Degrees | None = None
    """Turns the palm of a hanging arm from the thigh to the front."""
    wrist: _Bend | None = None
    """Bends the hand back."""
    wave: _Bend | None = None
    """Bends the hand toward the thumb."""


class _Foot(Schema):
    out: _Metres | None = None
    forward: _Metres | None = None
    up: Annotated[float, Field(ge=0, le=1)] | None = None
    swing: _Bend | None = None
    """Swings the leg forward from the hip, keeping its length."""
    heel: Annotated[float, Field(ge=0, le=60)] | None = None
    """Raises the heel over the toes."""
    turn: _Bend | None = None
    """Turns the toes out."""


class _Key(Schema):
    at: float = Field(ge=0, lt=1)
    """The phase."""
    hips: _Hips | None = None
    chest: _Turns | None = None
    neck: _Turns | None = None
    head: _Turns | None = None
    # A pair comes before its sides, which override it.
    arms: _Arm | None = None
    left_arm: _Arm | None = None
    right_arm: _Arm | None = None
    feet: _Foot | None = None
    left_foot: _Foot | None = None
    right_foot: _Foot | None = None

    def channels(self) -> Iterator[tuple[int, float]]:
        pairs = {"arms": ("left_arm", "right_arm"), "feet": ("left_foot", "right_foot")}
        for written, values in self.model_dump(exclude={"at"}, exclude_none=True).items():
            for part in pairs.get(written, (written,)):
                for name, value in values.items():
                    channel = CHANNELS.index(f"{part}.{name}")
                    yield channel, value * FILE_UNITS[channel]


class _MovementFile(Schema):
    version: Literal[1]
    kind: Kind = "exercise"
    duration: float = Field(ge=0.5, le=60)
    """Seconds per repetition."""
    sided: bool = False
    """The keys describe the left side, and are mirrored for the right."""
    retrace: bool = False
    """The keys end at 0.5, and the way back is the way out in reverse."""
    keys: list[_Key] = Field(min_length=1, max_length=_MOST_KEYS)


def load_movements(folder: Path) -> dict[str, Movement]:
    """Every movement file in a folder, named by its stem."""
    try:
        paths = [path for path in sorted(folder.iterdir()) if _is_movement_file(path)]
    except OSError as error:
        raise KinesyncError(f"{error.strerror}. Name a folder of movement files.", folder) from None
    if not paths:
        raise KinesyncError("holds no .yaml file. Name a folder of movement files.", folder)
    movements: dict[str, Movement] = {}
    for path in paths:
        if path.stem in movements:
            raise KinesyncError(f"another file is also named '{path.stem}'. Remove or rename one.", path)
        movements[path.stem] = _read(path.stem, path, read_document(path))
    return movements


def parse_movement(name: str, text: str) -> Movement:
    """A movement from the text of its file."""
    return _read(name, Path(f"{name}.yaml"), text)


@cache
def channel_limits() -> tuple[Array, Array]:
    """The least and the most that a file may give each channel."""
    parts: dict[str, type[Schema]] = {"hips": _Hips, "arm": _Arm, "foot": _Foot, "trunk": _Turns}
    schemas = {part: model.model_json_schema()["properties"] for part, model in parts.items()}
    limits = []
    for channel in CHANNELS:
        part, name = channel.rpartition("_")[2].split(".")
        number = schemas.get(part, schemas["trunk"])[name]["anyOf"][0]
        limits.append((number["minimum"], number["maximum"]))
    least, most = np.array(limits).T
    return least, most


def _is_movement_file(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")


@lru_cache(maxsize=256)  # Several modules of one process read the same files.
def _read(name: str, path: Path, text: str) -> Movement:
    document = YamlDocument.parse(path, text)
    file = document.validate(_MovementFile)
    _check_order(file, document)
    postures = np.tile(STANDING, (len(_PHASES), 1))
    for channel, keys in _tracks(file).items():
        postures[:, channel] = closed_curve(keys, _PHASES, from_rest=file.sided or file.kind == "signal")
    if file.sided and not np.allclose(postures[0], mirror(postures[0])):
        raise document.error(
            ("keys", 0),
            "a sided movement changes sides at 0, so left and right must be alike there. "
            "Use 'arms' and 'feet' in this key, and no 'left', 'tilt' or 'turn' of the trunk.",
        )
    return Movement(name, file.kind, file.duration, postures, sided=file.sided)


def _check_order(file: _MovementFile, document: YamlDocument) -> None:
    for index, key in enumerate(file.keys):
        where = ("keys", index, "at")
        if index and key.at <= (previous := file.keys[index - 1].at):
            raise document.error(
                where, f"{key.at:g} does not come after {previous:g}. Put the keys in order."
            )
        if file.retrace and key.at > 0.5:
            raise document.error(where, "with 'retrace', the keys end at 0.5. Remove this key or 'retrace'.")


def _tracks(file: _MovementFile) -> dict[int, dict[float, float]]:
    """For each channel that the file names, its value at each phase that names it."""
    tracks: dict[int, dict[float, float]] = {}
    for key in file.keys:
        phases = {key.at, 1 - key.at} if file.retrace else {key.at}
        for channel, value in key.channels():
            track = tracks.setdefault(channel, {0.0: STANDING[channel]})
            track |= {round(phase, 6) % 1: value for phase in phases}
    return tracks

"""What an OSC message asks for."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from kinesync import KinesyncError
from kinesync.errors import suggest
from kinesync.messages import Cue, SettingChange
from kinesync.schema import fold

from ..modes import MODES

Order: TypeAlias = Cue | SettingChange | dict[str, float]
"""The last is signals' values, by name."""

_VERBS = ("start", "freeze", "frozen", "mode", "set", "signal")
_PLAIN = re.compile(r"[\w -]*")
_LONGEST, _LARGEST = 200, 1e30


def read_order(address: str, arguments: Sequence[Any], files: Mapping[str, Path]) -> Order | None:
    """None for a button's release. `address` is without its prefix, and `files` are those that may be set.

    A word may be in the address or an argument: `/mode/innovation` is `/mode innovation`.
    """
    items = [*filter(None, address.split("/")), *(each for each in arguments if each not in (None, "bang"))]
    if not all(isinstance(item, str | int | float) for item in items):
        raise KinesyncError("it holds something other than text and numbers.")
    if any(len(item) > _LONGEST for item in items if isinstance(item, str)):
        raise KinesyncError(f"it holds text of over {_LONGEST} characters.")
    if not all(math.fabs(item) < _LARGEST for item in items if not isinstance(item, str)):
        raise KinesyncError("its number is not finite, or is far too large.")
    verb, rest = fold(items[0]) if items else "", items[1:]
    words = [item for item in rest if isinstance(item, str)]
    numbers = [item for item in rest if not isinstance(item, str)]
    match verb, rest:
        case "set", [str(module), str(name), value]:
            return SettingChange(module=module, name=fold(name), value=_as_json(value, files))
        case "set", _:
            raise KinesyncError("write set/MODULE/SETTING, and one value.")
        case "signal", _:
            return _signals(words, numbers)
        case "mode", _:
            return _mode(words, numbers)
        case "frozen", _ if not numbers:
            raise KinesyncError("send it 1 to freeze, or 0 to go on.")
        case "frozen", _:
            return Cue(kind=Cue.KIND_FREEZE if numbers[0] else Cue.KIND_START, body=_body(words))
        case "start" | "freeze", _:
            cue = Cue(kind=Cue.KIND_START if verb == "start" else Cue.KIND_FREEZE, body=_body(words))
            return None if numbers[:1] == [0] else cue
    raise KinesyncError(f"there is no cue '{verb}'. {suggest(verb, _VERBS)}")


def _mode(words: list[str], numbers: list[float]) -> Cue | None:
    if words and fold(words[0]) in MODES:
        cue = Cue(kind=Cue.KIND_MODE, mode=MODES[fold(words[0])], body=_body(words[1:]))
        return None if numbers[:1] == [0] else cue
    if numbers and numbers[0] in range(len(MODES)):
        return Cue(kind=Cue.KIND_MODE, mode=list(MODES.values())[int(numbers[0])], body=_body(words))
    if words and not numbers:
        raise KinesyncError(f"there is no mode '{words[0]}'. {suggest(words[0], MODES)}")
    raise KinesyncError(f"send it one of {', '.join(MODES)}, or 0 to 3 for these.")


def _body(words: list[str]) -> str:
    if len(words) > 1:
        raise KinesyncError("a cue names one agent, or none for all.")
    return words[0] if words else ""


def _signals(words: list[str], numbers: list[float]) -> dict[str, float]:
    if not (words and numbers):
        raise KinesyncError("write signal/NAME, and a number.")
    name = fold("_".join(words))[:_LONGEST]
    if len(numbers) == 1:
        return {name: float(numbers[0])}
    return {f"{name}_{place}": float(number) for place, number in enumerate(numbers, 1)}


def _as_json(value: str | float, files: Mapping[str, Path]) -> str:
    if isinstance(value, float):
        return f"{value:.7g}"  # As a float32, 0.3 is a little more, and might pass a setting's limit.
    if isinstance(value, str) and value in files:
        return json.dumps(str(files[value]))
    # OSC has no passwords, so a sender must not get to choose among this machine's files.
    if isinstance(value, str) and not _PLAIN.fullmatch(value):
        raise KinesyncError("only a number, a plain word or a name under 'files' can be set. List it there.")
    return json.dumps(value)

"""DTrack's frames: one datagram of ASCII lines each."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from kinesync.body.joints import Array

PORT = 5000
DAY = 86_400

_OTHER_LINES = {"6dcal", "3d", "gl", "glcal", "6df", "6dmt", "6dmt2", "6dmtr", "6dcov", "st"}
_GROUPS = re.compile(r"(?:\[[^\[\]]*\]\s*)*")
_BUTTONS_A_WORD = 32


class Target(NamedTuple):
    """A body, a Flystick or a human model's joint, in the room."""

    is_tracked: bool
    position: list[float]
    columns: list[float]
    """Its own X, Y and Z axes. The angles beside them follow no one convention, and are not kept."""

    @property
    def matrix(self) -> Array:
        return np.reshape(self.columns, (3, 3)).T


class Flystick(NamedTuple):
    target: Target
    buttons: list[bool]
    axes: list[float]


@dataclass
class Measurement:
    lines: set[str] = field(default_factory=set)
    """The first words of the known lines that it had."""
    counter: int | None = None
    time_of_day: float | None = None
    unix_time: float | None = None
    latency: float = 0.0
    bodies: dict[int, Target] = field(default_factory=dict)
    flysticks: dict[int, Flystick] = field(default_factory=dict)
    humans: dict[int, dict[int, Target]] = field(default_factory=dict)


def decode(packet: bytes) -> Measurement:
    """Raises `ValueError` for one that is unfit."""
    measurement = Measurement()
    for line in packet.partition(b"\0")[0].decode("ascii").splitlines():
        if words := line.split(maxsplit=1):
            _read_line(measurement, words[0], "".join(words[1:]))
    if not measurement.lines:
        raise ValueError("not DTrack's")
    return measurement


def _read_line(into: Measurement, word: str, rest: str) -> None:
    match word:
        case "fr":
            into.counter = int(rest)
        case "ts":
            into.time_of_day = float(rest)
            if not 0 <= into.time_of_day <= DAY + 1:
                raise ValueError("no time of day")
        case "ts2":
            seconds, microseconds, latency = _numbers(rest)
            into.unix_time, into.latency = seconds + microseconds / 1e6, latency / 1e6
        case "6d":
            (count,), groups = _split(rest)
            into.bodies |= _targets(groups, count)
        case "6di":
            (count,), groups = _split(rest)
            for _ in range(count):
                id, state, _error = _take(groups, 3)
                into.bodies.setdefault(int(id), Target(state > 0, _take(groups, 3), _take(groups, 9)))
        case "6df2":
            (_defined, count), groups = _split(rest)
            into.flysticks = dict(_flystick(groups) for _ in range(count))
        case "6dj":
            (_calibrated, count), groups = _split(rest)
            for _ in range(count):
                id, joints = _take(groups, 2)
                into.humans[int(id)] = _targets(groups, int(joints))
        case _ if word not in _OTHER_LINES:
            return
    into.lines.add(word)


def _targets(groups: Iterator[str], count: int) -> dict[int, Target]:
    targets = {}
    for _ in range(count):
        id, quality = _take(groups, 2)
        targets[int(id)] = Target(quality >= 0, _take(groups, 6)[:3], _take(groups, 9))
    return targets


def _flystick(groups: Iterator[str]) -> tuple[int, Flystick]:
    id, quality, buttons, axes = _take(groups, 4)
    if min(buttons, axes) < 0:
        raise ValueError("a count below zero")
    target = Target(quality >= 0, _take(groups, 3), _take(groups, 9))
    words = math.ceil(buttons / _BUTTONS_A_WORD)
    controls = _take(groups, words + int(axes))
    pressed = [bool(int(word) >> bit & 1) for word in controls[:words] for bit in range(_BUTTONS_A_WORD)]
    return int(id), Flystick(target, pressed[: int(buttons)], controls[words:])


def _split(text: str) -> tuple[list[int], Iterator[str]]:
    """The counts that open a line, and what each pair of brackets after them holds."""
    counts, bracket, groups = text.partition("[")
    if not _GROUPS.fullmatch(bracket + groups):
        raise ValueError("a bracket is missing")
    return list(map(int, counts.split())), iter(re.findall(r"\[(.*?)\]", text))


def _take(groups: Iterator[str], size: int) -> list[float]:
    if len(numbers := _numbers(next(groups, ""))) != size:
        raise ValueError(f"a group lacks its {size} numbers")
    return numbers


def _numbers(text: str) -> list[float]:
    numbers = list(map(float, text.split()))
    if not all(map(math.isfinite, numbers)):
        raise ValueError("not a number")
    return numbers

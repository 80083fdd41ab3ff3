"""Which of a stream's channels hold which joint."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from kinesync import KinesyncError
from kinesync.body import JOINTS, Joint
from kinesync.body.motion import Pose
from kinesync.errors import suggest
from kinesync.lsl.inlet import Stream
from kinesync.lsl.library import Channel
from kinesync.schema import fold

from ..frames import Person
from ..room import Unit, Up, upright_points
from .settings import LslSettings

_NAMES = {
    "head": ("head",),
    "neck": ("neck", "shoulder center"),
    "torso": ("torso", "spine mid", "chest"),
    "shoulder": ("upper arm", "u arm", "arm", "shoulder"),
    "elbow": ("elbow", "lower arm", "fore arm", "forearm", "f arm"),
    "hand": ("wrist", "hand"),
    "hip": ("upper leg", "up leg", "thigh", "hip"),
    "knee": ("knee", "lower leg", "shin", "leg"),
    "foot": ("ankle", "foot"),
}
"""The surest first: a rig that has an upper arm means the collar bone by its shoulder."""
_UNITS: dict[str, Unit] = {"cm": "cm", "centimet": "cm", "mm": "mm", "millimet": "mm"}
_PARTS = {"positionx": "x", "positiony": "y", "positionz": "z", "confidence": "confidence"}
_SUFFIXED = re.compile(r"(.+?)[\W_]*(?:pos(?:ition)?)?[\W_]*([xyz]|confidence)", re.IGNORECASE)
_ABSENT = -1
_BETWEEN = {
    Joint.NECK: [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER],
    Joint.TORSO: [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER, Joint.LEFT_HIP, Joint.RIGHT_HIP],
}


class Layout:
    def __init__(self, stream: Stream, settings: LslSettings) -> None:
        """Raises `KinesyncError` with the rest of a sentence about the stream."""
        if stream.is_text:
            raise KinesyncError("holds text. Set 'stream' to one of positions.")
        self._name, self._columns = stream.name, _columns(stream.channels, settings)
        stated = fold(stream.channels[self._columns[:, 0].max()].unit)
        self._unit = settings.unit or next((_UNITS[each] for each in _UNITS if stated.startswith(each)), "m")
        self._up: Up = settings.up or ("z" if stream.up == "z" else "y")
        self._mirror = (-1 if (settings.handedness or stream.handedness) == "left" else 1, 1, 1)

    def person(self, values: Sequence[float]) -> Person:
        table = np.array([*values, np.nan], dtype=float)[self._columns]
        table[~(np.abs(table) < 1e9)] = np.nan
        positions = upright_points(table[:, :3] * self._mirror, self._up, self._unit)
        confidences = np.where(self._columns[:, 3] == _ABSENT, 1.0, table[:, 3])
        # Many trackers put a point that they have lost at the origin.
        positions[~(confidences > 0) | ~positions.any(axis=1)] = np.nan
        for joint, around in _BETWEEN.items():
            if self._columns[joint, 0] == _ABSENT:
                positions[joint], confidences[joint] = (
                    positions[around].mean(axis=0),
                    confidences[around].min(),
                )
        return Person(self._name, Pose(positions), confidences=confidences)


def _columns(channels: Sequence[Channel], settings: LslSettings) -> np.ndarray:
    """(15, 4): the channels of each joint's x, y, z and confidence."""
    points, columns = _points(channels), np.full((len(JOINTS), 4), _ABSENT)
    if not (points or settings.joints) and len(channels) == 3 * len(JOINTS):
        columns[:, :3] = np.arange(len(channels)).reshape(-1, 3)
    by_words = {_words(name): found for name, found in points.items()}
    for row, joint in enumerate(JOINTS):
        if joint in settings.joints:
            columns[row] = _chosen(settings.joints[joint], points, len(channels))
        elif found := next(filter(None, map(by_words.get, _spellings(joint))), None):
            columns[row] = found
    if (columns == _ABSENT).all():
        has = f"the markers {', '.join(list(points)[:8])}" if points else f"{len(channels)} unnamed channels"
        raise KinesyncError(f"has {has}. Say under 'joints' which joints they are.")
    return columns


def _points(channels: Sequence[Channel]) -> dict[str, list[int]]:
    """By XDF's markers and types, or else by labels such as `head_x`."""
    parts: dict[str, dict[str, int]] = defaultdict(dict)
    for index, channel in enumerate(channels):
        if channel.marker and fold(channel.type) in _PARTS:
            parts[channel.marker].setdefault(_PARTS[fold(channel.type)], index)
        elif not fold(channel.type).startswith("orientation") and (
            match := _SUFFIXED.fullmatch(channel.label)
        ):
            parts[match[1]].setdefault(match[2].lower(), index)
    return {
        name: [found.get(part, _ABSENT) for part in _PARTS.values()]
        for name, found in parts.items()
        if found.keys() >= set("xyz")
    }


def _chosen(choice: int | str, points: dict[str, list[int]], count: int) -> list[int]:
    if found := {fold(name): found for name, found in points.items()}.get(fold(choice)):
        return found
    if not str(choice).isdecimal():
        raise KinesyncError(f"has no marker '{choice}', which 'joints' names. {suggest(choice, points)}")
    if (first := int(choice)) + 3 > count:
        raise KinesyncError(f"has {count} channels, so no joint begins at {first}. Mend 'joints'.")
    return [first, first + 1, first + 2, _ABSENT]


def _spellings(joint: str) -> Iterator[frozenset[str]]:
    side, _, part = joint.rpartition("_")
    return (_words(f"{side} {name}") for name in _NAMES[part])


def _words(name: str) -> frozenset[str]:
    """The same for `ElbowLeft`, `left_elbow` and `LElbow`."""
    words = map(str.lower, re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", name))
    return frozenset({"l": "left", "r": "right"}.get(word, word) for word in words)

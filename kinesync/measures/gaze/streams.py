"""Each module's `Gaze` and `Skeleton` messages about each body, thinned to the ticks and packed as rows."""

import math
import struct
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...messages import Gaze, Skeleton
from .spool import Spool
from .ticks import RATE

Rows: TypeAlias = NDArray[Any]

EYE_FIELDS = (
    "stability",
    "left_pupil_diameter",
    "right_pupil_diameter",
    "left_pupil_size",
    "right_pupil_size",
)
BONES = ("hips", "spine", "chest", "upperChest", "neck", "head", "leftEye", "rightEye")

_GAZE_ROW = np.dtype(
    [
        *[("time", "<f8"), ("basis", "<i4"), ("valid", "?"), ("in_world", "?")],
        *((name, "<f4", 3) for name in ("gaze", "origin", "direction")),
        *((name, "<f4") for name in EYE_FIELDS),
    ]
)
_POSE_ROW = np.dtype(
    [("time", "<f8"), ("has_head", "?"), ("positions", "<f4", (15, 3)), ("rotations", "<f4", (len(BONES), 4))]
)
_pack_gaze = struct.Struct(f"<di??{9 + len(EYE_FIELDS)}f").pack
_pack_pose = struct.Struct(f"<d?{45 + 4 * len(BONES)}f").pack
_UNSEEN, _UNTURNED = [math.nan] * 3, [0.0, 0.0, 0.0, 1.0]
_FURTHEST = 1e6


class Stream(NamedTuple):
    kind: type[Gaze | Skeleton]
    body: str
    source: str


class Streams:
    def __init__(self) -> None:
        self._spool = Spool()
        self._slots: dict[tuple[type[Gaze | Skeleton], str, str], int] = {}
        """Each stream's last. A gaze's slot begins in the middle of a tick, and its first row is kept."""

    def add(self, message: Gaze | Skeleton, time: float) -> None:
        rate, row_of = _PACKING[type(message)]
        stream, slot = (type(message), message.body, message.envelope.source), math.floor(time * rate - 0.499)
        if self._slots.get(stream) != slot:
            self._slots[stream] = slot
            self._spool.add(stream, row_of(message, time))

    def of(self, kind: type[Gaze | Skeleton], body: str | None = None) -> list[Stream]:
        """In the order in which they began."""
        streams = map(Stream._make, self._slots)
        return [stream for stream in streams if stream.kind is kind and body in (None, stream.body)]

    def rows(self, stream: Stream) -> Rows:
        """In order of time, with NaN for every number that cannot be meant."""
        rows = np.frombuffer(self._spool.read(stream), _GAZE_ROW if stream.kind is Gaze else _POSE_ROW)
        if (np.diff(rows["time"]) <= 0).any():
            rows = rows[np.unique(rows["time"], return_index=True)[1]]
        for name in rows.dtype.names or ():
            if (column := rows[name]).dtype == np.float32:
                column[(column > _FURTHEST) | (column < -_FURTHEST)] = np.nan
        return rows


def _gaze_row(gaze: Gaze, time: float) -> bytes:
    numbers: list[float] = []
    for name in ("gaze", "origin", "direction"):
        vector = getattr(gaze, name)
        numbers += (vector.x, vector.y, vector.z) if gaze.valid and gaze.HasField(name) else _UNSEEN
    numbers += [getattr(gaze, name) if gaze.HasField(name) else math.nan for name in EYE_FIELDS]
    return _pack_gaze(time, gaze.basis, gaze.valid, gaze.in_world, *numbers)


def _pose_row(skeleton: Skeleton, time: float) -> bytes:
    numbers, confidences = skeleton.positions[:], skeleton.confidences[:]
    if min(confidences) <= 0:
        numbers = [number if confidences[at // 3] > 0 else math.nan for at, number in enumerate(numbers)]
    places, rotations = _places(tuple(skeleton.bones[:])), skeleton.rotations
    for at in places.values():
        numbers += _UNTURNED if at is None else rotations[at : at + 4]
    return _pack_pose(time, places["head"] is not None, *numbers)


_PACKING: dict[type, tuple[float, Callable[[Any, float], bytes]]] = {
    Gaze: (RATE, _gaze_row),
    Skeleton: (RATE / 2, _pose_row),
}
"""The most rows a second, and how each is made. Poses need fewer, since they are interpolated."""


@lru_cache(maxsize=16)
def _places(bones: tuple[str, ...]) -> dict[str, int | None]:
    return {bone: 4 * bones.index(bone) if bone in bones else None for bone in BONES}

"""Where the head was at a given moment."""

import math
from bisect import bisect_left
from collections import deque
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from kinesync.body.joints import Array
from kinesync.messages import Placed

_KEPT = 512
_WIDEST_GAP = 0.2
"""Seconds between two poses that are still interpolated."""
_NEAREST = 0.03
"""Seconds for which a pose holds when there is none on the other side."""


class Head(NamedTuple):
    time: float
    position: Array
    rotation: Array


class HeadTrail:
    def __init__(self) -> None:
        self._heads: deque[Head] = deque(maxlen=_KEPT)

    @property
    def newest(self) -> float:
        return self._heads[-1].time if self._heads else -math.inf

    def add(self, time: float, placed: Placed) -> bool:
        """False for a pose that is unfit."""
        place, turn = placed.position, placed.rotation
        position, rotation = np.array([place.x, place.y, place.z]), np.array([turn.x, turn.y, turn.z, turn.w])
        size = math.hypot(*rotation)
        if not (0.5 < size < 2 and math.isfinite(time + math.hypot(*position))):
            return False
        while self.newest >= time:
            self._heads.pop()
        self._heads.append(Head(time, position, rotation / size))
        return True

    def at(self, time: float) -> Head | None:
        index = bisect_left(self._heads, time, key=attrgetter("time"))
        around = [self._heads[each] for each in (index - 1, index) if 0 <= each < len(self._heads)]
        if len(around) < 2 or around[1].time - around[0].time > _WIDEST_GAP:
            return next((head for head in around if abs(head.time - time) < _NEAREST), None)
        before, after = around
        share = (time - before.time) / (after.time - before.time)
        same_side = math.copysign(1, before.rotation @ after.rotation)
        rotation = (1 - share) * before.rotation + share * same_side * after.rotation
        position = (1 - share) * before.position + share * after.position
        return Head(time, position, rotation / np.linalg.norm(rotation))

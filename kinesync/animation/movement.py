"""One movement, baked into a table of postures."""

import math
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from ..body.joints import Array
from .posture import CHANNELS, mirror, parts_moved

Kind: TypeAlias = Literal["exercise", "signal", "idle"]

IDLE = "idle"
"""The movement that plays when no other does."""

_LIFTS = [CHANNELS.index(name) for name in ("hips.jump", "left_foot.up", "right_foot.up")]
_CLEARANCE = 0.1
"""Metres of lift that amplitude hardly scales, since a short step must clear the floor too."""


class Movement:
    """`postures` (samples, channels) are evenly spaced from phase 0 to phase 1, for the left side."""

    def __init__(
        self, name: str, kind: Kind, duration: float, postures: Array, *, sided: bool = False
    ) -> None:
        self.name = name
        self.kind = kind
        self.duration = duration
        """Seconds per repetition at speed 1."""
        self.sided = sided
        """Whether a repetition is done with the left side or with the right."""
        self.lifts_feet = bool(postures[:, _LIFTS].any())

        fixed = np.tile(postures[0], (len(postures), 1))
        fixed[:, _LIFTS] = _CLEARANCE * np.tanh(postures[:, _LIFTS] / _CLEARANCE)
        self._left = np.stack([fixed, postures - fixed], axis=1)
        self._right = mirror(self._left) if sided else self._left

    @cached_property
    def channels_used(self) -> Array:
        """1 for each channel of a part that it moves, and 0 for the others."""
        return parts_moved(np.concatenate([self._left, self._right]).sum(axis=1))

    def posture(self, phase: float, amplitude: float = 1.0, *, right: bool = False) -> Array:
        table = self._right if right else self._left
        late, row = math.modf(phase % 1 * (len(table) - 1))
        early = 1 - late
        neighbours = table[int(row) : int(row) + 2].reshape(4, -1)
        posture: Array = np.dot((early, early * amplitude, late, late * amplitude), neighbours)
        return posture

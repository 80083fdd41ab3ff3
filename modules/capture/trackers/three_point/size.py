"""How large the person is."""

from dataclasses import dataclass
from functools import cached_property
from math import hypot

import numpy as np

from kinesync.animation.spatial import Vector
from kinesync.body import Joint
from kinesync.body.rig import STANDARD_RIG, Rig
from kinesync.formats.proportions import STANDARD_POSE

EYE_HEIGHTS = (1.0, 2.1)
"""Metres that a standing person's eyes can be above the floor."""

_EYES = (0.0, 0.07, 0.08)
"""From the standard body's head joint."""
_EYE_HEIGHT = float(STANDARD_POSE[Joint.HEAD, 1]) + _EYES[1]
_SPAN = 2 * float(STANDARD_POSE[Joint.LEFT_HAND, 0])
_ARM_BONES = [bone.endswith(("Shoulder", "Arm", "Hand")) for bone in STANDARD_RIG.names]


@dataclass(frozen=True)
class Size:
    eye_height: float
    span: float
    """From wrist to wrist, with the arms out."""

    @classmethod
    def usual(cls, eye_height: float = _EYE_HEIGHT) -> "Size":
        return cls(eye_height, _SPAN * eye_height / _EYE_HEIGHT)

    @property
    def scale(self) -> float:
        return self.eye_height / _EYE_HEIGHT

    @cached_property
    def rig(self) -> Rig:
        """The standard body, at this height and with arms of this span."""
        offsets = STANDARD_RIG.offsets * self.scale
        offsets[_ARM_BONES, 0] *= self.span / _SPAN / self.scale
        return Rig(STANDARD_RIG.names, STANDARD_RIG.parents, offsets)

    @cached_property
    def offsets(self) -> dict[str, Vector]:
        """The rig's by name, and that of the `eyes` from the head."""
        rows = [*self.rig.offsets.tolist(), [part * self.scale for part in _EYES]]
        return {name: (x, y, z) for name, (x, y, z) in zip((*self.rig.names, "eyes"), rows, strict=True)}

    def length(self, bone: str) -> float:
        """From its parent."""
        return hypot(*self.offsets[bone])


class SizeGuess:
    """Until a calibration, the person is as tall as their eyes are in the highest fifth of the time."""

    _STEP = 0.01
    _NOTICED = 0.025

    def __init__(self) -> None:
        self.size = Size.usual()
        self._heights = np.arange(*EYE_HEIGHTS, self._STEP) + self._STEP / 2
        self._seconds = np.zeros(len(self._heights))

    def push(self, eye_height: float, elapsed: float) -> Size:
        if EYE_HEIGHTS[0] <= eye_height < EYE_HEIGHTS[1]:
            self._seconds[np.abs(self._heights - eye_height).argmin()] += elapsed
            below = self._seconds.cumsum()
            standing = float(self._heights[below.searchsorted(0.8 * below[-1])])
            if abs(standing - self.size.eye_height) > self._NOTICED:
                self.size = Size.usual(standing)
        return self.size

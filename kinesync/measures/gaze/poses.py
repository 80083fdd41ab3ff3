"""Where a body's head is, and where its skeleton says that it looks."""

from functools import reduce

import numpy as np

from ...animation.measures import HEAD_TO_EYE
from ...body import quaternions
from ...body.joints import Array, Joint
from .geometry import Rays, unit
from .streams import BONES, Rows
from .ticks import LONGEST_GAP, interpolated, nearest, picked

_, ABOVE_JOINT, _EYES_AHEAD = HEAD_TO_EYE
"""The `head` joint is at the base of the skull. The head's centre is straight above, level with the eyes."""
_UP, _AHEAD = np.eye(3)[1:]
_NECK, _HEAD, _EYES = BONES.index("neck"), BONES.index("head"), BONES.index("leftEye")


class Poses:
    def __init__(self, rows: Rows) -> None:
        self.times: Array = rows["time"].copy()
        self._positions, self._rotations = rows["positions"], rows["rotations"]
        chain = (self._rotations[:, bone].astype(float) for bone in range(_HEAD + 1))
        self._heads = unit(reduce(quaternions.multiply, chain))
        self._heads[~rows["has_head"]] = np.nan
        joint, neck = (self._positions[:, each].astype(float) for each in (Joint.HEAD, Joint.NECK))
        up = quaternions.rotate(self._heads, _UP)
        for fallback in (unit(joint - neck), _UP):
            up = np.where(np.isfinite(up), up, fallback)
        self._centres = joint + ABOVE_JOINT * up

    @property
    def turns_head(self) -> bool:
        """Some trackers give a head bone, and never turn it."""
        return self._turns(slice(_NECK, _HEAD + 1))

    @property
    def turns_eyes(self) -> bool:
        return self._turns(slice(_EYES, None))

    def centres(self, moments: Array) -> Array:
        return interpolated(self.times, self._centres, moments)

    def joints(self, moments: Array) -> Array:
        return interpolated(self.times, self._positions, moments)

    def heads(self, moments: Array) -> Array:
        """Rotations in the world."""
        return picked(self._heads, nearest(self.times, moments, LONGEST_GAP))

    def rays(self, ticks: Array) -> Rays:
        """From between the eyes. Without eye bones, they look straight ahead."""
        eyes = (self._rotations[:, eye].astype(float) for eye in (_EYES, _EYES + 1))
        in_head = unit(np.add(*(quaternions.rotate(eye, _AHEAD) for eye in eyes)))
        origins = self._centres + quaternions.rotate(self._heads, _EYES_AHEAD * _AHEAD)
        directions = quaternions.rotate(self._heads, in_head)
        rows = nearest(self.times, ticks, LONGEST_GAP)  # Last, since a crowd has a dozen ticks to a pose.
        return Rays(self.times[rows], picked(origins, rows), picked(directions, rows))

    def _turns(self, bones: slice) -> bool:
        return bool((abs(self._rotations[:, bones, :3]) > 1e-4).any())

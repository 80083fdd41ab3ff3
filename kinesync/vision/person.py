"""From one person's readings to a steady body in the room."""

import math

import numpy as np

from ..body.joints import JOINTS, Array, Joint
from .bones import SteadyBones, with_hips_below
from .depth import balanced, with_hips_turned
from .filters import Debounced, OneEuro
from .footing import Stance
from .levelling import Level
from .placement import Placement
from .reading import Reading

_CUTOFF, _GAIN = 1.0, 3.0
"""Hertz at rest, and more for each metre a second."""
_FIRST_STEP, _LONGEST_STEP = 1 / 30, 0.25
"""Seconds that one reading may stand for in a mean."""
_BENT = 0.05
"""How much a bent body says of its bones' lengths, beside a standing one. The network shortens them."""
_ROUNDS = 3
"""Holding the feet stretches the bones, and holding the bones moves the feet. By turns, both settle."""
_GUESSED = 0.1
"""The confidence of a joint that follows from its neighbours."""
_ARM_SEEN = 0.2
_LEGS_KEPT, _LEGS_FOUND = 0.3, 0.5
_PATIENCE = 0.4
"""Seconds before a limb counts as gone, or the legs as back."""

_KNEES = [Joint.LEFT_KNEE, Joint.RIGHT_KNEE]
_LEGS = [*_KNEES, Joint.LEFT_FOOT, Joint.RIGHT_FOOT]
_ARMS = np.array([[Joint.LEFT_ELBOW, Joint.LEFT_HAND], [Joint.RIGHT_ELBOW, Joint.RIGHT_HAND]])


class Person:
    """Everything that is learnt of one person, from when they are found until they are lost."""

    def __init__(self, *, upper_body: bool = False) -> None:
        self.upper_body = self._never_legs = upper_body
        self.level = Level()
        self._legs_seen = Debounced[bool](_PATIENCE)
        self._arms_seen = np.full(len(_ARMS), -math.inf)
        self._smoother = OneEuro(_CUTOFF, _GAIN)
        self._stance = Stance()
        self._bones = SteadyBones()
        self._placement = Placement()
        self._time: float | None = None
        self._stood = -math.inf

    def push(self, reading: Reading, time: float) -> tuple[Array, Array]:
        """Positions (15, 3), NaN where unseen, and confidences (15,)."""
        elapsed = _FIRST_STEP if self._time is None else max(time - self._time, 0.0)
        self._time, seconds = time, min(elapsed, _LONGEST_STEP)
        knee_seen = reading.confidences[_KNEES].max() > (_LEGS_KEPT if self._legs_seen.value else _LEGS_FOUND)
        self.upper_body = self._never_legs or not self._legs_seen.push(bool(knee_seen), time)

        pose = with_hips_below(reading.metres, reading.visibility, up=self.level.axes[1])
        pose = self._smoother.push(pose, elapsed)
        if standing := knee_seen and self.level.push(pose, seconds):
            self._stood = time
        self._bones.push(pose, reading.confidences, seconds * (1 if standing or self.upper_body else _BENT))

        axes = self.level.axes
        pose = with_hips_turned(pose @ axes.T)
        if not self.upper_body:
            self._stance.push(pose, reading, elapsed)
            pose = balanced(self._stance.hold(pose), time - self._stood)
            for _ in range(_ROUNDS):
                pose = self._stance.hold(self._bones.hold(pose))
        pose = self._bones.hold(pose)
        positions = self._placement.push(pose, reading, axes, elapsed, legs=not self.upper_body)

        confidences = self._confidences(reading, time)
        return np.where(confidences[:, None] > 0, positions, np.nan), confidences

    def _confidences(self, reading: Reading, time: float) -> Array:
        """The trunk is always given, and a limb is given whole as long as part of it is seen."""
        given = np.ones(len(JOINTS), dtype=bool)
        given[_LEGS] = not self.upper_body
        self._arms_seen[reading.confidences[_ARMS].max(axis=1) > _ARM_SEEN] = time
        given[_ARMS] = (time - self._arms_seen <= _PATIENCE)[:, None]
        return np.where(given, np.maximum(reading.confidences, _GUESSED), 0.0)

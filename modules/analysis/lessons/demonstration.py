"""Gathers a person's repetitions as they are shown."""

import numpy as np

from kinesync.body import Motion
from kinesync.body.joints import Array

from ..repetitions.cutting import finished_repetitions

_LOOK_EVERY = 0.3
_SETTLING = 0.9
"""Seconds to go on after the last repetition is seen to be ending, so that its end is there."""
_PATIENCE = 20.0
"""Seconds for which the next repetition is awaited."""


class Demonstration:
    def __init__(self, wanted: int, now: float) -> None:
        self.count = 0
        """It never falls, though a later look may cut the repetitions differently."""
        self._wanted = wanted
        self._times: list[float] = []
        self._poses: list[Array] = []
        self._looked = self._counted = now

    def see(self, time: float, pose: Array, now: float) -> None:
        if self._times and time <= self._times[-1]:
            return
        self._times.append(time)
        self._poses.append(pose)
        if now - self._looked >= _LOOK_EVERY:
            self._looked = now
            if (count := len(self.repetitions())) > self.count:
                self.count, self._counted = count, now

    def is_over(self, now: float) -> bool:
        return now - self._counted >= (_SETTLING if self.count >= self._wanted else _PATIENCE)

    def repetitions(self) -> list[Motion]:
        if not self._times:
            return []
        return finished_repetitions(Motion(np.array(self._times), np.array(self._poses)))[: self._wanted]

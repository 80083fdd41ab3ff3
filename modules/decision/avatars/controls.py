"""What one tracked person does with their body to work the page and to get about."""

import math

from kinesync.body import joint_positions
from kinesync.messages import Drive, Pointer, Skeleton

from .leaning import Leaning, Steer
from .pointing import Pointing

_GAP = 1.0
"""Seconds without a skeleton after which it may be somebody else, or somewhere else."""
_SHORTEST_STEP = 1 / 45
"""Faster trackers are thinned out."""
_SILENCE = 0.4
_HORIZON = 1e6


class Controls:
    def __init__(self, body: str) -> None:
        self.steers = False
        self._body = body
        self._leaning: Leaning | None = None
        self._pointing = Pointing()
        self._time = self._came = -math.inf
        self._is_driving = False

    def see(self, skeleton: Skeleton, now: float, *, may_point: bool) -> list[Drive | Pointer]:
        elapsed = skeleton.envelope.time - self._time
        if abs(elapsed) < _SHORTEST_STEP:
            return []
        self._time, self._came = skeleton.envelope.time, now
        if not 0 < elapsed < _GAP:
            self._leaning, self._pointing = None, Pointing()
            return []
        pose = joint_positions(skeleton)
        pose[~(abs(pose) < _HORIZON).all(axis=1)] = math.nan
        self._leaning = (self._leaning or Leaning()) if self.steers else None
        orders: list[Drive | Pointer] = []
        if drive := self._drive(self._leaning.steer(pose, elapsed) if self._leaning else Steer()):
            orders.append(drive)
        if may_point and (point := self._pointing.point(pose, elapsed)):
            orders.append(Pointer(body=self._body, x=point[0], y=point[1]))
        return orders

    def halt_if_unseen(self, now: float) -> Drive | None:
        return self._drive(Steer()) if now - self._came > _SILENCE else None

    def _drive(self, steer: Steer) -> Drive | None:
        """One at rest follows the last that moves. More would fight with the page's keys."""
        was_driving, self._is_driving = self._is_driving, any(steer)
        return Drive(body=self._body, **steer._asdict()) if was_driving or self._is_driving else None

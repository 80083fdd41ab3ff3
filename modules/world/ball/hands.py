"""Where everybody stands, where their hands are, and whose hands are their own."""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from kinesync.body import Joint
from kinesync.body.joints import Array
from kinesync.messages import Headset, Skeleton, Whereabouts
from kinesync.world.geometry import Point

_WRISTS = (Joint.LEFT_HAND, Joint.RIGHT_HAND)
_FRESH = 0.5
"""Seconds for which a hand is where it was last seen."""
_TRACKED_FOR = 2.0
"""Seconds. A camera often loses a hand for a moment."""
_BASELINE = 0.03
"""The fewest seconds over which a velocity is measured."""


class Hand(NamedTuple):
    side: int
    """0 is the left."""
    at: Array
    velocity: Array
    age: float

    @property
    def speed(self) -> float:
        return math.hypot(*self.velocity)


class Trail:
    """One hand's latest places."""

    def __init__(self, side: int) -> None:
        self._side = side
        self._seen: deque[tuple[float, list[float]]] = deque(maxlen=6)

    def add(self, time: float, at: list[float]) -> None:
        if math.isfinite(sum(at)):
            self._seen.append((time, at))

    def hand(self, now: float) -> Hand | None:
        if not self._seen or now - self._seen[-1][0] > _FRESH:
            return None
        time, at = self._seen[-1][0], np.array(self._seen[-1][1])
        earlier = (each for each in reversed(self._seen) if _BASELINE <= time - each[0] <= _FRESH)
        then, was = next(earlier, (-math.inf, at))
        return Hand(self._side, at, (at - was) / (time - then), max(0.0, now - time))


def _pair() -> tuple[Trail, Trail]:
    return Trail(0), Trail(1)


@dataclass
class Figure:
    """Somebody in the world, as far as the ball is concerned."""

    person: bool
    at: Point = (0.0, 0.0)
    facing: float = 0.0
    _wrists: tuple[Trail, Trail] = field(default_factory=_pair)
    _controllers: tuple[Trail, Trail] = field(default_factory=_pair)
    _tracked_at: float = -math.inf

    def stand(self, where: Whereabouts) -> None:
        self.at, self.facing = (where.x, where.z), where.facing

    def pose(self, skeleton: Skeleton) -> None:
        """As the crowd shows them."""
        for trail, joint in zip(self._wrists, _WRISTS, strict=True):
            trail.add(skeleton.envelope.time, skeleton.positions[3 * joint : 3 * joint + 3])

    def track(self, skeleton: Skeleton, now: float) -> None:
        """As a tracker sees them, in a space of its own. It moves the crowd's wrists."""
        if any(skeleton.confidences[joint] > 0 for joint in _WRISTS):
            self._tracked_at = now

    def wear(self, headset: Headset, now: float) -> None:
        if not headset.in_world:
            return
        held = headset.left_controller, headset.right_controller
        for trail, controller in zip(self._controllers, held, strict=True):
            if controller.HasField("position"):
                at = controller.position
                trail.add(headset.envelope.time, [at.x, at.y, at.z])
                self._tracked_at = now

    def is_tracked(self, now: float) -> bool:
        return self.person and now - self._tracked_at < _TRACKED_FOR

    def hands(self, now: float) -> list[Hand]:
        both = zip(self._controllers, self._wrists, strict=True)
        return [hand for controller, wrist in both if (hand := controller.hand(now) or wrist.hand(now))]

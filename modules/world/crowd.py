"""Moves walkers together, and never lets two touch or one leave the floor."""

import cmath
import math

import numpy as np

from kinesync.animation.easing import capped
from kinesync.world.routes import Routes

from .avoidance import Avoidance
from .right_of_way import REACH, give_way
from .vectors import Vector, dot, pair, unit
from .walker import Walker

APART = 0.405
"""The least distance between centres: 0.4 m, and some to spare for a message's rounding."""
_ELBOW_ROOM = 0.55
"""Metres between those who choose where to stand."""
_SEARCHED = [cmath.rect(0.2 * math.sqrt(index), 2.4 * index) for index in range(2500)]
"""Offsets that spiral evenly out to 10 m."""
_LONGEST_STEP = 0.05
"""Seconds. At top speed it is too short to jump a wall, or to reach somebody who was not near."""
_DODGING = 2.5
"""How much harder than it would choose a body accelerates to avoid another."""


class Crowd:
    def __init__(self, routes: Routes, solid: bool = True) -> None:
        self.routes = routes
        self.walkers: list[Walker] = []
        self._solid = solid
        """If not, bodies pass through each other."""
        self._avoidance = Avoidance(routes, solid)

    def add(self, at: Vector, facing: float) -> Walker:
        self.walkers.append(Walker(at, facing, self.routes))
        return self.walkers[-1]

    def within(self, metres: float, at: Vector) -> list[Walker]:
        return [walker for walker in self.walkers if abs(walker.at - at) < metres]

    def has_room_at(self, at: Vector, walker: Walker | None = None) -> bool:
        """Nobody else is there, or due back there."""
        return not any(
            abs(other.at - at) < _ELBOW_ROOM or (not other.travelling and abs(other.spot - at) < _ELBOW_ROOM)
            for other in self.walkers
            if other is not walker
        )

    def room_near(self, at: Vector, walker: Walker | None = None) -> Vector | None:
        """The nearest free spot that can be reached from `at`."""
        on_floor = (at + offset for offset in _SEARCHED if self.routes.fits(pair(at + offset)))
        spots = (spot for spot in on_floor if self.has_room_at(spot, walker))
        return next((spot for spot in spots if self.routes.reaches(pair(at), pair(spot))), None)

    def finds_spot_taken(self, walker: Walker) -> bool:
        """Only from close by, since whoever is there may yet leave."""
        return (
            self._solid
            and abs(walker.spot - walker.at) < 1.5
            and any(
                other is not walker and not other.travelling and abs(other.spot - walker.spot) < 0.47
                for other in self.walkers
            )
        )

    def step(self, seconds: float) -> None:
        steps = math.ceil(seconds / _LONGEST_STEP - 1e-6)
        for _ in range(steps):
            self._step(seconds / steps)

    def _step(self, seconds: float) -> None:
        walkers = self.walkers
        for walker in walkers:
            if walker.way and not walker.travelling and self.finds_spot_taken(walker):
                walker.spot, walker.way = walker.at, None
        wishes = [walker.wish(seconds) for walker in walkers]
        if not any(wishes) and not any(walker.velocity for walker in walkers):
            for walker in walkers:
                walker.move(0j, 0j, seconds)
            return
        near = self._neighbours() if self._solid else [[] for _ in walkers]
        for walker, others in zip(walkers, near, strict=True):
            walker.squeezing = walker.way is not None and any(walkers[index].tucked for index in others)
        wanted = give_way(walkers, wishes, near)
        safe = self._avoidance.steer(walkers, wanted, seconds)
        for walker, wish, own, avoiding, others in zip(walkers, wishes, wanted, safe, near, strict=True):
            velocity = _within_reach(walker, own, own if walker.tucked else avoiding, seconds)
            if velocity:
                velocity = (
                    self._allowed(walker, velocity * seconds, [walkers[i].at for i in others]) / seconds
                )
            walker.move(velocity, wish, seconds)

    def _neighbours(self) -> list[list[int]]:
        at = np.array([walker.at for walker in self.walkers])
        near: list[list[int]] = [[] for _ in at]
        for one, other in np.argwhere(abs(at - at[:, None]) < REACH + 0.05).tolist():
            if one != other:
                near[one].append(other)
        return near

    def _allowed(self, walker: Walker, step: Vector, others: list[Vector]) -> Vector:
        """Bodies move one at a time, each only to where there is room, so the guarantee holds throughout."""
        for other in others:
            gap = other - walker.at
            excess = dot(step, unit(gap)) - max(0.0, abs(gap) - APART - 0.002) / 2
            if excess > 0:
                step -= unit(gap) * excess
        end = walker.at + step
        if any(abs(other - end) < APART for other in others) or not self.routes.fits(pair(end)):
            return 0j
        return step


def _within_reach(walker: Walker, wanted: Vector, safe: Vector, seconds: float) -> Vector:
    change = safe - walker.velocity
    dodging = safe != wanted and dot(change, walker.velocity) < 0 and bool(wanted)
    return walker.velocity + capped(change, walker.agility * seconds * (_DODGING if dodging else 1))

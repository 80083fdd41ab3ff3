"""Chooses what an avatar looks at."""

from collections.abc import Mapping
from math import atan2, copysign, hypot, radians

from numpy.random import Generator

from kinesync.animation.spatial import Vector
from kinesync.messages import Whereabouts

from ..gaze import Eyeline, Look

_DRIFTING, _ATTENDING = 0.4, 0.5
_REACTION = (0.05, 0.6)
"""Seconds. Every span here is drawn anew each time, so that no two avatars move as one."""
_OVER_THE_SHOULDER = radians(105), radians(125)
_GAPING = (2.5, 6.0)
_IN_FRONT, _STILL_IN_FRONT = radians(75), radians(95)
_STICKINESS = 0.7
"""Another agent takes the gaze over once it is this share of the distance away."""
_WALKING = 0.3
"""Metres a second."""
_LOOKING, _GLANCING = (2.5, 8.0), (0.6, 1.6)
_GLANCE_ASIDE, _GLANCE_UP = (radians(10), radians(35)), (radians(-14), radians(6))
_DOWNCAST = radians(-7)
_FAR = 4.0


class Drifting:
    """The look over the shoulder."""

    def __init__(self, rng: Generator) -> None:
        self.is_on = False
        self._rng = rng
        self._hesitation = rng.uniform(*_REACTION)
        self._side = self._left = self._up = self._remaining = 0.0

    def look(self, own: Eyeline, engagement: float, head_turn: float, dt: float) -> Look | None:
        """It goes to the side that the person's own head is turned to, if it is."""
        if (engagement < (_ATTENDING if self.is_on else _DRIFTING)) != self.is_on:
            self._hesitation -= dt
            if self._hesitation <= 0:
                self.is_on, self._hesitation = not self.is_on, self._rng.uniform(*_REACTION)
                self._side, self._remaining = copysign(1, head_turn or self._rng.uniform(-1, 1)), 0.0
        if not self.is_on:
            return None
        self._remaining -= dt
        if self._remaining <= 0:
            self._remaining = self._rng.uniform(*_GAPING)
            self._left = self._side * self._rng.uniform(*_OVER_THE_SHOULDER)
            self._up = self._rng.uniform(radians(-5), radians(15))
        return Look(own.point(self._left, self._up, _FAR))


class Watching:
    """For a visitor whose page does not say where they look."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._agent = ""
        self._glance: tuple[float, float] | None = None
        self._remaining = rng.uniform(0, _LOOKING[1])

    def look(self, own: Eyeline, where: Whereabouts | None, agents: Mapping[str, Vector]) -> Look:
        """`agents` says where the eyes of each are."""
        if where and hypot(where.velocity_x, where.velocity_z) > _WALKING:
            left = atan2(where.velocity_x, where.velocity_z) - own.heading
            # Whoever backs away does not look behind them.
            if abs(own.bearing(point := own.point(left, _DOWNCAST, _FAR)).left) < _STILL_IN_FRONT:
                return Look(point)
        distances = {}
        for agent, eyes in agents.items():
            bearing, is_watched = own.bearing(eyes), agent == self._agent
            if abs(bearing.left) < (_STILL_IN_FRONT if is_watched else _IN_FRONT):
                distances[agent] = bearing.distance * (_STICKINESS if is_watched else 1)
        self._agent = min(distances, key=distances.__getitem__, default="")
        if self._agent:
            return Look(agents[self._agent], self._agent, is_face=True)
        return Look(own.point(0.0, 0.0, _FAR))

    def glancing(self, own: Eyeline, look: Look, dt: float) -> Look:
        """Now and then beside `look`, with the head going half the way."""
        rng = self._rng
        self._remaining -= dt
        if self._remaining <= 0:
            aside = copysign(rng.uniform(*_GLANCE_ASIDE), rng.uniform(-1, 1))
            self._glance = None if self._glance else (aside, rng.uniform(*_GLANCE_UP))
            self._remaining = rng.uniform(*(_GLANCING if self._glance else _LOOKING))
        if self._glance is None:
            return look
        (left, up, _), (aside, above) = own.bearing(look.point), self._glance
        head = own.point(left + aside / 2, up + above / 2, _FAR)
        return Look(own.point(left + aside, up + above, _FAR), head=head)


def along(own: Eyeline, view: Vector) -> Look:
    x, y, z = view
    return Look(own.point(atan2(x, z) - own.heading, atan2(y, hypot(x, z)), _FAR))

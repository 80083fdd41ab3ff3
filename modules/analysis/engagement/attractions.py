"""What is worth looking at in a world, and whether somebody does."""

import math
from typing import NamedTuple

from kinesync.animation.easing import ramp
from kinesync.animation.spatial import Vector
from kinesync.messages import Scene, Whereabouts
from kinesync.world.geometry import facing_towards, point, turn_between

_AGENT_RADIUS, _AGENT_HEIGHT = 0.4, 1.3
_EXHIBIT_RADIUS = 0.5
_FURTHEST_EXHIBIT = 6.0
"""Metres. From further off, it just happens to be in the way."""


class Ray(NamedTuple):
    """In the world. Angles are in degrees."""

    origin: Vector
    facing: float
    up: float


class Cone(NamedTuple):
    """Degrees past a thing's edge up to which it is seen, and from which it is not."""

    seen: float
    unseen: float


class Attractions:
    """The agents, the pictures, and what the places show. Seats and plants are everywhere, so not those."""

    def __init__(self) -> None:
        self.agents: dict[str, Whereabouts | None] = {}
        self._exhibits: list[tuple[Vector, float]] = []

    def furnish(self, scene: Scene) -> None:
        shown = [
            (each.sight, _EXHIBIT_RADIUS) for each in scene.places if point(each.sight) != point(each.at)
        ]
        shown += [(each.at, each.width / 2) for each in scene.pictures]
        self._exhibits = [((at.x, at.y, at.z), radius) for at, radius in shown]

    def in_view(self, ray: Ray, cone: Cone) -> float | None:
        """From 0 to 1, for whatever is seen best. Nothing if there is nothing to see."""
        things = [((at.x, _AGENT_HEIGHT, at.z), _AGENT_RADIUS) for at in self.agents.values() if at]
        if not (things or self._exhibits):
            return None
        things += [each for each in self._exhibits if math.dist(each[0], ray.origin) < _FURTHEST_EXHIBIT]
        return 1 - ramp(min((_miss(ray, *thing) for thing in things), default=math.inf), *cone)


def _miss(ray: Ray, middle: Vector, radius: float) -> float:
    origin, spot = ray.origin[::2], middle[::2]
    distance = math.dist(origin, spot)
    aside = turn_between(ray.facing, facing_towards(origin, spot))
    above = math.degrees(math.atan2(middle[1] - ray.origin[1], distance)) - ray.up
    return math.hypot(aside, above) - math.degrees(math.atan2(radius, distance))

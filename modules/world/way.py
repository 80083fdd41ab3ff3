"""A route, and how far along it somebody is."""

from itertools import accumulate, pairwise

from kinesync.world.routes import Routes

from .vectors import Vector, dot, pair

_LOOK_AHEAD = 0.8


class Way:
    def __init__(self, points: list[Vector], routes: Routes) -> None:
        self.points = points
        self._routes = routes
        legs = [abs(end - start) for start, end in pairwise(points)]
        self._to_go = [*accumulate(reversed(legs), initial=0.0)][::-1]
        self._next = 1

    @classmethod
    def plan(cls, start: Vector, goal: Vector, routes: Routes) -> "Way | None":
        route = routes.route(pair(start), pair(goal))
        return cls([complex(*each) for each in route], routes) if route else None

    @property
    def length(self) -> float:
        return self._to_go[0]

    @property
    def aim(self) -> Vector:
        return self.points[self._next]

    def remaining(self, at: Vector) -> float:
        return abs(self.aim - at) + self._to_go[self._next]

    def advance(self, at: Vector) -> bool:
        """Aim past the points that are near or behind. False if the way is out of sight."""
        points, furthest = self.points, self._next
        while furthest < len(points) - 1:
            offset = at - points[furthest]
            if abs(offset) > _LOOK_AHEAD and dot(offset, points[furthest + 1] - points[furthest]) < 0:
                break
            furthest += 1
        for index in range(furthest, self._next - 1, -1):
            if self._routes.is_clear(pair(at), pair(points[index])):
                self._next = index
                return True
        return False

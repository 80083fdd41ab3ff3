"""Smooth ways through a scene, which keep clear of its walls and furniture."""

import math
from itertools import pairwise

from ..messages import Scene
from .corners import Corners
from .geometry import Point, ahead, point, solids

_PLANNED = 0.3
"""Metres that a route keeps from everything. It is more than a body needs..."""
_SIGHTED = 0.15
"""...and this is less, so that a body which is pushed against a wall does not lose sight of its route."""
_STANDING = 0.24
_NOOK_DEPTHS = (0.3, 0.6, 1.0, 1.5)
_BERTHS = (0.4, 0.25, 0.12)
"""How much wider a corner is taken, where there is room."""
_ROUNDING = 0.6
"""Metres before a corner at which the curve begins."""


class Routes:
    def __init__(self, scene: Scene) -> None:
        import shapely

        taken = shapely.union_all([shapely.Polygon(outline) for outline in solids(scene)])
        self.floor = shapely.Polygon(map(point, scene.floor)).difference(taken)
        """What the solids leave."""
        self._edge = self.floor.boundary
        self._sighted = self.floor.buffer(-_SIGHTED, quad_segs=3)
        shapely.prepare([self.floor, self._edge, self._sighted])
        planned = self.floor.buffer(-_PLANNED, join_style="mitre", mitre_limit=1.2)
        self._pieces = shapely.STRtree(shapely.get_parts(planned))
        self._corners: dict[int, Corners] = {}

    def is_free(self, point: Point) -> bool:
        """Whether there is room to stand."""
        import shapely

        spot = shapely.Point(point)
        return bool(self.floor.contains(spot) and not self._edge.dwithin(spot, _STANDING))

    def fits(self, point: Point) -> bool:
        """Whether a body can be there at a squeeze."""
        import shapely

        return bool(shapely.intersects_xy(self._sighted, *point))

    def is_clear(self, start: Point, goal: Point) -> bool:
        """Whether the straight line grazes nothing."""
        import shapely

        return bool(self._sighted.contains_properly(shapely.linestrings([start, goal])))

    def reaches(self, start: Point, goal: Point) -> bool:
        return self._ends(start, goal) is not None

    def nearest(self, goal: Point, start: Point) -> Point:
        """The nearest point to `goal` that can be reached from `start`."""
        if self.reaches(start, goal):
            return goal
        way_in = self._way_in(start)
        return _closest(way_in[0], goal) if way_in else start

    def route(self, start: Point, goal: Point) -> list[Point] | None:
        """From `start` to `goal`, both included."""
        ends = self._ends(start, goal)
        if ends is None:
            return None
        piece, way_in, way_out = ends
        taut = piece.shortest(way_in, way_out)
        if taut is None:
            return None
        smooth = _rounded(_rounded(self._widened(taut, piece), piece), piece)
        return [start, *smooth[0 if math.dist(start, way_in) > _SIGHTED else 1 : -1], goal]

    def _ends(self, start: Point, goal: Point) -> tuple[Corners, Point, Point] | None:
        """The piece of floor that both belong to, and where one steps on to it and off it."""
        way_in, way_out = self._way_in(start), self._join(goal)
        if way_in and way_out and way_in[0] is way_out[0] and self.is_free(goal):
            return *way_in, way_out[1]
        return None

    def _way_in(self, at: Point) -> tuple[Corners, Point] | None:
        """A body can squeeze in where no route leads, so it may first have to step out of a nook."""
        around = (ahead(at, facing, metres) for metres in _NOOK_DEPTHS for facing in range(0, 360, 10))
        outside = (self._join(each) for each in around if self.is_clear(at, each))
        return self._join(at) or next(filter(None, outside), None)

    def _join(self, at: Point) -> tuple[Corners, Point] | None:
        """The piece of floor that a point belongs to, and where one steps on to it."""
        import shapely

        near = self._pieces.query(shapely.Point(at), "dwithin", _PLANNED).tolist()
        steps = [(piece, _closest(piece, at)) for piece in map(self._piece, sorted(near))]
        return min(steps, key=lambda each: math.dist(each[1], at), default=None)

    def _piece(self, index: int) -> Corners:
        if index not in self._corners:
            self._corners[index] = Corners(self._pieces.geometries[index])
        return self._corners[index]

    def _clearance(self, at: Point) -> float:
        import shapely

        return float(shapely.shortest_line(self._edge, shapely.Point(at)).length)

    def _widened(self, taut: list[Point], piece: Corners) -> list[Point]:
        """Move each bend away from what it goes round, but no nearer to anything else."""
        way = taut.copy()
        for index in range(1, len(way) - 1):
            before, bend, after = taut[index - 1 : index + 2]
            inside = _between(_towards(bend, before, 0.01), _towards(bend, after, 0.01), 0.5)
            for berth in _BERTHS:
                wider = _towards(bend, inside, -berth)
                roomy = self._clearance(wider) > _PLANNED + 0.6 * berth
                if roomy and piece.holds(way[index - 1], wider, after):
                    way[index] = wider
                    break
        return way


def _closest(piece: Corners, at: Point) -> Point:
    import shapely

    if shapely.intersects_xy(piece.area, *at):
        return at
    x, z = shapely.shortest_line(piece.area, shapely.Point(at)).coords[0]
    return x, z


def _between(origin: Point, goal: Point, share: float) -> Point:
    return origin[0] + share * (goal[0] - origin[0]), origin[1] + share * (goal[1] - origin[1])


def _towards(origin: Point, goal: Point, metres: float) -> Point:
    return _between(origin, goal, metres / (math.dist(origin, goal) or math.inf))


def _rounded(way: list[Point], piece: Corners) -> list[Point]:
    """Cut each bend, where there is room to."""
    cuts = [min(_ROUNDING, math.dist(*leg) / 4) for leg in pairwise(way)]
    rounded = way[:1]
    for before, bend, after, lengths in zip(way, way[1:], way[2:], pairwise(cuts), strict=False):
        cut = [_towards(bend, before, min(lengths)), _towards(bend, after, min(lengths))]
        rounded += cut if piece.holds(*cut) else [bend]
    return [*rounded, way[-1]]

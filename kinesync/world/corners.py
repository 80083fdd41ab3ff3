"""The visibility graph of one connected piece of floor."""

from __future__ import annotations

import heapq
import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .geometry import Point

if TYPE_CHECKING:
    from shapely import Polygon

_EFFORT = 20_000
"""About how many links a search may try at first. In a large scene, each corner tries only its nearest."""
_START = -1


class Corners:
    """A shortest way bends only at corners that jut into the floor. Links are found as searches need them."""

    def __init__(self, area: Polygon) -> None:
        import shapely

        self.area = area
        # A line along the edge must not fail by rounding.
        self._lenient = area.buffer(0.002, join_style="mitre")
        shapely.prepare([self.area, self._lenient])
        rings = shapely.get_rings(shapely.orient_polygons(area))
        outlines = [shapely.get_coordinates(ring)[:-1] for ring in rings]
        at = np.concatenate(outlines)
        before = np.concatenate([np.roll(outline, 1, axis=0) for outline in outlines]) - at
        after = np.concatenate([np.roll(outline, -1, axis=0) for outline in outlines]) - at
        juts = _cross(before, after) > 0
        self._at, self._before, self._after = at[juts], before[juts], after[juts]
        self._points: list[Point] = [(x, z) for x, z in self._at.tolist()]
        self._links: dict[tuple[int, int], list[int]] = {}

    def holds(self, *line: Point) -> bool:
        import shapely

        return bool(self._lenient.contains_properly(shapely.linestrings(line)))

    def shortest(self, start: Point, goal: Point) -> list[Point] | None:
        if self.holds(start, goal):
            return [start, goal]
        tried = max(12, _EFFORT // (len(self._points) + 1))
        while not (way := self._search(start, goal, tried)) and tried < len(self._points):
            tried *= 4
        return way

    def _search(self, start: Point, goal: Point, tried: int) -> list[Point] | None:
        came_from: dict[int, int] = {}
        frontier = [(0.0, 0.0, _START, _START)]
        while frontier:
            _, walked, corner, previous = heapq.heappop(frontier)
            if corner in came_from:
                continue
            came_from[corner] = previous
            here = start if corner == _START else self._points[corner]
            if self.holds(here, goal):
                way = [goal]
                while corner != _START:
                    way.append(self._points[corner])
                    corner = came_from[corner]
                return [start, *reversed(way)]
            for onward in self._seen(start, tried) if corner == _START else self._linked(corner, tried):
                if onward not in came_from:
                    there = self._points[onward]
                    length = walked + math.dist(here, there)
                    heapq.heappush(frontier, (length + math.dist(there, goal), length, onward, corner))
        return None

    def _linked(self, corner: int, tried: int) -> list[int]:
        if (corner, tried) not in self._links:
            grazing = _grazes(self._at - self._at[corner], self._before[corner], self._after[corner])
            self._links[corner, tried] = self._seen(self._points[corner], tried, grazing, corner)
        return self._links[corner, tried]

    def _seen(
        self, origin: Point, tried: int, among: NDArray[np.bool_] | bool = True, corner: int = _START
    ) -> list[int]:
        import shapely

        rays = self._at - origin
        corners = np.flatnonzero(among & _grazes(rays, self._before, self._after))
        if len(corners) > tried:
            # The next few along its own edge come first, since nearer ones may all be behind walls.
            distances = np.hypot(*rays[corners].T) * (abs(corners - corner) > 3)
            corners = corners[np.argpartition(distances, tried)[:tried]]
        ends = self._at[corners]
        lines = shapely.linestrings(np.stack([np.broadcast_to(origin, ends.shape), ends], axis=1))
        return list(corners[shapely.contains_properly(self._lenient, lines)].tolist())


def _cross(one: NDArray[np.float64], other: NDArray[np.float64]) -> NDArray[np.float64]:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def _grazes(
    rays: NDArray[np.float64], before: NDArray[np.float64], after: NDArray[np.float64]
) -> NDArray[np.bool_]:
    """Whether each line has both edges of its corner on one side, as a taut string would."""
    return _cross(rays, before) * _cross(rays, after) > -1e-9

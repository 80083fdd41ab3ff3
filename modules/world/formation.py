"""Where a group may stand in front of its leader."""

import cmath
import math

from kinesync.messages import Scene
from kinesync.world.geometry import solids
from kinesync.world.routes import Routes

from .vectors import Vector, direction, pair, vector

_ROWS = 10
_FIRST_ROW = 1.5
"""Metres from the leader, at least."""
_FAN = math.radians(62)
_WINGS = math.radians(125)
"""How far round to either side people stand, at first and once the fan is full."""
_THINNING = 0.15
"""How much wider the gaps are with each row."""
_SEEN_OVER = 1.2
"""Metres of height."""
_FROM_THE_SIGHT = 1.3
_FROM_A_PASSAGE = 0.6


class Formation:
    def __init__(self, scene: Scene, routes: Routes, spacing: float) -> None:
        import shapely

        self._routes = routes
        self._spacing = spacing
        tall = Scene(
            walls=(each for each in scene.walls if each.height > _SEEN_OVER),
            obstacles=(each for each in scene.obstacles if each.height > _SEEN_OVER),
        )
        self._screens = shapely.STRtree([shapely.Polygon(outline) for outline in solids(tall)])
        self._passages = [vector(scene.entrance), *(vector(seat.access) for seat in scene.seats)]

    def rows(self, leader: Vector, facing: float, sight: Vector) -> list[list[Vector]]:
        """Arcs of spots, from the best to the worst, and each from its middle outwards."""
        fan, wings = [], []
        for row in range(_ROWS):
            radius = max(_FIRST_ROW, 1.3 * self._spacing) + row * self._spacing
            step = 2 * math.asin(self._spacing * (1 + _THINNING * row) / (2 * radius))
            # Each row looks through the gaps of the one before.
            turns = [(index + row % 2 / 2) * step for index in range(-20, 20)]
            spots = {
                turn: leader + direction(facing) * cmath.rect(radius, turn)
                for turn in sorted(turns, key=abs)
                if abs(turn) < _WINGS
            }
            good = [turn for turn, spot in spots.items() if self._suits(spot, leader, sight)]
            fan.append([spots[turn] for turn in good if abs(turn) < _FAN])
            wings.append([spots[turn] for turn in good if abs(turn) >= _FAN])
        return [row for row in fan + wings if row]

    def _suits(self, spot: Vector, leader: Vector, sight: Vector) -> bool:
        import shapely

        pointing = shapely.LineString([pair(leader), pair(sight)])
        return (
            abs(spot - sight) > _FROM_THE_SIGHT
            and pointing.distance(shapely.Point(pair(spot))) > _FROM_A_PASSAGE
            and all(abs(spot - passage) > _FROM_A_PASSAGE for passage in self._passages)
            and self._routes.is_free(pair(spot))
            and not len(self._screens.query(shapely.LineString([pair(leader), pair(spot)]), "intersects"))
            and self._routes.reaches(pair(leader), pair(spot))
        )

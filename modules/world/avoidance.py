"""ORCA, which picks for each body the safe velocity that is nearest to the one it wants."""

from collections.abc import Sequence
from typing import Any

from kinesync.world.routes import Routes

from .vectors import Vector, pair
from .walker import Walker

_RADIUS = 0.225
_SQUEEZED_RADIUS = 0.185
"""Of somebody who edges past a sitter's knees, as along a row."""
_NEIGHBOURS = 8
_SIGHT = 3.0
"""Metres, at a walk."""
_FORESIGHT = 1.2
_DASH_FORESIGHT = 0.4
_WALL_FORESIGHT = 0.35
"""Seconds."""
_FAR_AWAY = 1000.0
_TILE = 24.0
_SPARE_TILES = 8


class Avoidance:
    def __init__(self, routes: Routes, of_bodies: bool = True) -> None:
        self._sight = _SIGHT if of_bodies else 0.0
        self._floor = routes.floor.simplify(0.001)
        self._tiles: set[tuple[int, int]] = set()
        self._orca: Any = None

    def steer(self, walkers: Sequence[Walker], wanted: Sequence[Vector], seconds: float) -> list[Vector]:
        self._survey(walkers)
        self._make_room_for(len(walkers))
        orca = self._orca
        for index, (walker, velocity) in enumerate(zip(walkers, wanted, strict=True)):
            # Whoever wants to stand still does so, and does not tremble with every passer-by.
            top_speed = max(abs(velocity) + 0.2, abs(walker.velocity)) if velocity else 0.0
            orca.set_agent_position(index, pair(walker.at))
            orca.set_agent_velocity(index, pair(walker.velocity))
            orca.set_agent_pref_velocity(index, pair(velocity))
            orca.set_agent_max_speed(index, top_speed)
            orca.set_agent_radius(index, _SQUEEZED_RADIUS if walker.squeezing else _RADIUS)
            orca.set_agent_neighbor_dist(index, self._sight * max(1.0, top_speed / 1.5) if velocity else 0.0)
            orca.set_agent_time_horizon(index, _DASH_FORESIGHT if walker.dashing else _FORESIGHT)
        orca.set_time_step(seconds)
        orca.do_step()
        safe = map(orca.get_agent_velocity, range(len(walkers)))
        return [complex(each.x, each.y) for each in safe]

    def _survey(self, walkers: Sequence[Walker]) -> None:
        """ORCA takes minutes to index thousands of walls, so it learns only of tiles with people on."""
        tiles = {(round(each.at.real / _TILE), round(each.at.imag / _TILE)) for each in walkers}
        if tiles <= self._tiles:
            return
        import pyrvo
        import shapely

        self._tiles = tiles | self._tiles if len(self._tiles - tiles) < _SPARE_TILES else tiles
        middles = shapely.MultiPoint([(x * _TILE, z * _TILE) for x, z in sorted(self._tiles)])
        known = self._floor.intersection(middles.buffer(_TILE / 2 + _SIGHT, cap_style="square"))
        self._orca = pyrvo.RVOSimulator()
        self._orca.set_agent_defaults(_SIGHT, _NEIGHBOURS, _FORESIGHT, _WALL_FORESIGHT, _RADIUS, 0.0)
        for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(known, exterior_cw=True))):
            self._orca.add_obstacle(ring.coords[:-1])
        self._orca.process_obstacles()

    def _make_room_for(self, count: int) -> None:
        """ORCA cannot forget an agent, so spare ones wait out of sight."""
        for _ in range(self._orca.get_num_agents(), count):
            self._orca.add_agent((0.0, 0.0))
        for spare in range(count, self._orca.get_num_agents()):
            self._orca.set_agent_position(spare, (_FAR_AWAY + 10 * spare, _FAR_AWAY))

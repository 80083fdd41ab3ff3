import math
from itertools import pairwise

import numpy as np
import pytest

pytest.importorskip("pyrvo", reason="needs the world extra")
pytest.importorskip("shapely", reason="needs the world extra")

import shapely

from benchmarks.crowds import add_wall, random_goals, room, two_rooms
from kinesync.world.geometry import facing_towards, turn_between
from kinesync.world.routes import Routes


def test_a_corner_is_taken_in_a_wide_curve():
    scene = room(12, 12)
    add_wall(scene, (0, -6), (0, 0))
    routes = Routes(scene)
    route = routes.route((-2, -4), (2, -4))
    headings = [facing_towards(*leg) for leg in pairwise(route)]
    assert max(abs(turn_between(*two)) for two in pairwise(headings)) < 35
    assert shapely.LineString(route).distance(routes.floor.boundary) > 0.45
    assert shapely.LineString(route).length < 1.25 * 2 * math.hypot(2, 4)


@pytest.mark.parametrize(("door", "passable"), [(0.9, True), (0.75, True), (0.5, False)])
def test_a_door_is_passable_if_it_is_wide_enough(door, passable):
    routes = Routes(two_rooms(6, door))
    assert routes.reaches((-1, 2), (1, 2)) == passable
    assert (routes.route((-1, 2), (1, 2)) is not None) == passable


@pytest.mark.parametrize("seed", range(3))
def test_routes_keep_clear_of_obstacles(seed):
    scene, starts, goals = random_goals(40, np.random.default_rng(seed))
    routes = Routes(scene)
    for ends in zip(starts, goals, strict=True):
        start, goal = ((end.real, end.imag) for end in ends)
        route = routes.route(start, goal)
        assert (route[0], route[-1]) == (start, goal)
        assert shapely.LineString(route).distance(routes.floor.boundary) > 0.2


def test_the_nearest_point_is_on_ones_own_side_of_a_wall():
    routes = Routes(two_rooms(6, 0.2))
    assert routes.nearest((3, 2), (-3, 0)) == pytest.approx((-0.375, 2), abs=0.01)
    assert routes.nearest((-50, 0), (-3, 0)) == pytest.approx((-5.7, 0), abs=0.01)
    assert routes.nearest((-2, 1), (-3, 0)) == (-2, 1)
    assert not routes.is_free((0, 2))


def test_a_body_finds_its_way_from_against_a_wall_and_out_of_a_nook():
    scene = two_rooms(6, 1)
    add_wall(scene, (-3, 3), (-3, 2))
    add_wall(scene, (-3.65, 3), (-3.65, 2))
    routes = Routes(scene)
    for start in ((-0.24, 2), (-3.325, 2.7)):
        assert routes.is_clear(*routes.route(start, (3, 2))[:2])


def test_a_way_is_found_past_hundreds_of_corners():
    scene = room(60, 60)
    for row in range(6):
        side = (-1) ** row
        corners = [(side * (x * 0.58 - 30), 2.5 * row - 25 + 0.6 * (x % 2)) for x in range(100)]
        for ends in pairwise(corners):
            add_wall(scene, *ends)
    routes = Routes(scene)
    route = shapely.LineString(routes.route((0, -28), (0, 28)))
    assert routes.floor.contains(route)
    assert 330 < route.length < 420

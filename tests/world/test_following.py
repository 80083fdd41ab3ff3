import math
from itertools import combinations

import numpy as np
import pytest

pytest.importorskip("pyrvo", reason="needs the world extra")
pytest.importorskip("shapely", reason="needs the world extra")

from tests.world.navigating import DONE, FAILED, Place, at, faces, speed

LEVELS = {"a": 0.95, "b": 0.9, "c": 0.85, "d": 0.6, "e": 0.55, "f": 0.1}


def gathered(folder, agents=None, **settings):
    hall = Place(folder, agents={"guide": {"at": [0, 3]}, **(agents or {})}, **settings)
    hall.announce(*reversed(LEVELS))
    hall.engage(**LEVELS)
    assert hall.run("guide", "lead", "front") == DONE
    hall.advance(12)
    return hall


@pytest.fixture
def hall(tmp_path):
    return gathered(tmp_path)


def test_the_more_engaged_stand_nearer_and_walk_faster_and_all_face_the_leader(hall):
    distances = [hall.distance(body, "guide") for body in LEVELS]
    assert np.diff(distances).min() > -0.15
    assert 1.3 < distances[0] < distances[3] - 0.5 < distances[5] - 1
    assert at(hall["guide"]) == pytest.approx((0, -3), abs=0.13)
    assert all(hall[body].z > -2.6 and faces(hall[body], hall["guide"]) for body in LEVELS)
    assert all(math.dist(at(hall[body]), (-1.5, -2)) > 1.1 for body in LEVELS)
    assert max(map(speed, hall.track("a"))) > max(map(speed, hall.track("f"))) + 0.2


def test_a_lasting_change_sorts_the_group_again_but_flicker_does_not(hall):
    rng, began = np.random.default_rng(0), hall.harness.now
    for _ in range(40):
        hall.engage(**{body: level + rng.uniform(-0.3, 0.3) for body, level in LEVELS.items()})
        hall.advance(0.5)
    assert not any(speed(where) for body in LEVELS for where in hall.track(body, began))
    hall.engage(**LEVELS | {"a": 0.1, "f": 1})
    hall.advance(14)
    assert hall.distance("f", "guide") < 1.7 < 3 < hall.distance("a", "guide")


def test_the_group_stays_while_its_leader_calls_on_somebody(hall):
    before = dict(hall.bodies)
    assert hall.run("guide", "go", "f") == DONE
    assert hall.distance("guide", "f") == pytest.approx(1, abs=0.15)
    assert faces(hall["guide"], hall["f"])
    assert hall.run("guide", "go", "front") == DONE
    hall.advance(4)
    assert all(math.dist(at(before[body]), at(hall[body])) < 0.2 for body in before)


def test_a_latecomer_joins_and_a_wanderer_stays_away_until_it_follows_again(hall):
    hall.announce("late")
    hall.drive("a", 1, turn_left=1)
    assert not hall["a"].following
    assert hall.run("a", "go", "side") == DONE
    hall.advance(5)
    assert hall.distance("late", "guide") < 3.5 < hall.distance("a", "guide")
    hall.order("a", "follow")
    hall.advance(14)
    assert hall["a"].following
    assert hall.distance("a", "guide") < 2.6


def test_spots_are_spaced_in_sight_of_the_leader_and_clear_of_other_agents(tmp_path):
    hall = gathered(tmp_path, {"helper": {"at": [0, -0.7]}}, spacing=1.8)
    assert min(hall.distance(*two) for two in combinations(LEVELS, 2)) > 1.5
    assert min(hall.distance(body, "helper") for body in LEVELS) > 0.75
    hall.run("guide", "lead", spot=(2, -5), facing=45)
    hall.advance(15)
    assert all(hall[body].x < 3 or hall[body].z > -2 for body in LEVELS)


def test_the_keenest_get_the_seats_and_rise_when_led_on(hall):
    hall.order("guide", "seat_group", number=9)
    hall.advance(15)
    assert {body for body in LEVELS if hall[body].HasField("seat")} == {"a", "b"}
    assert (hall["guide"].errand, hall["guide"].progress) == (0, DONE)
    hall.run("guide", "lead", "side")
    hall.advance(15)
    assert all(hall.distance(body, "guide") < 4.5 for body in LEVELS)


def test_a_dismissed_group_stays_put_and_a_visitor_cannot_command_it(hall):
    hall.order("guide", "dismiss_group")
    began = hall.harness.now
    hall.order("a", "seat_group")
    assert hall.run("a", "lead", "side") == FAILED
    hall.engage(f=1)
    hall.advance(8)
    assert not any(speed(where) for body in LEVELS for where in hall.track(body, began))

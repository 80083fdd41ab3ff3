import math
import random

import pytest

pytest.importorskip("pyrvo", reason="needs the world extra")
pytest.importorskip("shapely", reason="needs the world extra")

from kinesync.messages import Whereabouts
from tests.world.navigating import DONE, FAILED, Place, at, speed

COURT = "floor: [15, 24]\nentrance: {at: [0, 8]}\ncourt: {size: [9, 18]}\n"


def court(folder, spots, **settings):
    return Place(folder, COURT, agents={name: {"at": spot} for name, spot in spots.items()}, **settings)


@pytest.mark.parametrize("goal", [(3, 5), (0, 2), (-0.1, 5.05)])
def test_a_dash_goes_straight_off_in_any_direction_and_stops_on_the_spot(tmp_path, goal):
    place = court(tmp_path, {"a": (0, 5)})
    place.order("a", "dash", spot=goal, facing=-30)
    place.advance(1.6)
    assert place["a"].progress == DONE
    assert math.dist(at(place["a"]), goal) < 0.02
    assert place["a"].facing == pytest.approx(-30, abs=3)
    detours = (math.dist((0, 5), at(each)) + math.dist(at(each), goal) for each in place.track("a"))
    assert max(detours) < math.dist((0, 5), goal) + 0.02


def test_a_dash_that_is_aimed_afresh_loses_no_speed(tmp_path):
    place = court(tmp_path, {"a": (-6, 5)})
    for step in range(20):
        place.order("a", "dash", spot=(6, 5 + 0.01 * step), facing=180)
        place.advance(0.1)
    assert [speed(each) for each in place.track("a", since=0.7)] == pytest.approx([4] * 27, abs=0.05)


def test_a_dash_goes_round_the_net_and_stops_short_of_a_wall(tmp_path):
    place = court(tmp_path, {"a": (2, 2)})
    assert place.run("a", "dash", spot=(2, -30)) == DONE
    assert at(place["a"]) == pytest.approx((2, -11.7), abs=0.05)
    assert place.run("a", "dash") == FAILED


def test_whoever_stands_or_is_slower_gives_way_to_a_dash(tmp_path):
    place = court(tmp_path, {"fast": (-3, 5), "slow": (2, 5), "idle": (0, 5)})
    place.order("slow", "dash", spot=(0, 5), speed=2)
    place.order("fast", "dash", spot=(0, 5), speed=4)
    place.advance(2)
    assert min(math.dist(at(each), (0, 5)) for each in place.track("fast")) < 0.05


def test_those_who_dash_about_at_random_never_touch(tmp_path):
    rng = random.Random(1)
    place = court(tmp_path, {f"p{index}": (index - 3, 4) for index in range(6)})
    for _ in range(100):
        place.order(f"p{rng.randrange(6)}", "dash", spot=(rng.uniform(-4, 4), rng.uniform(0, 4)))
        place.advance(0.1)  # It checks every tick.
    assert max(speed(each) for each in place.harness.published(Whereabouts)) > 3.5


def test_without_avoidance_bodies_pass_through_each_other_but_not_the_net(tmp_path):
    place = court(tmp_path, {"a": (-2, 2), "b": (0, 2), "c": (3, 1)}, avoidance=False)
    place.order("a", "go", spot=(0, 2))
    place.order("c", "dash", spot=(3, -1))
    place.harness.advance(5)
    assert math.dist(at(place.track("a")[-1]), at(place.track("b")[-1])) < 0.05
    assert max(each.x for each in place.track("c")) > 5.1


@pytest.mark.parametrize(
    ("pace", "controls", "reached"),
    [
        (1, {"left": 1}, 0.7),
        (2.5, {"forward": 1}, 3.5),
        (2.5, {"left": 1}, 3.15),
        (2.5, {"forward": -1}, 3.15),
    ],
)
def test_pace_quickens_a_visitor(tmp_path, pace, controls, reached):
    place = court(tmp_path, {}, pace=pace)
    place.announce("ann")
    place.drive("ann", 0.75, **controls)
    assert speed(place["ann"]) == pytest.approx(reached, abs=0.01)

import math

import numpy as np
import pytest
from pydantic import ValidationError

pytest.importorskip("pyrvo", reason="needs the world extra")
pytest.importorskip("shapely", reason="needs the world extra")

from kinesync import KinesyncError
from kinesync.messages import Drive, Envelope, Errand, Presence, Scene, Whereabouts
from kinesync_modules.world.module import WorldNavigation
from tests.world.navigating import DONE, FAILED, Place, at, faces, speed

GUIDE = {"guide": {"name": "Guide", "at": "front"}}
GONE = Presence.STATUS_GONE


@pytest.fixture
def hall(tmp_path):
    hall = Place(tmp_path, agents=GUIDE)
    hall.announce("ann", name="Ann")
    hall.advance(0.1)
    return hall


def test_agents_start_where_the_settings_say(tmp_path):
    agents = {"a": {"at": "SIDE"}, "b": {"at": [1, 2], "facing": 30}, "c": {"at": "red"}, "d": {}}
    hall = Place(tmp_path, agents=agents)
    hall.advance(0.1)
    starts = [(*at(hall[body]), hall[body].facing) for body in agents]
    assert np.allclose(starts, [(-6, 2, 90), (1, 2, 30), (5.6, 0, -90), (0, 5, 180)])
    assert hall.states("red") == [("occupied", "c")]
    assert hall.presences("a")[0].kind == Presence.KIND_AGENT
    assert len(hall.harness.published(Scene)) == 1


@pytest.mark.parametrize(
    ("agents", "complaint"),
    [
        ({"a": {"at": "frnt"}}, "no such place or seat.*Front"),
        ({"a": {"at": [3, -4]}}, "no room for 'a'"),
        ({"a": {"at": "red"}, "b": {"at": "red"}}, "no room for 'b'"),
        ({"a": {"at": [1, 2, 3]}}, "two numbers"),
    ],
)
def test_a_bad_start_is_refused(tmp_path, agents, complaint):
    with pytest.raises((KinesyncError, ValidationError), match=complaint):
        Place(tmp_path, agents=agents)


def test_an_errand_reports_its_number_and_progress(hall):
    assert hall.run("ann", "go", "side", number=7) == DONE
    assert (*at(hall["ann"]), hall["ann"].facing / 100) == pytest.approx((-6, 2, 0.9), abs=0.04)
    steps = dict.fromkeys((where.errand, where.progress, where.following) for where in hall.track("ann"))
    assert list(steps) == [(0, 0, True), (7, Whereabouts.PROGRESS_UNDER_WAY, False), (7, DONE, False)]


@pytest.mark.parametrize("errand", [("go", "nowhere"), ("go", "cupboard"), ("go",), ("go", "ann"), ("turn",)])
def test_an_impossible_errand_fails(hall, errand):
    assert hall.run("ann", *errand) == FAILED


def test_a_spot_out_of_reach_or_taken_gives_way_to_the_nearest(hall):
    assert hall.run("ann", "go", spot=(100, 4), speed=9) == DONE
    assert at(hall["ann"]) == pytest.approx((7.7, 4), abs=0.05)
    assert max(map(speed, hall.track("ann"))) == pytest.approx(4, abs=0.2)
    assert hall.run("ann", "go", "front") == DONE
    assert hall.distance("ann", "guide") < 0.8
    assert at(hall["guide"]) == pytest.approx((0, -3), abs=0.05)


def test_turning_and_halting(hall):
    assert hall.run("guide", "turn", facing=-100) == DONE
    assert hall["guide"].facing == pytest.approx(-100, abs=3)
    assert hall.run("guide", "turn", "ann") == DONE
    assert faces(hall["guide"], hall["ann"])
    hall.order("ann", "go", "front")
    hall.advance(2)
    assert hall.run("ann", "unspecified") == DONE
    hall.advance(3)
    assert 2.5 < hall["ann"].z < 3.5


def test_a_drive_moves_a_body_in_its_own_directions_and_lapses(hall):
    hall.drive("ann", 2, forward=1)
    hall.advance(2)
    assert (hall["ann"].x, speed(hall["ann"])) == pytest.approx((0, 0), abs=0.01)
    assert 1.5 < hall["ann"].z < 2.5
    hall.drive("ann", 2, left=1)
    assert hall["ann"].x < -1
    hall.drive("ann", 0.75, turn_left=1)
    assert -120 < hall["ann"].facing < -80


def test_an_idle_drive_lets_an_errand_go_on(hall):
    hall.order("ann", "go", "side")
    hall.drive("ann", 10)
    assert hall["ann"].progress == DONE


def test_a_page_speaks_before_a_tracker_and_the_body_stays_for_either(hall):
    hall.announce("partner", source="tracker", name="Somebody", unclaimed=True)
    hall.announce("partner", name="Bo")
    hall.announce("partner", source="tracker", name="Somebody", unclaimed=True)
    hall.announce("partner", status=GONE)
    hall.announce("partner", source="tracker", status=GONE)
    told = [(each.name, each.status == GONE) for each in hall.presences("partner")]
    assert told == [("Somebody", False), ("Bo", False), ("Somebody", False), ("Somebody", True)]
    hall.advance(0.1)
    assert "partner" not in hall.bodies


def test_a_source_that_is_long_unheard_takes_its_visitors_along_and_brings_them_back(hall):
    hall.harness.unheard.add("page")
    hall.advance(10)
    assert "ann" in hall.bodies
    hall.advance(15)
    assert "ann" not in hall.bodies
    assert hall.presences("ann")[-1].status == GONE
    hall.harness.unheard.clear()
    hall.advance(2)
    assert "ann" in hall.bodies


def test_nobody_can_remove_an_agent_or_pose_as_one(hall):
    hall.announce("guide", status=GONE)
    hall.announce("bo", kind=Presence.KIND_AGENT)
    hall.advance(1.5)
    assert [each.name for each in hall.presences("guide")] == ["Guide"]
    assert "guide" in hall.bodies
    assert hall.presences("bo")[0].kind == Presence.KIND_PERSON


def test_a_visitor_too_many_waits_for_somebody_to_leave(tmp_path):
    hall = Place(tmp_path, most_visitors=2)
    hall.announce(*"abc")
    hall.advance(1.5)
    assert set(hall.bodies) == {"a", "b"}
    assert "full" in hall.harness.module.problem
    hall.announce("a", status=GONE)
    hall.advance(1.5)
    assert set(hall.bodies) == {"b", "c"}
    assert not hall.harness.module.problem


def test_a_restarted_world_carries_on(hall, tmp_path):
    hall.announce("bo")
    hall.run("ann", "sit", "red", number=3)
    hall.order("guide", "lead", "side", number=4)
    hall.advance(3)

    class Restarted(WorldNavigation):
        recall = hall.harness.module.recall

    again = Place(tmp_path, module=Restarted, agents=GUIDE)
    again.advance(0.1)
    assert all(math.dist(at(hall[body]), at(again[body])) < 1.3 for body in hall.bodies)
    assert again.presences("ann")[0].name == "Ann"
    assert (again["ann"].seat, again["ann"].errand, again["ann"].progress) == (hall["ann"].seat, 3, DONE)
    assert (again.finish("guide"), again["guide"].errand) == (DONE, 4)
    again.advance(8)
    assert again.distance("bo", "guide") < 1.7


@pytest.mark.parametrize("seed", range(3))
def test_any_orders_leave_the_world_in_order(tmp_path, seed):
    rng, bodies = np.random.default_rng(seed), ["guide", *"abcde"]
    hall = Place(tmp_path, agents=GUIDE)
    hall.announce(*"abcde")
    for _ in range(120):
        body, luck = rng.choice(bodies), rng.uniform()
        if luck < 0.6:
            kind = rng.choice([*Errand.Kind.keys(), "KIND_SIT"]).removeprefix("KIND_")
            target = rng.choice(["", "", "", "red", "blue", "side", "a", "guide"])
            hall.order(body, kind, target, tuple(rng.uniform(-9, 9, 2)), speed=rng.choice([0, 4]))
            hall.advance(rng.exponential(0.7))
        elif luck < 0.85:
            forward, left, turn_left = rng.uniform(-2, 2, 3)
            hall.drive(body, 1, forward=forward, left=left, turn_left=turn_left)
        else:
            hall.announce(body, status=rng.choice([Presence.STATUS_HERE, GONE]))
    hall.announce(*"abcde")
    for index, body in enumerate(bodies):
        hall.order(body, "go", spot=(index - 3, 3))
    assert [hall.finish(body) for body in bodies] == [DONE] * 6
    assert hall.states("red")[-1] == hall.states("blue")[-1] == ("free", "")


def test_one_source_at_rest_does_not_halt_anothers_drive(hall):
    hall.harness.send("orders", Drive(envelope=Envelope(source="avatars"), body="ann", forward=1))
    hall.harness.send("orders", Drive(body="ann"))
    hall.advance(0.45)
    assert speed(hall["ann"]) > 0.5

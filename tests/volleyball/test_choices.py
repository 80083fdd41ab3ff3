"""What players make of what they see."""

import math

import pytest

from kinesync.animation import GAZE
from kinesync.messages import Drive, Errand, Headset, Input, Layer, Match, Stroke, Targets

from .court import FAR, NEAR, PERSON, Statues

SERVE = (-2.8, 2.0, -9.5)
TO_BLUE_5 = (-2.5, 0.1, 6.8)
WITH_A_PERSON = [PERSON if body == "blue-5" else body for body in NEAR]


def goals(statues, body):
    return {(round(each.spot.x, 2), round(each.spot.z, 2)) for each in statues.sent(Errand, body)}


@pytest.mark.parametrize("gaze", [True, False])
def test_the_best_placed_player_receives_and_nobody_else(gaze):
    statues = Statues(gaze=gaze)
    statues.hit("red-1", SERVE, TO_BLUE_5, watch=1.3)
    assert statues.who("receives") == ["blue-5"]
    assert [each.body for each in statues.harness.published(Stroke)][-1] == "blue-5"
    assert statues.sent(Stroke, "blue-5")[-1].kind == Stroke.KIND_BUMP


@pytest.mark.parametrize(("facing", "moves"), [(180, True), (0, False)])
def test_a_ball_behind_an_agent_does_not_move_it(facing, moves):
    statues = Statues(near=["blue-1"])
    statues.stand("blue-1", (0, 4.95), facing)
    statues.hit("red-1", SERVE, (1.5, 0.1, 3.5), watch=1.0)
    assert (goals(statues, "blue-1") != {(0, 4.95)}) == moves


def test_an_agent_reacts_late():
    statues = Statues()
    statues.hit("red-1", SERVE, TO_BLUE_5, watch=0.15)
    assert not statues.who("receives")


def test_an_agent_judges_the_ball_better_as_it_watches():
    statues = Statues(skill=0)
    statues.hit("red-1", SERVE, TO_BLUE_5, flight=2.2, watch=2.0)
    _post, first, *_, before_last, last = (
        (each.spot.x, each.spot.z) for each in statues.sent(Errand, "blue-5")
    )
    assert math.dist(before_last, last) < 0.15 < math.dist(first, last)


def test_an_agent_goes_on_what_it_last_saw():
    statues = Statues()
    statues.hit("red-1", SERVE, TO_BLUE_5, watch=0.8)
    statues.stand("blue-5", (-2.79, 6.3), 0)
    statues.harness.advance(0.5)
    assert statues.sent(Stroke, "blue-5")


def test_an_agent_who_has_lost_the_ball_turns_to_find_it():
    statues = Statues(near=["blue-1"])
    statues.call(Match.PHASE_RALLY)
    statues.lay(0, 11, watch=1.6)
    assert statues.sent(Errand, "blue-1")[-1].facing == 270


def test_a_ball_that_is_going_out_is_left():
    statues = Statues()
    statues.hit("red-1", SERVE, (-2.5, 0.1, 10.2), watch=1.3)
    assert not statues.who("receives")
    assert not statues.harness.published(Stroke)


def test_the_last_toucher_leaves_the_ball_and_gives_way():
    statues = Statues()
    statues.hit("blue-3", (0, 1.0, 2.1), (0.2, 1.9, 2.4), touches=1)
    assert statues.who("gives way") == ["blue-3"]
    assert len(statues.who("sets")) == 1


def test_a_team_with_no_touch_left_lets_the_ball_drop():
    statues = Statues()
    statues.hit("blue-3", (0, 1.0, 2.1), (2.5, 1.9, 2.0), touches=3, watch=1.5)
    assert not statues.harness.published(Stroke)


def test_a_persons_ball_is_left_to_them_and_played_only_on_a_press():
    statues = Statues(near=WITH_A_PERSON)
    statues.hit("red-1", SERVE, TO_BLUE_5, watch=1.3)
    assert not statues.harness.published(Stroke)
    statues.harness.send("visitors", Input(body=PERSON, control="ball.play"))
    statues.harness.advance(0.04)
    assert [(each.body, each.kind) for each in statues.harness.published(Stroke)] == [
        (PERSON, Stroke.KIND_BUMP)
    ]


@pytest.mark.parametrize("wears_a_headset", [True, False])
def test_a_tracked_person_plays_unaided_and_is_walked_on_only_without_a_headset(wears_a_headset):
    statues = Statues(near=WITH_A_PERSON, tracked=[PERSON])
    statues.stand(PERSON, (6, 8), 180)
    statues.call(Match.PHASE_HANDOVER, body="red-1")
    if wears_a_headset:
        statues.harness.send("visitors", Headset(body=PERSON, in_world=True))
    statues.harness.advance(0.3)
    statues.harness.send("visitors", Input(body=PERSON, control="ball.play"))
    statues.hit("red-1", SERVE, TO_BLUE_5, watch=1.4)
    assert not any(statues.sent(kind, PERSON) for kind in (Stroke, Targets))
    assert bool(statues.sent(Errand, PERSON)) != wears_a_headset


def test_a_person_is_walked_to_their_place_only_once_they_leave_the_keys():
    statues = Statues(near=WITH_A_PERSON)
    statues.call(Match.PHASE_HANDOVER, body="red-1")
    for _ in range(20):
        statues.harness.send("visitors", Drive(body=PERSON, forward=1))
        statues.harness.advance(0.1)
    assert not statues.sent(Errand, PERSON)
    statues.harness.advance(1.5)
    assert goals(statues, PERSON) == {(-2.79, 6.3)}


@pytest.mark.parametrize(("handover", "fetchers"), [(True, ["red-4"]), (False, [])])
def test_the_nearest_fetches_the_ball(handover, fetchers):
    statues = Statues(handover=handover)
    statues.call(Match.PHASE_HANDOVER, body="blue-1")
    statues.lay(2.5, -0.6)
    assert statues.who("fetches the ball") == fetchers


def test_gaze_follows_the_ball_and_else_goes_to_the_server():
    def regard():
        last = [each for each in statues.sent(Targets, "blue-4") if GAZE in each.joints][-1]
        return list(last.positions)

    statues = Statues()
    statues.call(Match.PHASE_SERVE, body="red-1")
    statues.harness.advance(1)
    assert regard() == pytest.approx([-2.79, 1.6, -6.3], abs=0.2)
    statues.call(Match.PHASE_RALLY, toucher="red-1", touches=3)
    statues.lay(1, -3)
    assert regard() == pytest.approx([1, 0.1, -3], abs=0.2)


def test_without_gaze_no_head_is_turned():
    statues = Statues(gaze=False)
    statues.hit("red-1", SERVE, TO_BLUE_5)
    assert Layer.LAYER_GAZE not in {each.layer for each in statues.harness.published(Targets)}


def test_a_team_of_twelve_is_counted_as_malformed_and_play_goes_on():
    statues = Statues()
    statues.harness.send("world", Match(near=Match.Team(players=NEAR + FAR)))
    statues.hit("red-1", SERVE, TO_BLUE_5)
    assert statues.harness.module.losses.malformed == 1
    assert statues.who("receives") == ["blue-5"]

"""Play in the real scenario."""

import pytest

from benchmarks.volleyball import play_set
from kinesync.messages import Drive, Input, Match, Position, Presence, Stroke, Touch, Whereabouts
from kinesync.world.flight import REACH

from .court import PERSON, SmallGame

pytestmark = pytest.mark.usefixtures("world")


def test_twelve_agents_play_points_with_their_hands_and_keep_apart():
    figures = play_set(seed=100, points=25, most_rallies=2)
    assert len(figures.rallies) == 2
    assert max(figures.rallies) >= 4
    assert set(figures.strokes) == {"take", "throw", "serve", "bump", "set", "attack"}
    assert max(figures.reaches) <= REACH + 0.01
    assert figures.most_excess < 0.005
    assert figures.closest >= 0.4
    assert max(figures.waits) < 15


def test_a_person_on_keys_is_handed_the_ball_serves_plays_and_gives_their_place_back():
    game = SmallGame()
    person = Presence(body=PERSON, kind=Presence.KIND_PERSON, status=Presence.STATUS_HERE)
    press = Input(body=PERSON, control="ball.play")
    with game.simulation:
        game.send(person)
        assert game.until(Touch, kind=Stroke.KIND_THROW).body != PERSON
        assert game.until(Touch).body == PERSON
        game.until(Whereabouts, body="blue-1", that=lambda where: where.HasField("seat"))

        game.send(Drive(body=PERSON, view=Position(x=-1, z=-1)))
        game.send(press)
        assert game.until(Touch, within=1, kind=Stroke.KIND_SERVE).body == PERSON
        received = game.until(Touch, within=3, kind=Stroke.KIND_BUMP)
        assert received.at.x < -2 and received.at.z < 0

        def pressing(touch):
            game.send(press)
            return touch.body == PERSON and touch.number > 1

        game.until(Touch, within=60, that=pressing)

        person.status = Presence.STATUS_GONE
        game.send(person)
        game.until(Match, within=40, that=lambda match: "blue-1" in match.near.players)
        game.until(Whereabouts, body="blue-1", that=lambda where: where.x > -4.5)


def test_the_control_condition_is_played_too():
    game = SmallGame("gaze=false", "avoidance=false", "handover=false")
    with game.simulation:
        assert game.until(Touch).kind == Stroke.KIND_THROW
        game.until(Touch, within=40, number=3)

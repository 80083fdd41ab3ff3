import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from kinesync import KinesyncError
from kinesync.body import Joint, to_skeleton
from kinesync.messages import Ball, Headset, Input, Match, Presence, Stroke, Touch, Whereabouts
from kinesync.scenarios import scenarios
from kinesync.testing import Harness
from kinesync.world import load_scene
from kinesync.world.flight import GRAVITY, RADIUS, REACH, TOP_SPEED, Flight
from kinesync_modules.world.ball.hall import Hall, Met, lies_still
from kinesync_modules.world.ball.module import BallWorld

pytestmark = pytest.mark.usefixtures("world")

SCENE = scenarios()["volleyball"].with_name("scene.yaml")
TEAMS = {
    "near": {"name": "Blue", "colour": "blue", "players": ["b1", "b2"]},
    "far": {"name": "Red", "colour": "red", "players": ["r1", "r2"]},
}
SERVING = (3, 1.5, 9.6)
FRAME = 1 / 30


class Court:
    """Players are only a pair of wrists, which are wherever they are put."""

    def __init__(self, **settings):
        self.harness = Harness(BallWorld, {"scene": SCENE, **TEAMS, **settings})
        self.wrists, self.headsets = {}, {}
        for body in ("b1", "b2", "r1", "r2"):
            self.admit(body, Presence.KIND_AGENT)
        self.run(0.3)

    def admit(self, body, kind=Presence.KIND_PERSON, status=Presence.STATUS_HERE):
        self.harness.send("world", Presence(body=body, kind=kind, status=status))

    @property
    def match(self):
        return self.harness.published(Match)[-1]

    @property
    def ball(self):
        return Flight.of(self.harness.published(Ball)[-1])

    @property
    def score(self):
        return self.match.near.points, self.match.far.points, self.match.reason

    def run(self, seconds):
        for _ in range(round(seconds / FRAME)):
            for body, (x, y, z) in self.wrists.items():
                positions = np.zeros((15, 3))
                positions[[Joint.LEFT_HAND, Joint.RIGHT_HAND]] = x, y, z
                self.harness.send("world", Whereabouts(body=body, x=x, z=z))
                self.harness.send("bodies", to_skeleton(positions, body))
            for body, hands in self.headsets.items():
                held = {f"{side}_controller": {"position": as_position(at)} for side, at in hands.items()}
                self.harness.send("tracked", Headset(body=body, in_world=True, **held))
            self.harness.advance(FRAME)

    def stroke(self, body, kind, aim=(0, 0, 0), flight=1.5, latest=3):
        stroke = Stroke(body=body, kind=kind, aim=as_position(aim), flight=flight, latest=latest)
        self.harness.send("players", stroke)

    def fetch(self):
        """The server picks the ball up, and carries it behind their end line."""
        server = self.match.body
        self.wrists = {server: self.ball.at}
        self.stroke(server, Stroke.KIND_TAKE)
        self.run(0.2)
        self.wrists = {server: np.multiply(SERVING, (1, 1, -1 if server in self.match.far.players else 1))}
        self.run(3)
        return server

    def serve(self, aim, flight=1.5):
        self.stroke(self.fetch(), Stroke.KIND_SERVE, aim, flight)
        self.run(2 * FRAME)

    def play(self, body, at, aim):
        """For a ball that is on its way to `at`."""
        self.wrists = {body: at}
        self.stroke(body, Stroke.KIND_BUMP, aim)
        self.run(1.5)

    def finish(self):
        self.wrists = {}
        self.run(8)
        return self.score


def as_position(point):
    return dict(zip("xyz", map(float, point), strict=True))


@pytest.mark.parametrize(
    ("aim", "flight", "score"),
    [
        ((0, RADIUS, -5), 1.5, (1, 0, Match.REASON_IN)),
        ((4.5, RADIUS, -9), 1.5, (1, 0, Match.REASON_IN)),
        ((0, RADIUS, -9.2), 1.5, (0, 1, Match.REASON_OUT)),
        ((4.7, RADIUS, -8), 1.5, (0, 1, Match.REASON_OUT)),
        ((3, 1.8, 0), 0.6, (0, 1, Match.REASON_NET)),
        ((3, 0.6, 0), 0.6, (0, 1, Match.REASON_NET)),
        ((3, 9, 3), 0.7, (0, 1, Match.REASON_OUT)),
    ],
    ids=["in", "on the corner", "long", "wide", "into the net", "under the net", "at the ceiling"],
)
def test_a_serve_is_judged_by_where_it_goes(aim, flight, score):
    court = Court()
    court.serve(aim, flight)
    assert court.finish() == score


@pytest.mark.parametrize(
    ("players", "score"),
    [
        (["r1", "r2", "r1"], (0, 1, Match.REASON_IN)),
        (["r1", "r2", "r1", "r2"], (1, 0, Match.REASON_FOUR_TOUCHES)),
        (["r1", "r1"], (1, 0, Match.REASON_DOUBLE_TOUCH)),
    ],
)
def test_a_team_has_three_touches_and_a_player_not_two_in_a_row(players, score):
    court, spots = Court(), [(-index, 1.5, -5) for index in range(len(players))]
    court.serve(spots[0])
    for body, (at, aim) in zip(players, pairwise([*spots, (0, RADIUS, 5)]), strict=True):
        court.play(body, at, aim)
    assert court.finish() == score


def test_a_team_rotates_on_winning_the_serve_and_a_set_needs_two_clear_points():
    court, servers = Court(points=2), []
    for depth in (-11, 11, -11, 5):
        servers.append(court.match.body)
        assert court.match.phase == Match.PHASE_HANDOVER
        court.serve((0, RADIUS, depth))
        court.wrists = {}
        court.run(7)
    assert servers == ["b1", "r2", "b2", "r1"]
    assert (court.match.phase, court.match.far.sets, court.score[:2]) == (Match.PHASE_SET_OVER, 1, (1, 3))
    court.run(4)
    assert (court.match.phase, court.score[:2]) == (Match.PHASE_HANDOVER, (0, 0))


@pytest.mark.parametrize(("aside", "touches"), [(REACH - 0.03, 2), (REACH + 0.03, 1)])
def test_the_ball_is_played_only_within_reach_of_a_wrist(aside, touches):
    court = Court()
    court.serve((3, 1.5, -5))
    court.play("r1", (3 + aside, 1.5, -5), (0, RADIUS, 5))
    court.finish()
    assert max(touch.number for touch in court.harness.published(Touch)) == touches


def test_an_agent_cannot_serve_from_inside_the_court_or_out_of_turn():
    court = Court()
    court.fetch()
    court.wrists = dict.fromkeys(("b1", "b2"), (3, 1.5, 8))
    court.run(1)
    for body in court.wrists:
        court.stroke(body, Stroke.KIND_SERVE, (0, RADIUS, -5))
    court.run(1)
    assert court.match.phase == Match.PHASE_SERVE


def test_a_server_who_never_serves_is_passed_over():
    court = Court(patience=5)
    court.fetch()
    court.run(3)
    assert (court.match.body, court.match.phase) == ("b2", Match.PHASE_HANDOVER)


def test_only_without_a_handover_is_the_ball_put_in_the_servers_hands():
    for handover, phase in ((True, Match.PHASE_HANDOVER), (False, Match.PHASE_SERVE)):
        court = Court(handover=handover)
        court.wrists = {"b1": (-3, 1.5, 9.6)}
        court.run(3)
        assert court.match.phase == phase


def test_people_take_places_between_rallies_change_sides_and_give_them_back():
    court = Court()
    court.serve((0, RADIUS, -5))
    court.admit("ann")
    court.run(0.5)
    assert "ann" not in court.match.near.players
    court.finish()
    assert (court.match.body, court.match.near.reserves) == ("ann", ["b1"])
    court.harness.send("players", Input(body="ann", control="team.swap"))
    for body in ("bob", "cy", "di", "ed"):
        court.admit(body)
    court.run(0.5)
    assert (court.match.near.players, sorted(court.match.far.players)) == (["bob", "cy"], ["ann", "di"])
    court.admit("bob", status=Presence.STATUS_AWAY)
    court.run(0.5)
    assert court.match.near.players == ["ed", "cy"]


def test_a_tracked_hand_catches_the_ball_and_the_other_serves_it():
    court = Court()
    court.admit("ann")
    court.headsets = {"ann": {"left": court.ball.at}}
    court.run(0.5)
    court.wrists, court.headsets = {"ann": SERVING}, {"ann": {"left": SERVING}}
    court.run(1)
    assert (court.match.phase, court.match.tracked) == (Match.PHASE_SERVE, ["ann"])
    held, swing = court.ball.at, np.array([0, 3, -5])
    for seconds in np.arange(-0.2, 0.1, FRAME):
        court.headsets["ann"]["right"] = held + swing * seconds
        court.run(FRAME)
    court.headsets = {}
    assert court.finish() == (1, 0, Match.REASON_IN)


@pytest.mark.parametrize(("assist", "rises_to"), [(0, (0, 2.8)), (1, (3, 6))])
def test_a_tracked_hand_returns_a_ball_once_and_assist_makes_a_pass_of_it(assist, rises_to):
    court, meeting = Court(assist=assist), (0, 1.0, -5)
    court.serve(meeting)
    court.harness.send("world", Presence(body="r1", status=Presence.STATUS_GONE))
    court.admit("r1")
    court.headsets = {"r1": {"left": (-0.05, 0.9, -5.1), "right": (0.05, 0.9, -5.1)}}
    court.run(1.6)
    since = len(court.harness.published(Ball))
    court.run(0.8)
    assert [touch.body for touch in court.harness.published(Touch) if touch.number] == ["b1", "r1"]
    assert rises_to[0] < max(ball.y for ball in court.harness.published(Ball)[since:]) < rises_to[1]


@given(st.tuples(*[st.floats(-TOP_SPEED, TOP_SPEED)] * 3), st.floats(-4, 4), st.floats(0.3, 3))
def test_a_free_ball_never_jumps_or_gains_energy_and_comes_to_rest_on_the_floor(velocity, x, z):
    hall, ball = Hall(load_scene(SCENE)), Flight(np.array([x, 2.0, z]), np.array(velocity))

    def energy(ball):
        return ball.velocity @ ball.velocity / 2 + GRAVITY * ball.at[1]

    for _ in range(round(30 / FRAME)):
        later, events = hall.advance(ball, FRAME)
        assert energy(later) <= energy(ball) + 1e-6
        assert math.dist(later.at, ball.at) <= math.sqrt(2 * energy(ball)) * FRAME + 1e-9
        for met, (across, up, _) in events:
            assert not (met is Met.OTHER_HALF and abs(across) < 4.5 and 1.3 < up < 2.2)
        if lies_still(ball := later):
            break
    assert lies_still(ball) and abs(ball.at[0]) < 7.5 and abs(ball.at[2]) < 12


@pytest.mark.parametrize(
    ("height", "speed", "met"),
    [(2.0, 5, {Met.NET}), (2.0, 5000, {Met.NET}), (2.34, 8, {Met.NET, Met.OTHER_HALF})],
)
def test_the_net_stops_a_ball_of_any_speed_unless_it_only_grazes_the_tape(height, speed, met):
    ball = Flight(np.array([0, height, 0.5]), np.array([0.0, 0, -speed]))
    _, events = Hall(load_scene(SCENE)).advance(ball, 2.4 / speed)
    assert {event.met for event in events} == met


def test_the_score_and_the_rotation_outlast_a_restart():
    court = Court()
    court.serve((0, RADIUS, -11))
    court.finish()
    memory = court.harness.module._host.surroundings.memory

    class Restarted(BallWorld):
        def recall(self, name, default=None):
            return memory.get(name, default)

    court.harness = Harness(Restarted, {"scene": SCENE, **TEAMS})
    court.run(1.5)
    assert (court.match.body, court.score[:2]) == ("r2", (0, 1))


def test_a_missing_player_is_named_but_not_while_the_run_starts():
    harness = Harness(BallWorld, {"scene": SCENE, **TEAMS})
    harness.send("world", Presence(body="b1", kind=Presence.KIND_AGENT, status=Presence.STATUS_HERE))
    harness.advance(1.5)
    assert not harness.module.problem
    harness.advance(3)
    assert "b2, r1, r2" in harness.module.problem


def test_a_scene_without_a_court_and_a_player_in_both_teams_are_refused():
    with pytest.raises(KinesyncError, match="no court"):
        Harness(BallWorld, {"scene": scenarios()["tour"].with_name("scene.yaml"), **TEAMS})
    with pytest.raises(ValidationError, match="twice"):
        Harness(BallWorld, {"scene": SCENE, **TEAMS, "far": TEAMS["near"] | {"name": "Red"}})

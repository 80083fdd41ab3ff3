"""Who looks at whom, against closed forms and planted schedules."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinesync import KinesyncError
from kinesync.body import quaternions, to_skeleton
from kinesync.formats.proportions import STANDARD_POSE
from kinesync.measures.gaze import spool
from kinesync.measures.gaze.everyone import Other, everyone_findings
from kinesync.measures.gaze.observer import GazeObserver
from kinesync.messages import Gaze
from tests.measures.gazing import (
    CENTRE,
    UP,
    blink,
    measured,
    opposite,
    pair,
    placed,
    ray,
    stamped,
    standing,
    stream,
)

pytest.importorskip("pandas", reason="needs the 'results' extra")

AGENT = opposite(CENTRE)
ASIDE = np.array([3.0, 0.0, 0.0])
SHARES = ("mutual_gaze", "partner_only_gaze", "agent_only_gaze", "neither_gaze")


def looks(body, is_looking, seconds, rate=100, offset=0.0, source=None, **fields):
    """`is_looking` gives None for a blink."""
    origin, target = (CENTRE, AGENT) if body == "partner" else (AGENT, CENTRE)

    def make(moment):
        look = is_looking(moment)
        return blink(body) if look is None else ray(body, origin, target + (not look) * ASIDE, **fields)

    return stream(make, seconds, rate, source or f"{body}_eyes", offset)


def always(_):
    return True


def never(_):
    return False


@settings(max_examples=20)
@given(st.floats(0.6, 12), st.floats(0.05, 0.4), st.floats(0, math.tau))
def test_a_look_ends_at_the_tangent_to_the_sphere(distance, radius, around):
    tangent, skeletons = math.asin(radius / distance), pair(0.1, distance)
    for angle, share in (
        (0.999 * tangent, 1),
        (1.001 * tangent, 0),
        (math.pi, 0),
        (math.pi - tangent / 2, 0),
    ):
        towards = (math.sin(angle) * math.cos(around), math.sin(angle) * math.sin(around), math.cos(angle))
        gazes = [stamped(ray("partner", CENTRE, CENTRE + towards), moment, "eyes") for moment in (0, 0.1)]
        assert measured(skeletons, gazes, head_radius=radius).outcomes["partner_gaze"] == share


def test_a_steady_sweep_looks_for_the_share_that_the_head_subtends():
    sweep = stream(
        lambda t: ray("partner", CENTRE, CENTRE + placed((0, 0, 1), facing=2 * t - 20)), 20, 90, "eyes"
    )
    found = measured(pair(20), sweep)
    subtended = 2 * math.degrees(math.asin(0.15 / 2))
    assert found.outcomes["partner_gaze"] == pytest.approx(subtended / 40, abs=0.002)
    assert found.outcomes["partner_glance"] == pytest.approx(subtended / 2, abs=0.03)
    assert found.tables["gaze_shares"].head_radius.tolist() == [0.15]


@pytest.mark.parametrize("rates", [(200, 30), (20, 90)])
def test_planted_schedules_give_their_overlap_whatever_the_rates(rates):
    partner = looks("partner", lambda t: t % 10 < 6, 20, rates[0], offset=0.003)
    agent = looks("agent", lambda t: 5 <= t % 10 < 8, 20, rates[1], offset=0.011)
    found = measured(pair(20), partner, agent)
    assert [found.outcomes[name] for name in SHARES] == pytest.approx([0.1, 0.5, 0.2, 0.2], abs=0.005)
    assert found.outcomes["gaze_known"] >= 0.999
    lengths = [found.outcomes[f"{who}_glance"] for who in ("partner", "agent", "mutual")]
    assert lengths == pytest.approx([6, 3, 1], abs=0.05)
    each_second = found.tables["gaze"]
    assert each_second.time[each_second.mutual > 0.9].tolist() == [5, 15]
    assert found.tables["glances"].query("who == 'agent'").time.tolist() == pytest.approx([5, 15], abs=0.03)


def test_only_the_chosen_stretch_counts():
    found = measured(pair(6), looks("partner", lambda t: t < 3, 6), begin=2, end=6)
    assert found.outcomes["partner_gaze"] == pytest.approx(0.25, abs=0.01)
    assert found.tables["gaze"].time.tolist() == [2, 3, 4, 5]


@pytest.mark.parametrize("is_sent", [True, False])
def test_a_blink_is_unknown_and_does_not_end_a_glance(is_sent):
    partner = looks("partner", lambda t: None if 0.495 <= t % 1 < 0.795 else True, 4)
    partner = [gaze for gaze in partner if gaze.valid or is_sent]
    outcomes = measured(pair(4), partner, looks("agent", always, 4)).outcomes
    assert (outcomes["mutual_gaze"], outcomes["partner_glance"]) == (1, 4)
    assert outcomes["gaze_known"] == outcomes["eyes_tracked"] == pytest.approx(0.7, abs=0.021)


def test_a_saccade_through_the_head_is_no_glance_and_a_look_away_ends_one():
    partner = looks("partner", lambda t: 0.5 <= t < 0.55 or 1 <= t < 2 or 2.2 <= t < 2.6, 3)
    assert measured(pair(3), partner).tables["glances"].duration.tolist() == pytest.approx(
        [1, 0.4], abs=0.021
    )


def test_a_lost_head_is_unknown():
    partner = standing("partner", lambda t: None if 1 < t < 4 else STANDARD_POSE, 5)
    agent = standing("agent", opposite(STANDARD_POSE), 5)
    found = measured(partner, agent, looks("partner", always, 5), looks("agent", always, 5))
    assert found.outcomes["mutual_gaze"] == 1
    assert found.outcomes["gaze_known"] == pytest.approx(0.4, abs=0.01)
    assert "known for only 40 %" in found.remarks[0]


def test_a_ray_is_held_against_where_a_running_head_was_at_its_own_moment():
    def run(points, moment):
        return placed(opposite(points), (5 * moment - 5, 0, 0))

    agent = standing("agent", lambda t: run(STANDARD_POSE, t), 2, rate=10)
    chase = stream(lambda t: ray("partner", CENTRE, run(CENTRE, t)), 2, 7, "eyes", offset=0.03)
    assert measured(agent, chase, head_radius=0.01).outcomes["partner_gaze"] == 1


@settings(max_examples=10)
@given(st.floats(-180, 180), st.floats(-90, 90), st.tuples(*[st.floats(-50, 50)] * 3))
def test_moving_the_whole_scene_changes_nothing(turn, tilt, shift):
    def scene(move):
        targets = iter(opposite(np.random.default_rng(1).normal((0, 1.3, 0), 0.25, (200, 3))))
        return measured(
            standing("partner", move(STANDARD_POSE), 1),
            standing("agent", move(opposite(STANDARD_POSE)), 1),
            stream(lambda _: ray("partner", move(CENTRE), move(next(targets))), 1, 50, "eyes", offset=0.01),
            stream(lambda t: ray("agent", move(AGENT), move(CENTRE + t * ASIDE / 9)), 1, 30, "gaze"),
        )

    tilted = quaternions.about(np.eye(3)[0], math.radians(tilt))
    still, moved = (
        scene(lambda points: points),
        scene(lambda p: placed(quaternions.rotate(tilted, p), shift, turn)),
    )
    assert all(0 < still.outcomes[name] < 1 for name in (*SHARES, "gaze_on_trunk"))
    assert moved.outcomes == pytest.approx(still.outcomes)
    assert moved.tables["gaze_body_map"].equals(still.tables["gaze_body_map"])


def test_without_the_partners_gaze_only_the_agents_is_measured():
    found = measured(pair(2), looks("agent", lambda t: t < 0.5, 2))
    assert found.outcomes["agent_gaze"] == pytest.approx(0.25, abs=0.01)
    assert not {*SHARES, "partner_gaze", "gaze_on_head"} & set(found.outcomes)
    assert "mutual gaze is not measured" in found.remarks[0]


def test_without_any_gaze_nothing_is_said():
    found = measured(pair(1))
    assert not (found.tables or found.outcomes or found.remarks)


def with_bones(body, positions, **turns):
    def make(_):
        skeleton = to_skeleton(positions, body)
        for bone, degrees in turns.items():
            skeleton.bones.append(bone)
            skeleton.rotations.extend(quaternions.about(UP, math.radians(degrees)))
        return skeleton

    return stream(make, 1, 30, body)


@pytest.mark.parametrize(
    ("turns", "basis", "share"),
    [
        ({"hips": 30, "head": -30}, "skeleton_head", 1),
        ({"hips": 0, "head": 30}, "skeleton_head", 0),
        ({"hips": 0, "head": 30, "leftEye": -30, "rightEye": -30}, "skeleton_eyes", 1),
        ({"hips": 0, "head": 0}, "none", None),
    ],
)
def test_a_skeleton_stands_in_for_gaze_if_its_head_is_tracked_and_is_named(turns, basis, share):
    agent = standing("agent", opposite(STANDARD_POSE), 1)
    found = measured(with_bones("partner", STANDARD_POSE, **turns), agent, looks("agent", always, 1))
    assert found.tables["gaze_shares"].partner_basis[0] == basis
    assert (found.outcomes.get("mutual_gaze"), found.outcomes["eyes_tracked"]) == (share, 0)


def test_eyes_are_preferred_to_the_head_and_never_filled_in_from_it():
    head = looks("partner", never, 4, source="headset", basis=Gaze.BASIS_HEAD)
    found = measured(pair(4), looks("partner", always, 1), head, looks("agent", always, 4))
    assert found.outcomes["mutual_gaze"] == 1
    assert found.outcomes["gaze_known"] == pytest.approx(0.25, abs=0.01)
    found = measured(pair(4), looks("partner", always, 0.1), head)
    assert found.outcomes["partner_gaze"] == 0
    assert "where the head points, not the eyes" in found.remarks[0]


def test_a_visitor_is_measured_in_the_world_and_not_in_their_trackers_room():
    crowd = standing("partner", STANDARD_POSE, 2, source="crowd")
    crowd += standing("agent", opposite(STANDARD_POSE), 2, source="crowd")
    room = standing("partner", STANDARD_POSE + ASIDE, 2, source="tracker")[1:]
    tracker = looks("partner", lambda t: None if t >= 1.5 else False, 2, left_pupil_diameter=4)
    avatar = looks("partner", always, 2, rate=30, source="avatars", in_world=True)
    outcomes = measured(crowd, room, tracker, avatar, looks("agent", always, 2)).outcomes
    assert (outcomes["mutual_gaze"], outcomes["pupil_diameter"]) == (1, 4)
    assert outcomes["gaze_known"] == pytest.approx(0.75, abs=0.011)


def test_an_avatars_own_head_says_nothing_of_its_visitor():
    avatar = looks("partner", always, 1, basis=Gaze.BASIS_UNSPECIFIED, in_world=True)
    bodies = (
        with_bones("partner", STANDARD_POSE, hips=9, head=-9),
        standing("agent", opposite(STANDARD_POSE), 1),
    )
    assert "partner_gaze" not in measured(*bodies, avatar).outcomes


@pytest.mark.parametrize("agent", ["agent", None])
def test_in_a_crowd_each_body_has_its_own_shares(agent):
    places = {"partner": (0, 0, 0), "agent": (0, 0, 2), "left": (1, 0, 2), "right": (-1, 0, 2)}
    crowd = [standing(body, STANDARD_POSE + at, 4, rate=4, source="crowd") for body, at in places.items()]
    targets = {
        "partner": lambda t: places["agent" if t < 1 else "left"] if t < 3 else ASIDE,
        "agent": lambda _: ASIDE,
        "left": lambda t: places["partner"] if t >= 2 else ASIDE,
        "right": lambda _: places["partner"],
    }

    def gazes(body):
        return stream(lambda t: ray(body, CENTRE + places[body], CENTRE + targets[body](t)), 4, 100, "eyes")

    found = measured(*crowd, *map(gazes, places), agent=agent)
    by_body = found.tables["gaze_by_body"].set_index("body")[["partner_looks", "agent_looks", "mutual"]]
    assert by_body.T.to_dict("list") == {"agent": [0.25, 0, 0], "left": [0.5, 0.5, 0.25], "right": [0, 1, 0]}
    names = ("partner_gaze_anyone", "mutual_gaze_anyone", "others_gaze")
    assert [found.outcomes[name] for name in names] == pytest.approx([0.75, 0.25, 0.5])


def test_in_a_crowd_a_blink_is_no_look_away():
    looked_at, nobody = np.ones(4), np.zeros(4)
    others = [Other("a", "eyes", looked_at, np.array([1, np.nan, 1, 1])), Other("b", "eyes", nobody, nobody)]
    assert everyone_findings(others, 4, {}).outcomes["mutual_gaze_anyone"] == 1


def test_numbers_that_cannot_be_meant_are_unknown():
    partner = looks("partner", always, 2)
    for at, gaze in enumerate(partner[100:]):
        gaze.direction.z, gaze.origin.x = [(0, 0), (math.nan, 0), (math.inf, 0), (1, 3e38), (1, -math.inf)][
            at % 5
        ]
    partner[-1].envelope.time, partner[-2].envelope.time = math.nan, 1e18
    outcomes = measured(pair(2), partner, looks("agent", always, 2)).outcomes
    assert (outcomes["mutual_gaze"], outcomes["gaze_known"]) == (1, pytest.approx(0.5, abs=0.011))


def test_rows_that_went_to_disk_give_the_same(monkeypatch):
    streams = pair(3), looks("partner", lambda t: t < 2, 3), looks("agent", lambda t: t > 1, 3)
    in_memory = measured(*streams)
    monkeypatch.setattr(spool, "_BLOCK", 1000)
    monkeypatch.setattr(spool, "_MOST_IN_MEMORY", 5000)
    assert measured(*streams).outcomes == in_memory.outcomes


@pytest.mark.parametrize("radius", [0, -0.1, 15, math.nan])
def test_an_impossible_radius_is_refused(radius):
    with pytest.raises(KinesyncError, match="radius cannot be"):
        GazeObserver(0, head_radius=radius)

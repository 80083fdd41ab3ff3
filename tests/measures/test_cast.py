"""Who is taken for the partner, and who for the agent."""

import pytest
from pytest import approx

from kinesync import KinesyncError
from kinesync.body import to_skeleton
from kinesync.messages import Coupling, GestureRecognition, Match, Presence, Repetition, Utterance
from tests.measures.made import POSE, WITH_CAMERA, MadeRun, needs_results, rows, ticks

pytestmark = needs_results

WORLD = {"crowd": {"use": "synthesis.crowd"}, "camera": {"use": "capture.cameras"}}


def takeover(modules, capture):
    """A person is before the camera from 5 to 10 s, and moves otherwise than the simulated one."""
    run = MadeRun(modules)
    run.walk("agent", ticks(0, 20.1))
    run.walk("partner", ticks(0, 20.1), speed=1.0)
    run.walk("camera", ticks(5, 10), "partner", speed=0.2)
    for time in ticks(0, 20, rate=2.5):
        is_real = 5 <= time < 10.5
        run.send(
            "decision", Coupling(body="agent", partner="partner", coupling=0.3 if is_real else 0.9), time
        )
        source, gesture = ("camera", "wave") if is_real else ("partner", "squat")
        for kind in (GestureRecognition, Repetition):
            run.send("analysis", kind(body="partner", gesture=gesture, capture=source * capture), time)
    return run


@pytest.mark.parametrize(("modules", "capture"), [(WITH_CAMERA, True), (WITH_CAMERA, False), (None, True)])
def test_a_person_is_never_blended_with_the_simulated_one(modules, capture):
    found = takeover(modules, capture).findings()
    names = ("partner_speed", "partner_tracked", "coupling")
    assert [found.outcomes[name] for name in names] == approx([0.2, 0.25, 0.3], abs=1e-4)
    assert {*found.tables["movements"].gesture, *found.tables["repetitions"].gesture} == {"wave"}
    assert "'camera' sent" in found.remarks[0]
    assert "The partner is simulated." not in found.remarks


def test_the_stand_in_can_be_asked_for():
    found = takeover(WITH_CAMERA, True).findings(partner="partner")
    assert found.outcomes["partner_speed"] == approx(1, abs=1e-4)
    assert set(found.tables["movements"].gesture) == {"squat"}
    assert "The partner is simulated." in found.remarks


def test_a_simulated_talkers_words_are_not_a_persons():
    talker = {"talker": {"use": "capture.talker"}, "hearing": {"use": "analysis.speech"}}
    run = takeover(WITH_CAMERA | talker, True)
    for source in talker:
        run.send(source, Utterance(body="partner", duration=2), 3)
    assert "speech" not in run.findings().tables
    assert run.findings(partner="partner").outcomes["partner_speaking"] == approx(0.1)


def test_a_partner_who_never_came_was_tracked_for_none_of_the_time():
    run = MadeRun({name: module for name, module in WITH_CAMERA.items() if name != "partner"})
    run.walk("agent", ticks(0, 5))
    run.send("decision", Coupling(body="agent"), 1)
    found = run.findings()
    assert (found.partner, found.outcomes) == (None, {"agent_speed": 0, "partner_tracked": 0})


@pytest.mark.parametrize(("shown", "late"), [("agent", 0), ("late", 1)])
def test_a_late_copy_counts_only_if_people_saw_it(shown, late):
    modules = {"late": {"use": "bridges.delay"}, "stage": {"use": "stage.web", "inputs": {"show": [shown]}}}
    run = MadeRun(WITH_CAMERA | modules)
    run.walk("agent", ticks(0, 5))
    run.walk("late", ticks(1, 7), "agent", speed=1)
    assert run.findings().outcomes["agent_speed"] == approx(late, abs=1e-4)


@pytest.mark.parametrize(
    ("bodies", "options", "expected"),
    [
        (["agent"], {}, (None, "agent")),
        (["ada"], {}, ("ada", None)),
        (["partner"], {}, ("partner", None)),
        (["b", "a"], {}, ("a", "b")),
        (["robot", "partner"], {}, ("partner", "robot")),
        (["partner", "agent"], {"partner": "agent"}, ("agent", "partner")),
        (["partner", "agent", "third"], {"agent": "third"}, ("partner", "third")),
    ],
)
def test_bodies_of_any_name_get_their_roles(bodies, options, expected):
    run = MadeRun()
    for body in bodies:
        run.walk(body, ticks(0, 0.5))
    found = run.findings(**options)
    assert (found.partner, found.agent) == expected


def test_wrong_names_are_explained():
    run = takeover(WITH_CAMERA, True)
    with pytest.raises(KinesyncError, match="Did you mean 'agent'"):
        run.findings(agent="agnet")
    with pytest.raises(KinesyncError, match="cannot be both"):
        run.findings(partner="agent", agent="agent")


def world():
    run = MadeRun(WORLD)
    kinds = {"guide": Presence.KIND_AGENT, "helper": Presence.KIND_AGENT, "made": Presence.KIND_SIMULATED}
    for body, kind in (kinds | dict.fromkeys(("ada", "bo"), Presence.KIND_PERSON)).items():
        run.send("world", Presence(body=body, kind=kind), 0)
        run.walk("crowd", ticks(0.1, 4), body, speed=1)
    run.walk("camera", ticks(0, 2), "ada", speed=0.2)
    return run


def test_in_a_world_the_first_person_is_measured_by_their_camera():
    found = world().findings()
    assert rows(found.tables["tracking"], "role", "body", "source")[:2] == [
        ("partner", "ada", "camera"),
        ("agent", "guide", "crowd"),
    ]
    assert found.outcomes["partner_speed"] == approx(0.2, abs=1e-4)
    assert "The agent is taken to be 'guide', one of 2." in found.remarks


def test_an_avatar_alone_is_not_tracking():
    found = world().findings(partner="bo", agent="helper")
    assert found.agent == "helper"
    assert "their avatar's" in found.remarks[0]
    assert not {"partner_tracked", "tracking_delay"} & set(found.outcomes)


def test_in_a_match_the_agent_is_one_who_stays_on_the_court():
    run = MadeRun(WORLD)
    for body in ("server", "setter", "hitter"):
        run.send("world", Presence(body=body, kind=Presence.KIND_AGENT), 0)
    run.send("ball", Match(near={"players": ["server", "setter", "hitter"]}), 0)
    run.send("ball", Match(near={"players": ["setter", "hitter", "server"]}), 0.1)
    for time in ticks(0.2, 4):
        run.send("crowd", to_skeleton(POSE, "setter"), time, cause=time - 0.1)
    found = run.findings()
    assert found.agent == "setter"
    assert "agent_speed" in found.outcomes
    assert "delay" not in found.outcomes  # There is no partner to answer.


def test_a_simulated_visitor_is_measured_as_a_person_would_be():
    stage = {"use": "stage.web", "inputs": {"show": "crowd"}}
    run = MadeRun(WORLD | {"partner": {"use": "capture.visitors"}, "stage": stage})
    run.send("world", Presence(body="made", kind=Presence.KIND_SIMULATED), 0)
    run.walk("crowd", ticks(0.1, 4), "made", speed=1)
    assert "their avatar's" in run.findings().remarks[1]
    run.walk("partner", ticks(0.1, 4), "made", speed=0.2)
    assert run.findings().outcomes["partner_speed"] == approx(0.2, abs=1e-4)

import math
from itertools import pairwise

import numpy as np
import pytest
from pydantic import ValidationError

from benchmarks.audience import measure
from kinesync.messages import Decision, Face, Gaze, Lecture, Listener, Presence, SettingChange, Slide, Targets
from kinesync_modules.decision.audience.module import AudienceDecision
from tests.audience.hall import CEILING, FLOOR, SCENE, SCREEN, Hall


def test_the_figures_say_where_the_speaker_looked():
    hall = Hall().enter("ann")
    hall.run(1)
    for seconds, at in ((2, "listener-2"), (1, SCREEN), (2, "listener-2"), (2, FLOOR), (1, CEILING)):
        hall.run(seconds, at)
    hall.run(1, "listener-5", basis=Gaze.BASIS_EYES)
    assert hall.lecture.basis == Gaze.BASIS_EYES
    hall.run(2)
    hall.order("end")
    lecture, listeners = hall.lecture, hall.listeners
    parts = lecture.at_listeners, lecture.at_slides, lecture.at_floor, lecture.elsewhere, lecture.unknown
    assert parts == pytest.approx((5.25, 1, 2, 1, 2.75), abs=0.11)
    assert (lecture.seconds, lecture.eye_tracked) == pytest.approx((sum(parts), 1.25), abs=0.06)
    assert {body: each.looks for body, each in listeners.items() if each.looks} == {
        "listener-2": 2,
        "listener-5": 1,
    }
    assert listeners["listener-2"].eye_contact_seconds == pytest.approx(4, abs=0.5)
    assert listeners["listener-3"].general_view_seconds > 2
    assert listeners["listener-2"].seat == SCENE.seats[1].name

    hall.run(1, "listener-2")
    assert (hall.lecture.phase, hall.listeners["listener-2"].looks) == (Lecture.PHASE_ENDED, 2)
    hall.order("start")
    assert (hall.lecture.phase, hall.lecture.seconds) == (Lecture.PHASE_RUNNING, 0)
    assert not any(each.looks for each in hall.listeners.values())


def test_a_person_takes_over_with_a_fresh_talk_whose_debrief_outlasts_their_leaving():
    hall = Hall()
    hall.run(1)
    assert hall.lecture.phase == Lecture.PHASE_UNSPECIFIED
    hall.enter("stand-in", Presence.KIND_SIMULATED).run(2, "listener-1", by="stand-in")
    assert (hall.lecture.body, hall.listeners["listener-1"].looks) == ("stand-in", 1)
    hall.enter("ann").enter("bo").run(1, "listener-1", by="bo")
    hall.leave("bo")
    hall.run(1, "listener-2")
    hall.leave("ann")
    hall.run(2, "listener-1", by="stand-in")
    assert (hall.lecture.body, hall.lecture.phase) == ("ann", Lecture.PHASE_ENDED)
    assert [body for body, each in hall.listeners.items() if each.looks] == ["listener-2"]


def test_the_figures_and_traits_outlast_a_restart():
    before = Hall().enter("ann")
    before.run(2, "listener-2")
    before.run(4.25, SCREEN)

    class Restarted(AudienceDecision):
        def recall(self, name, default=None):
            return before.harness.module.recall(name, default)

    after = Hall(module=Restarted).enter("bo")
    after.run(0.5)
    after.enter("ann").run(1, SCREEN)
    assert (after.lecture.body, after.lecture.phase) == ("ann", Lecture.PHASE_RUNNING)
    assert after.lecture.at_listeners == before.lecture.at_listeners > 1
    for body, was in before.listeners.items():
        now = after.listeners[body]
        assert (now.trait, now.leader, now.looks) == (was.trait, was.leader, was.looks)
        assert now.interest < 1


def test_a_stop_ends_everything_at_once_until_the_next_start():
    hall = Hall().enter("ann")
    hall.run(4, "listener-1")
    hall.order("distract", "phone")
    hall.order("stop")
    assert (hall.lecture.phase, hall.lecture.distraction) == (Lecture.PHASE_STOPPED, "")
    assert {each.body: each.gesture for each in hall.harness.published(Decision)} == dict.fromkeys(
        hall.listeners, ""
    )
    hall.run(2, "listener-1")
    assert not any(hall.since(4, kind) for kind in (Targets, Decision, Face, Listener))
    hall.order("start")
    hall.run(3, "listener-1")
    assert all(hall.since(6, kind) for kind in (Targets, Decision, Face, Listener))


@pytest.mark.parametrize(
    ("off", "silent", "sent"), [("gaze", Targets, Decision), ("animation", Decision, Targets)]
)
def test_gaze_and_animation_each_work_alone(off, silent, sent):
    hall = Hall(**{off: False}).enter("ann")
    hall.run(4, "listener-1")
    assert not hall.harness.published(silent)
    assert {each.body for each in hall.harness.published(sent)} == set(hall.listeners)
    assert hall.listeners["listener-1"].looks == 1
    for value in ("true", "false"):
        hall.harness.send("controls", SettingChange(name=off, value=value))
        hall.run(4, "listener-1")
    assert hall.since(4, silent)
    assert not hall.since(8, silent)


def test_streams_are_sparse_but_never_lapse_and_heads_do_not_jump():
    hall = Hall().enter("ann")
    hall.run(20, "listener-1")
    for body in hall.listeners:
        for kind, longest, most in ((Targets, 0.2, 13), (Face, 0.6, 6), (Listener, 2, 2)):
            times = [each.envelope.sent for each in hall.harness.published(kind) if each.body == body]
            assert np.diff([*times, 20]).max() < longest
            assert len(times) < 20 * most
        necks = [
            each.rotations[1].rotation.y for each in hall.harness.published(Targets) if each.body == body
        ]
        assert max(abs(math.degrees(2 * (b - a))) for a, b in pairwise(necks)) < 12


def test_a_neurotic_listener_blinks_more_than_a_stable_one():
    hall = Hall(2, traits={"listener-1": "neurotic", "listener-2": "stable"}, gaze=False)
    hall.run(90)
    lids = (
        [each.left_eye_open for each in hall.harness.published(Face) if each.body == body]
        for body in hall.listeners
    )
    nervous, calm = (sum(a >= 0.3 > b for a, b in pairwise(each)) for each in lids)
    assert nervous > 1.5 * calm > 0


def test_the_console_sets_the_mood_and_triggers_a_distraction():
    hall = Hall().enter("ann")
    hall.run(1)
    assert {"front window", "plant", "phone"} <= set(hall.lecture.distractions)
    hall.order("mood", "-.5")
    hall.order("distract", "plant")
    hall.run(2.5)
    assert (hall.lecture.mood, hall.lecture.distraction) == (-0.5, "plant")
    assert sum(each.target == "plant" for each in hall.listeners.values()) >= 4
    hall.run(5)
    assert not hall.lecture.distraction


def test_only_a_change_of_slide_draws_looks():
    hall, readers = Hall(10, traits={"extravert": 1}, joint_attention=False).enter("ann"), []
    for number in (1, 1, 2):
        hall.harness.send("world", Slide(number=number))
        hall.run(2.5)
        readers.append(sum(each.marker == Listener.MARKER_SLIDE for each in hall.listeners.values()))
    assert max(readers[:2]) < 5 < readers[2]


def test_bad_orders_and_rays_change_nothing():
    hall = Hall().enter("ann")
    hall.run(1)
    orders = [("mood", "nan"), ("mood", "2"), ("mood", "sour"), ("mood", ""), ("distract", "dragon")]
    for order in orders:
        hall.order(*order)
    for direction in ({"x": math.nan}, {}, {"z": math.inf}):
        hall.harness.send("speaker", Gaze(body="ann", valid=True, origin={}, direction=direction))
        hall.run(1)
    assert hall.harness.module.losses.malformed == len(orders)
    assert hall.lecture.mood == pytest.approx(0.8)
    assert hall.lecture.unknown == hall.lecture.seconds > 3


def test_a_trait_for_somebody_who_is_not_there_is_a_problem():
    hall = Hall(2, traits={"listener-9": "stable"})
    hall.run(4.25)
    assert "listener-9" in hall.harness.module.problem


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"traits": {"extrovert": 1}}, "Did you mean 'extravert'"),
        ({"traits": {"listener-1": "nervous"}}, "no trait 'nervous'"),
        ({"traits": {"stable": -1}}, "must be a number"),
        ({"traits": {"stable": 0}}, "every share"),
        ({"traits": "stable"}, "write shares"),
        ({"general_view": 60}, "wider than"),
    ],
)
def test_bad_settings_are_explained(settings, complaint):
    with pytest.raises(ValidationError, match=complaint):
        AudienceDecision.Settings.model_validate(settings)


def test_in_the_real_scenario_eyes_go_where_the_markers_say(world):
    figures = measure(12, ["listeners=8"], seed=0)
    said, seen = (
        np.concatenate([looks for key, looks in figures.contact.items() if key[1:] == (by, "overall")])
        for by in ("marker", "ray")
    )
    assert 0.15 < said.mean() < 0.85
    assert (said == seen).mean() > 0.9
    assert set(figures.turns.values()) == set(figures.behaviours.values()) == {1}

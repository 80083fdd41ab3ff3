from collections import Counter

import numpy as np
import pytest

from kinesync.messages import (
    Decision,
    Errand,
    Face,
    Gaze,
    Layer,
    Presence,
    Question,
    RaisedHand,
    Reminder,
    Targets,
    Turn,
)
from kinesync_modules.decision.attitude import Manner
from kinesync_modules.decision.gaze import Eyeline
from kinesync_modules.decision.guide.attention import Attention
from kinesync_modules.decision.guide.group_gaze import GroupGaze

from .gallery import Gallery

TALKING = "[label: top, say: And so on, go to: top]"
MILD, FIRM, IGNORED = Reminder.KIND_MILD, Reminder.KIND_FIRM, Reminder.KIND_IGNORED


def reminders(levels, seconds, *, manner=None, calls=3, seed=0):
    """The time, visitor and kind of each, for a guide who is always free. `levels` takes the time."""
    attention = Attention(np.random.default_rng(seed), patience=6, most_calls=calls)
    attention.manner = manner or Manner()
    given = []
    for time in np.arange(0, seconds, 0.5):
        attention.watch(levels(time), 0.5)
        if due := attention.due():
            attention.dealt_with(*due)
            given.append((time, *due))
    return given


def test_a_drifter_is_waved_to_then_walked_up_to_then_given_up_on(tmp_path):
    gallery = Gallery(tmp_path, TALKING, calls=2)
    gallery.join("Amber", level=0.1)
    gallery.join("Olive")
    gallery.run(110)
    given = [(each.visitor, each.kind) for each in gallery.sent(Reminder)]
    assert given == [("amber", MILD), ("amber", FIRM), ("amber", IGNORED)]
    assert sum("Amber" in line for line in gallery.lines) == 2
    assert [each.gesture for each in gallery.sent(Decision)] == ["wave", "idle"]
    there, back = (each for each in gallery.sent(Errand) if each.kind == Errand.KIND_GO)
    assert (there.target, back.target, back.HasField("facing")) == ("amber", "", True)


def test_a_guide_that_restarts_in_a_firm_call_walks_back(tmp_path):
    gallery = Gallery(tmp_path, TALKING, patience=1, dominance=1)
    gallery.join("Amber", level=0.1)
    gallery.run_until(lambda: gallery.sent(Errand))
    gallery.bodies["guide"].z = 1
    gallery.restart_guide()
    gallery.run_until(lambda: gallery.lines)
    (back,) = gallery.sent(Errand)
    assert (back.kind, back.HasField("spot"), back.spot.z) == (Errand.KIND_GO, True, 0)


def test_a_call_waits_for_the_end_of_a_question(tmp_path):
    gallery = Gallery(tmp_path, "[{ask: Well, seconds: 15}, say: So]", patience=1)
    gallery.join("Amber", level=0.1)
    gallery.run_until(lambda: gallery.sent(Reminder))
    assert gallery.sent(Question)[-1].envelope.time < gallery.said_at("So")
    assert gallery.said_at("So") < gallery.sent(Reminder)[0].envelope.time


@pytest.mark.parametrize(
    ("steps", "status", "calls"),
    [
        (TALKING, Presence.STATUS_AWAY, 3),
        (TALKING, Presence.STATUS_HERE, 0),
        ("[group: free, wait: 60]", Presence.STATUS_HERE, 3),
    ],
)
def test_nobody_is_called_who_is_away_or_dismissed_or_with_calls_off(tmp_path, steps, status, calls):
    gallery = Gallery(tmp_path, steps, patience=1, calls=calls)
    gallery.join("Amber", level=0.1)
    gallery.mark("amber", status)
    gallery.run(8)
    assert not gallery.sent(Reminder)


def test_glances_away_draw_no_call():
    assert not reminders(lambda time: {"amber": float(time % 8 > 2)}, 300)


def test_a_dominant_guide_calls_sooner_and_a_friendly_one_stays_mild_for_longer():
    dominant, friendly = (
        reminders(lambda _: {"amber": 0}, 200, manner=manner) for manner in (Manner(1, 0), Manner(0, 1))
    )
    assert [kind for *_, kind in dominant] == [MILD, FIRM, FIRM, IGNORED]
    assert [kind for *_, kind in friendly] == [MILD, MILD, FIRM, IGNORED]
    assert all(early[0] < late[0] for early, late in zip(dominant, friendly, strict=True))


def test_the_delay_varies():
    assert len({reminders(lambda _: {"amber": 0}, 15, seed=seed)[0][0] for seed in range(10)}) > 3


def test_many_drifters_are_called_in_turn_with_peace_between():
    calls = reminders(lambda _: dict.fromkeys("abcde", 0), 100)
    assert sorted(body for _, body, _ in calls) == list("abcde")
    assert min(np.diff([time for time, *_ in calls])) >= 20


def test_long_attention_earns_forgiveness():
    given = reminders(lambda time: {"amber": float(100 < time < 250)}, 265)
    assert [kind for *_, kind in given] == [MILD, FIRM, FIRM, IGNORED, MILD]


def test_a_raised_hand_draws_a_look_and_then_has_the_floor_while_its_owner_speaks(tmp_path):
    gallery = Gallery(tmp_path, TALKING, seen=True)
    gallery.join("Amber", (-2, -1))
    gallery.run(0.5)
    gallery.harness.send("visitors", RaisedHand(body="amber", raised=True))
    gallery.run(0.5)
    assert (gallery.sent(Gaze)[-1].target, len(gallery.lines)) == ("amber", 1)
    gallery.run_until(lambda: "Amber" in gallery.lines[-1])
    gallery.harness.send("visitors", Turn(body="amber", phase=Turn.PHASE_SPEAKING))
    gallery.run(12)
    assert (gallery.sent(Gaze)[-1].target, len(gallery.lines)) == ("amber", 2)
    gallery.run_until(lambda: len(gallery.lines) == 3, 15)


def test_looks_are_shared_fairly_but_for_those_behind_and_the_ignored():
    own = Eyeline((0, 1.6, 0), 0.0, 0.0, (0, 0, 0, 1), (0, 0, 1))
    eyes = {
        "a": (-1, 1.6, 2),
        "b": (0, 1.6, 2),
        "c": (2, 1.6, 1),
        "ignored": (1, 1.6, 2),
        "behind": (1, 1.6, -1),
    }
    group = GroupGaze(np.random.default_rng(0))
    looks = Counter(group.step(own, eyes, {"ignored"}, 0.1) for _ in range(6000))
    fair = [looks[body] for body in "abc"]
    assert min(fair) > 0.85 * max(fair)
    assert 0 == looks["behind"] < looks["ignored"] < min(fair) / 3


def test_a_speaker_looks_round_the_group_and_its_fellow_mostly_at_it(tmp_path):
    gallery = Gallery(tmp_path, TALKING, agents=("guide", "helper"), seen=True, friendliness=1)
    gallery.join("Amber", (-1, 2))
    gallery.join("Olive", (1, 2))
    gallery.run(20)
    looks = Counter((gaze.body, gaze.target) for gaze in gallery.sent(Gaze))
    assert min(looks["guide", "amber"], looks["guide", "olive"]) > 150
    assert looks["helper", "guide"] > 400
    faces = [face for face in gallery.sent(Face) if face.body == "guide"]
    assert faces[-1].smile > 0.9
    assert min(face.left_eye_open for face in faces) < 0.2


@pytest.mark.parametrize(("before", "beats"), [("", True), ("point: knot,", False)])
def test_hands_mark_the_speech_only_while_they_are_free(tmp_path, before, beats):
    gallery = Gallery(tmp_path, f"[{before} say: Look at this]", seen=True)
    gallery.run(3)
    hands = [each for each in gallery.sent(Targets) if each.layer == Layer.LAYER_SPEECH and not each.additive]
    assert gallery.lines
    assert bool(hands) == beats

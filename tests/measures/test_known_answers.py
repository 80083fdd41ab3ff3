"""Made messages, whose measures can be worked out by hand."""

import math

import numpy as np
import pytest
from pytest import approx

from kinesync import KinesyncError
from kinesync.body import Joint, to_skeleton
from kinesync.messages import (
    Coupling,
    Generic,
    GestureRecognition,
    Match,
    Mode,
    Presence,
    Repetition,
    Signals,
    Touch,
    Turn,
    Utterance,
)
from tests.measures.made import POSE, MadeRun, needs_results, rows, ticks

pytestmark = needs_results


@pytest.fixture
def run():
    """Two bodies that stand for 20 s."""
    made = MadeRun()
    for body in ("partner", "agent"):
        made.walk(body, ticks(0, 20.1))
    return made


def couple(run):
    for begin, end, value, mode, initiator, leader in (
        (0, 10, 0.2, Mode.MODE_CO_REGULATION, "", "partner"),
        (10, 14, 0.6, Mode.MODE_VARIABILITY, "agent", "agent"),
        (14, 18, 1.0, Mode.MODE_CO_REGULATION, "agent", "agent"),
        (18, 20, 0.4, Mode.MODE_INNOVATION, "partner", ""),
    ):
        for time in ticks(begin, end):
            state = {"coupling": value, "mode": mode, "initiator": initiator, "leader": leader}
            run.send("decision", Coupling(body="agent", partner="partner", **state), time)


def includes(findings, **outcomes):
    return {name: findings.outcomes.get(name) for name in outcomes} == approx(outcomes, abs=1e-4)


def test_coupling_and_modes_are_shares_of_time(run):
    couple(run)
    found = run.findings()
    assert includes(found, coupling=0.46, co_regulation=0.7, variability=0.2, innovation=0.1)
    assert includes(found, mode_changes=9, agent_initiated=0.5)
    assert rows(found.tables["modes"], "time", "duration", "mode", "initiator") == [
        (0, 10, "co_regulation", ""),
        (10, 4, "variability", "agent"),
        (14, 4, "co_regulation", ""),
        (18, 2, "innovation", "partner"),
    ]
    assert rows(found.tables["leading"], "duration", "leader") == [(10, "partner"), (8, "agent"), (2, "")]


def test_a_period_is_measured_by_itself_on_the_recordings_clock(run):
    couple(run)
    found = run.findings(begin=12, end=16)
    assert includes(found, coupling=0.8, variability=0.5, partner_tracked=1)
    assert (found.duration, found.tables["coupling"].time[0]) == (4, 12)


def test_a_period_with_nothing_in_it_is_explained(run):
    found = run.findings(begin=30)
    assert (found.outcomes, found.tables) == ({}, {})
    assert "ends at 20.0 s" in found.remarks[0]
    with pytest.raises(KinesyncError, match="no time from 5 to 5 s"):
        run.findings(begin=5, end=5)


def test_movements_are_stretches_and_only_a_shared_movement_is_the_same(run):
    for body, begins in (("agent", 2), ("partner", 5)):
        for time in ticks(0, 20):
            gesture = "squat" if begins <= time < 15 else "idle"
            run.send(
                "analysis", GestureRecognition(body=body, gesture=gesture, confidence=0.5), time, late=0.13
            )
    for count, time in enumerate((7, 9, 11, 13), 1):
        run.send("analysis", Repetition(body="partner", gesture="squat", count=count, duration=2), time, 0.3)
    found = run.findings()
    assert includes(found, same_movement=0.5, partner_repetitions=12, agent_repetitions=0)
    squats = found.tables["movements"].query("gesture == 'squat'")
    assert rows(squats, "time", "duration", "role", "confidence") == [
        (2, 13, "agent", 0.5),
        (5, 10, "partner", 0.5),
    ]
    assert rows(found.tables["repetitions"], "time", "count") == [(7, 1), (9, 2), (11, 3), (13, 4)]


@pytest.mark.parametrize("rate", [7, 30, 120])
def test_speed_is_the_same_at_any_rate_and_never_taken_across_a_gap(rate):
    run = MadeRun()
    run.walk("partner", ticks(0, 2, rate), speed=0.5)
    run.walk("partner", ticks(30, 32, rate), speed=-0.5)
    assert includes(run.findings(), partner_speed=0.5)


def test_tracking_counts_gaps_missed_frames_and_unseen_joints():
    run = MadeRun()
    run.walk("agent", ticks(0, 20.1))
    for time in ticks(2, 8) + ticks(11, 15) + ticks(15.2, 20):
        pose = POSE.copy()
        pose[Joint.LEFT_FOOT] = np.nan if time < 8 else 0
        skeleton = to_skeleton(pose, "partner")
        skeleton.confidences[Joint.HEAD] = 0.5
        run.send("partner", skeleton, time, late=0.04)
    found = run.findings()
    assert includes(found, partner_tracked=0.75, tracking_delay=0.04)
    columns = ("role", "frames", "gaps", "longest_gap", "missed_frames")
    assert rows(found.tables["tracking"], *columns) == [("partner", 148, 2, 3.1, 2), ("agent", 201, 0, 0, 0)]
    joints = found.tables["joints"].query("role == 'partner'").set_index("joint")
    assert (joints.seen["left_foot"], joints.confidence["head"]) == approx((88 / 148, 0.5))
    seconds = found.tables["tracking_over_time"].query("role == 'partner'")
    assert seconds.frames.tolist() == [0] * 2 + [10] * 6 + [0] * 3 + [10] * 4 + [8] + [10] * 4


def test_only_the_first_pose_after_a_decision_tells_the_delay():
    run = MadeRun()
    for time in ticks(0.2, 20):
        run.send("agent", to_skeleton(POSE, "agent"), time, late=0.01, cause=(time - 0.19) // 5 * 5)
    found = run.findings()
    assert includes(found, delay=0.21)
    assert rows(found.tables["delays"], "age_median", "delay_median", "delay_max") == [(0.01, 0.21, 0.21)]


def test_delay_has_its_tail_and_missing_messages_are_counted_but_a_restart_is_not():
    run = MadeRun()
    for number, time in enumerate(ticks(0, 10, rate=20)):
        run.sequences["probe", Generic] += {50: 3, 120: -100}.get(number, 0)
        run.send("probe", Generic(), time, late=0.02 if 100 <= number < 104 else 0.001)
    tables = run.findings().tables
    columns = ("count", "missing", "age_median", "age_p95", "age_p99")
    assert rows(tables["delays"], *columns) == [(200, 3, 0.001, 0.001, 0.02)]
    assert rows(tables["delays_over_time"].query("age_p95 > 0.01"), "time", "age_median") == [(5, 0.001)]


def test_words_that_pass_through_several_modules_count_once(run):
    for end, duration in ((3, 2), (12, 3)):
        for source in ("microphone", "hearing"):
            run.send(source, Utterance(body="partner", duration=duration), end)
    for end, duration in ((7, 3), (14.5, 2), (17, 1)):
        run.send("voice", Utterance(body="agent", duration=duration), end)
    assert includes(
        run.findings(),
        partner_speaking=0.25,
        agent_speaking=0.3,
        turns=9,
        agent_reply_time=0.75,
        partner_reply_time=2,
    )
    assert includes(run.findings(begin=2, end=6), partner_speaking=0.25, agent_speaking=0.5)


def test_a_turn_that_the_end_cuts_off_counts(run):
    for phase, time in ((Turn.PHASE_SPEAKING, 1), (Turn.PHASE_UNSPECIFIED, 2)):  # A cough.
        run.send("hearing", Turn(body="partner", phase=phase), time)
    for phase, time in ((Turn.PHASE_SPEAKING, 10), (Turn.PHASE_PENDING, 14)):
        run.send("hearing", Turn(body="partner", phase=phase), time)
    for phase, time in ((Turn.PHASE_PENDING, 14), (Turn.PHASE_SPEAKING, 15)):
        run.send("voice", Turn(body="agent", phase=phase), time)
    assert includes(run.findings(), partner_speaking=0.2, agent_speaking=0.25, agent_reply_time=1)


def test_only_whole_rallies_have_a_length():
    run = MadeRun()
    run.send("world", Presence(body="ada", kind=Presence.KIND_PERSON), 0)
    run.walk("camera", ticks(0, 30.1), "ada")
    run.send("ball", Touch(body="ada"), 0.5)
    for rally, players in enumerate((["red", "ada"], ["ada", "blue", "ada", "red"], ["red"] * 9), 1):
        begin = 10 * rally - 9
        run.send("ball", Match(rally=rally, phase=Match.PHASE_RALLY), begin)
        for number, body in enumerate(players, 1):
            run.send("ball", Touch(body=body, rally=rally, number=number), begin + number - 1)
        if rally < 3:
            run.send("ball", Match(rally=rally + 1, phase=Match.PHASE_HANDOVER), begin + 5)
    assert includes(run.findings(), rally_length=3, partner_touches=6)
    assert includes(run.findings(begin=1.5), rally_length=4)


def test_published_numbers_become_outcomes():
    run = MadeRun()
    for time, value in enumerate((1, 2, math.nan, 6)):
        run.send("mine", Generic(topic="effort", values=[value]), time)
        run.send("mine", Generic(topic="hand", values=[time, -time]), time)
        run.send("mine", Generic(topic="note", text="no numbers"), time)
        run.send("music", Signals(names=["loudness", "never"], values=[0.5, math.inf]), time)
    assert run.findings().outcomes == {
        "mine.effort": 3,
        "mine.hand_1": 1.5,
        "mine.hand_2": -1.5,
        "music.loudness": 0.5,
    }


def test_what_does_not_apply_is_left_out(run):
    found = run.findings()
    assert set(found.outcomes) == {"partner_speed", "agent_speed", "partner_tracked", "tracking_delay"}
    assert ["keeps its limbs still" in found.remarks[0], "is not known" in found.remarks[1]] == [True, True]
    assert MadeRun().findings().outcomes == {}

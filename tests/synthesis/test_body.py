import math

import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.body import Joint, joint_positions
from kinesync.body.rig import STANDARD_RIG
from kinesync.body.skeletons import detected_rig
from kinesync.messages import (
    Beat,
    Cue,
    Decision,
    Envelope,
    GestureControl,
    KeyPosition,
    KeyRotation,
    Position,
    Rotation,
    Skeleton,
    SkeletonDetected,
    Targets,
)
from kinesync.testing import Harness
from kinesync_modules.synthesis.body import BodySynthesis

STOP, PAUSE, RESUME = (
    GestureControl(action=action)
    for action in (GestureControl.ACTION_STOP, GestureControl.ACTION_PAUSE, GestureControl.ACTION_RESUME)
)


@pytest.fixture
def agent():
    return Harness(BodySynthesis, name="agent")


def after(harness, *messages, seconds=4.0, body="agent"):
    """The joints in the frames that follow some messages."""
    for message in messages:
        harness.send("decision", message)
    before = len(harness.published(Skeleton))
    harness.advance(seconds)
    return np.array(
        [joint_positions(each) for each in harness.published(Skeleton)[before:] if each.body == body]
    )


def squats(joints):
    return np.ptp(joints[70:, Joint.TORSO, 1]) > 0.3


def test_it_eases_to_idle_while_its_decisions_author_is_gone_and_back(agent):
    assert squats(after(agent, Decision(gesture="squat"), seconds=5))
    agent.unheard.add("decision")
    alone = after(agent)
    agent.unheard.clear()
    again = after(agent)
    assert (squats(alone), squats(again)) == (False, True)
    assert np.linalg.norm(np.diff([*alone, *again], axis=0), axis=2).max() < 0.05


def test_it_announces_its_rig_and_then_publishes_rotations_at_its_rate():
    harness = Harness(BodySynthesis, {"rate": 30, "position": [1, 2]}, name="agent")
    harness.advance(0.99)
    (detected,), skeletons = harness.published(SkeletonDetected), harness.published(Skeleton)
    assert (detected.body, detected_rig(detected).names) == ("agent", STANDARD_RIG.names)
    assert len(skeletons) == 30
    assert len(skeletons[0].rotations) == 4 * len(STANDARD_RIG.names)
    assert (skeletons[0].root.x, skeletons[0].root.z) == (1, 2)


def test_skeletons_carry_the_cause_of_the_decision_in_force(agent):
    agent.advance(1)
    assert squats(after(agent, Decision(gesture="squat", envelope=Envelope(time=1, cause=0.75))))
    last = agent.published(Skeleton)[-1].envelope
    assert (last.time, last.cause) == (pytest.approx(5, abs=0.02), 0.75)


def test_skeletons_carry_the_cause_of_newer_targets(agent):
    agent.advance(1)
    agent.send("decision", Decision(envelope=Envelope(time=1, cause=0.5)))
    agent.send("decision", Targets(envelope=Envelope(sent=1, time=1, cause=0.9)))
    agent.send("decision", Targets())  # Of a timer, and so of no reading.
    agent.advance(0.1)
    assert agent.published(Skeleton)[-1].envelope.cause == 0.9


def test_a_beat_is_as_of_the_decisions_time(agent):
    agent.advance(2)
    joints = after(
        agent, Decision(gesture="squat", beat=Beat(phase=0.75), envelope=Envelope(time=1.5)), seconds=3
    )
    deepest = 2 + joints[:, Joint.TORSO, 1].argmin() / 60
    assert deepest == pytest.approx(1.5 + 0.75 * 2.6, abs=0.04)


def test_a_decision_without_a_beat_drops_it(agent):
    after(agent, Decision(gesture="squat"), seconds=0.1)
    joints = after(
        agent, Decision(gesture="squat", beat=Beat(phase=0.4)), Decision(gesture="squat"), seconds=2
    )
    assert 0.1 + joints[:, Joint.TORSO, 1].argmin() / 60 == pytest.approx(1.3, abs=0.04)


def test_a_stop_lasts_until_a_resume_or_another_movement(agent):
    squat = Decision(gesture="squat")
    assert not squats(after(agent, squat, STOP, squat))
    assert squats(after(agent, RESUME))
    assert after(agent, STOP, Decision(gesture="arm_raise"))[:, Joint.LEFT_HAND, 1].max() > 1.8
    assert squats(after(agent, squat))


def test_a_freeze_holds_the_pose_even_without_its_author_until_a_start(agent):
    after(agent, Decision(gesture="squat"), Cue(kind=Cue.KIND_FREEZE, body="other"), seconds=1)
    halting = after(agent, Cue(kind=Cue.KIND_FREEZE), seconds=0.7)
    agent.unheard.add("decision")
    held = after(agent, RESUME, seconds=1)
    agent.unheard.clear()
    again = after(agent, Cue(kind=Cue.KIND_START, body="agent"))
    assert np.ptp(held, axis=0).max() == 0
    assert held[0, Joint.TORSO, 1] < 0.9
    assert squats(again)
    assert np.linalg.norm(np.diff([*halting, *held, *again], axis=0), axis=2).max() < 0.05


def test_a_restart_finds_a_frozen_body_in_the_same_pose(agent):
    after(agent, Decision(gesture="squat"), seconds=1)
    held = after(agent, Cue(kind=Cue.KIND_FREEZE), seconds=1)[-1]
    agent.module.setup()
    assert (after(agent, Decision(gesture="squat"), seconds=1) == held).all()
    assert squats(after(agent, Cue(kind=Cue.KIND_START)))


def test_a_pause_holds_the_pose_until_a_resume(agent):
    after(agent, Decision(gesture="squat"), seconds=1)
    held = after(agent, PAUSE, Decision(gesture="squat"))[40:]
    assert np.ptp(held, axis=0).max() == 0
    assert held[0, Joint.TORSO, 1] < 0.9
    assert squats(after(agent, RESUME))


def test_key_positions_last_until_the_next_decision(agent):
    key = KeyPosition(joint="right_hand", position=Position(x=-0.3, y=1.6, z=0.3))
    assert after(agent, Decision(key_positions=[key]))[-1, Joint.RIGHT_HAND] == pytest.approx(
        (-0.3, 1.6, 0.3), abs=1e-3
    )
    assert after(agent, Decision())[-1, Joint.RIGHT_HAND, 1] < 1


def test_targets_steer_only_what_they_name(agent):
    look = KeyRotation(bone="head", rotation=Rotation(y=math.sin(0.3), w=math.cos(0.3)))
    targets = Targets(joints=["left_hand"], positions=[0.3, 1.6, 0.3], rotations=[look], weight=1)
    joints = [after(agent, targets, seconds=0.1) for _ in range(15)][-1][-1]
    assert joints[Joint.LEFT_HAND] == pytest.approx((0.3, 1.6, 0.3), abs=1e-3)
    assert joints[Joint.RIGHT_HAND, 1] < 1
    rotations = np.reshape(agent.published(Skeleton)[-1].rotations, (-1, 4))
    assert rotations[STANDARD_RIG.index("head"), 1] == pytest.approx(math.sin(0.3), abs=1e-3)


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (Decision(gesture="sqat"), "Did you mean 'squat'?"),
        (Decision(key_positions=[KeyPosition(joint="lefthand")]), "Did you mean 'left_hand'?"),
        (Targets(joints=["head"], positions=[0, 1], weight=1), "three numbers for each joint"),
    ],
)
def test_a_message_that_makes_no_sense_warns_once_and_the_body_idles(agent, caplog, message, words):
    joints = after(agent, message, message)
    assert [words in record.message for record in caplog.records] == [True]
    assert np.ptp(joints, axis=0).max() < 0.1


def test_each_body_follows_its_own_messages():
    harness = Harness(BodySynthesis, {"bodies": {"twin": {"position": [2, 0]}}}, name="agent")
    twin = after(harness, Decision(body="twin", gesture="squat"), body="twin")
    assert squats(twin)
    assert twin[:, Joint.TORSO, 0] == pytest.approx(2, abs=0.05)
    assert not squats(after(harness, Decision(body="stranger", gesture="squat")))
    assert [each.body for each in harness.published(SkeletonDetected)] == ["agent", "twin"]


def test_a_further_body_cannot_take_the_modules_name():
    with pytest.raises(KinesyncError, match="Remove it from 'bodies'"):
        Harness(BodySynthesis, {"bodies": {"agent": {}}}, name="agent")

import math

import numpy as np
import pytest

from kinesync.animation import POINT
from kinesync.body import Joint, joint_positions
from kinesync.messages import (
    Cue,
    Decision,
    Presence,
    Skeleton,
    SkeletonDetected,
    SkeletonLost,
    Targets,
    Whereabouts,
)
from kinesync.testing import Harness
from kinesync_modules.synthesis.body import BodySynthesis
from kinesync_modules.synthesis.crowd import CrowdSynthesis


@pytest.fixture
def crowd():
    return Harness(CrowdSynthesis)


def enter(crowd, body, **where):
    crowd.send("world", Presence(body=body, status=Presence.STATUS_HERE))
    crowd.send("world", Whereabouts(body=body, **where))


def after(crowd, seconds, body="ada"):
    before = len(crowd.published(Skeleton))
    crowd.advance(seconds)
    return np.array(
        [joint_positions(each) for each in crowd.published(Skeleton)[before:] if each.body == body]
    )


def test_a_body_is_shown_from_its_first_whereabouts_until_it_is_gone(crowd):
    crowd.send("world", Presence(body="ada", status=Presence.STATUS_HERE))
    assert len(after(crowd, 0.2)) == 0
    crowd.send("world", Whereabouts(body="ada", x=2, z=-3, facing=90))
    left, right = after(crowd, 0.2)[0, [Joint.LEFT_FOOT, Joint.RIGHT_FOOT], ::2]
    assert (left + right) / 2 == pytest.approx((2, -3), abs=1e-3)
    assert left[1] < right[1]

    crowd.send("world", Presence(body="ada", status=Presence.STATUS_AWAY))
    assert len(after(crowd, 0.2)) > 0
    crowd.send("world", Presence(body="ada", status=Presence.STATUS_GONE))
    crowd.send("world", Whereabouts(body="ada"))
    assert len(after(crowd, 0.2)) == 0
    assert [each.body for each in crowd.published(SkeletonDetected) + crowd.published(SkeletonLost)] == 2 * [
        "ada"
    ]


def test_a_decision_may_come_before_its_body(crowd):
    crowd.send("decision", Decision(body="ada", gesture="raise_hand"))
    enter(crowd, "ada")
    assert after(crowd, 3)[30:, Joint.RIGHT_HAND, 1].min() > 1.8


def test_a_far_jump_is_a_teleport(crowd):
    enter(crowd, "ada")
    crowd.advance(0.5)
    crowd.send("world", Whereabouts(body="ada", x=5))
    assert after(crowd, 0.5)[..., 0] == pytest.approx(5, abs=0.3)


def test_a_body_halts_when_the_world_falls_silent(crowd):
    enter(crowd, "ada", velocity_z=1.2)
    assert after(crowd, 3)[:, Joint.TORSO, 2].max() < 0.25


@pytest.mark.parametrize("field", ["x", "facing", "velocity_z"])
def test_impossible_whereabouts_spoil_nothing(crowd, field):
    enter(crowd, "ada")
    for value in (3e38, 0):
        crowd.send("world", Whereabouts(body="ada", **{field: value}))
        assert np.isfinite(after(crowd, 0.5)).all()
    assert after(crowd, 2)[-1, Joint.TORSO] == pytest.approx((0, 1.16, 0), abs=0.03)


def test_bodies_do_not_sway_in_unison(crowd):
    for body in "abcd":
        enter(crowd, body)
    crowd.advance(4)
    sway = np.reshape([each.root.x for each in crowd.published(Skeleton)], (-1, 4))
    assert np.corrcoef(sway.T).mean() < 0.7


def test_a_freeze_holds_one_body_and_not_the_others(crowd):
    for body in ("ada", "bo"):
        enter(crowd, body)
        crowd.send("decision", Decision(body=body, gesture="squat"))
    crowd.send("decision", Cue(body="ada", kind=Cue.KIND_FREEZE))
    crowd.advance(1)
    assert np.ptp(after(crowd, 1), axis=0).max() == 0
    assert np.ptp(after(crowd, 1, "bo"), axis=0).max() > 0.1


@pytest.mark.parametrize("module", [BodySynthesis, CrowdSynthesis])
def test_both_kinds_of_body_wave_and_point(module):
    harness = Harness(module, name="ada")
    if module is CrowdSynthesis:
        enter(harness, "ada")
    harness.send("decision", Decision(body="ada", gesture="wave"))
    for _ in range(10):
        harness.send("decision", Targets(body="ada", weight=1, joints=[POINT], positions=(5, 1.5, 0)))
        joints = after(harness, 0.1)[-1]
    assert joints[Joint.RIGHT_HAND, 1] > 1.6
    assert joints[Joint.LEFT_HAND, 0] > 0.6


def test_a_sitting_behaviour_is_known_by_name(crowd):
    enter(crowd, "ada", seat={"y": 0.45, "z": -0.4})
    crowd.send("decision", Decision(body="ada", gesture="sit.stable.chin.right"))
    joints = after(crowd, 2.5)[-1]
    assert math.dist(joints[Joint.RIGHT_HAND], joints[Joint.HEAD]) < 0.2

import math

import pytest

from kinesync.body import Joint, joint_positions
from kinesync.messages import (
    Gaze,
    Headset,
    Placed,
    Position,
    Presence,
    Rotation,
    Skeleton,
    SkeletonDetected,
    SkeletonLost,
)
from kinesync.testing import Harness
from kinesync_modules.capture.trackers.headsets import HeadsetsCapture

TOWARDS_X = Rotation(y=math.sqrt(0.5), w=math.sqrt(0.5))


def placed(x, y, z):
    return Placed(position=Position(x=x, y=y, z=z), rotation=TOWARDS_X)


def worn(body="visitor-1", **changes):
    """At (3, -4) and facing +X, so that their left is -Z."""
    things = {
        "head": placed(3, 1.6, -4),
        "left_controller": placed(3.4, 1.3, -4.3),
        "right_controller": placed(3.1, 0.9, -3.7),
    }
    return Headset(body=body, **things | changes)


@pytest.fixture
def harness():
    return Harness(HeadsetsCapture)


def test_head_and_hands_give_an_upper_body_in_the_world_and_no_legs(harness):
    harness.send("page", worn())
    (skeleton,) = harness.published(Skeleton)
    joints = joint_positions(skeleton)
    assert math.dist(joints[Joint.LEFT_HAND], (3.4, 1.3, -4.3)) < 0.1
    assert math.dist(joints[Joint.RIGHT_HAND], (3.1, 0.9, -3.7)) < 0.1
    assert joints[Joint.LEFT_SHOULDER, 2] < -4 < joints[Joint.RIGHT_SHOULDER, 2]
    unseen = {joint.name.rpartition("_")[2] for joint in Joint if not skeleton.confidences[joint]}
    assert unseen == {"HIP", "KNEE", "FOOT"}


def test_the_gaze_is_the_heads_and_says_so(harness):
    harness.send("page", worn(right_trigger=1))
    (gaze,), (headset,) = harness.published(Gaze), harness.published(Headset)
    assert (gaze.body, gaze.basis, gaze.valid, gaze.in_world) == ("visitor-1", Gaze.BASIS_HEAD, True, True)
    assert (gaze.origin.x, gaze.origin.z, gaze.direction.x) == pytest.approx((3, -4, 1))
    assert (headset.body, headset.in_world, headset.right_trigger) == ("visitor-1", True, 1)


@pytest.mark.parametrize("lost", [None, placed(math.nan, 0, 0), placed(1e30, 0, 0)])
def test_an_arm_without_a_controller_is_unseen(harness, lost):
    harness.send("page", worn(left_controller=lost))
    (skeleton,) = harness.published(Skeleton)
    assert (skeleton.confidences[Joint.LEFT_HAND], skeleton.confidences[Joint.RIGHT_HAND]) == (0, 1)
    assert not harness.published(Headset)[0].HasField("left_controller")


def test_a_headset_without_a_head_is_counted_and_dropped(harness):
    harness.send("page", worn(head=placed(0, math.inf, 0)))
    assert not harness.published(Skeleton)
    assert harness.module.losses.malformed == 1


def test_each_visitor_is_lost_on_falling_silent_or_leaving_and_found_again(harness):
    for body in ("silent", "leaving"):
        harness.send("page", worn(body))
    harness.send("page", Presence(body="leaving", status=Presence.STATUS_GONE))
    harness.advance(1)
    harness.send("page", worn("silent"))
    assert [each.body for each in harness.published(SkeletonLost)] == ["leaving", "silent"]
    assert [each.body for each in harness.published(SkeletonDetected)] == ["silent", "leaving", "silent"]

import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.body import Joint, Motion, joint_positions
from kinesync.body.skeletons import detected_rig
from kinesync.formats import write_motion
from kinesync.messages import Message, Skeleton, SkeletonDetected, SkeletonLost
from kinesync.testing import Harness
from kinesync_modules.capture.file import FileCapture
from tests.formats.made_bvh import bvh_text, made_nodes, true_positions
from tests.support import performance

POSES = true_positions()


@pytest.fixture
def play(tmp_path):
    def play(times, positions=None, **settings):
        positions = POSES[: len(times)] if positions is None else positions
        write_motion(Motion(np.array(times, dtype=float), positions), tmp_path / "take.csv")
        return Harness(FileCapture, {"path": tmp_path / "take.csv", **settings}, name="visitor")

    return play


def story(harness):
    marks = {SkeletonDetected: "detected", Skeleton: "pose", SkeletonLost: "lost"}
    return [(marks[type(message)], round(message.envelope.time, 6)) for message in harness.published(Message)]


def test_frames_play_untouched_at_their_own_times(play):
    harness = play([5, 5.1, 5.2, 5.5])
    harness.advance(10)
    poses = [("pose", time) for time in (0, 0.1, 0.2, 0.5)]
    assert story(harness) == [("detected", 0), *poses, ("lost", 0.6)]
    assert harness.module.duration == pytest.approx(0.6)
    assert {message.body for message in harness.published(Message)} == {"visitor"}
    np.testing.assert_allclose([*map(joint_positions, harness.published(Skeleton))], POSES[:4], atol=1e-5)


def test_speed_scales_time(play):
    harness = play([0, 0.1, 0.2], speed=2)
    harness.advance(1)
    assert story(harness)[1:] == [("pose", 0), ("pose", 0.05), ("pose", 0.1), ("lost", 0.15)]
    assert harness.module.duration == pytest.approx(0.15)


def test_a_loop_keeps_its_rate_and_its_body(play):
    harness = play([0, 0.1, 0.2], loop=True)
    harness.advance(100.05)
    assert story(harness) == [("detected", 0), *(("pose", round(count / 10, 6)) for count in range(1001))]
    np.testing.assert_allclose(joint_positions(harness.published(Skeleton)[-1]), POSES[1], atol=1e-5)
    assert harness.module.duration is None


def test_a_late_frame_keeps_its_time_and_delays_no_other(play):
    harness = play([0, 0.1, 0.2, 0.3])
    harness.now = 0.25
    harness.advance(1)
    envelopes = [skeleton.envelope for skeleton in harness.published(Skeleton)]
    assert [envelope.time for envelope in envelopes] == pytest.approx([0, 0.1, 0.2, 0.3])
    assert [envelope.sent for envelope in envelopes] == pytest.approx([0.25, 0.25, 0.25, 0.3])


def test_a_person_with_no_joint_seen_is_lost_until_they_return(play):
    positions = POSES[:5].copy()
    positions[[0, 2, 3]] = positions[4, 1:] = np.nan
    harness = play([0, 0.1, 0.2, 0.3, 0.4], positions)
    harness.advance(1)
    visits = [(mark, time) for time in (0.1, 0.4) for mark in ("detected", "pose")]
    assert story(harness) == [*visits[:2], ("lost", 0.2), *visits[2:], ("lost", 0.5)]


def test_a_gap_over_half_a_second_loses_the_person(play):
    harness = play([0, 0.5, 2, 2.1])
    harness.advance(2.05)
    assert story(harness)[1:] == [("pose", 0), ("pose", 0.5), ("lost", 1), ("detected", 2), ("pose", 2)]


def test_position_and_facing_place_the_joints_and_the_rig_alike(tmp_path):
    (tmp_path / "take.bvh").write_text(bvh_text(made_nodes()))
    harness = Harness(FileCapture, {"path": tmp_path / "take.bvh", "position": [2, 3], "facing": 90})
    harness.advance(1)
    first, *_, last = harness.published(Skeleton)

    hips = joint_positions(first)[[Joint.LEFT_HIP, Joint.RIGHT_HIP]]
    np.testing.assert_allclose(hips, [[2, 0.9, 2.91], [2, 0.9, 3.09]], atol=1e-4)
    rig = detected_rig(harness.published(SkeletonDetected)[0])
    root = np.array([last.root.x, last.root.y, last.root.z])
    origins, _ = rig.forward(root, np.reshape(last.rotations, (-1, 4)))
    np.testing.assert_allclose(origins[rig.joint_bones[3:]], joint_positions(last)[3:], atol=1e-4)


def test_facing_alone_turns_a_body_on_its_spot(play):
    harness = play([0], POSES[-1:], facing=180)
    harness.advance(1)
    hips = joint_positions(harness.published(Skeleton)[0])[[Joint.LEFT_HIP, Joint.RIGHT_HIP]]
    np.testing.assert_allclose(hips, [[0.91, 0.9, -0.4], [1.09, 0.9, -0.4]], atol=1e-4)


def test_reading_overrides_are_settings(play):
    harness = play([0], POSES[:1] * 100, unit="cm")
    harness.advance(1)
    np.testing.assert_allclose(joint_positions(harness.published(Skeleton)[0]), POSES[0], atol=1e-5)


def test_a_bad_file_is_refused_before_anything_plays(tmp_path):
    with pytest.raises(KinesyncError, match="no such file"):
        Harness(FileCapture, {"path": tmp_path / "gone.csv"})


def test_a_delay_holds_frames_back_and_they_keep_their_true_times(tmp_path):
    write_motion(performance("squat", 1), tmp_path / "take.csv")
    harness = Harness(FileCapture, {"path": tmp_path / "take.csv", "delay": 0.12})
    harness.advance(harness.module.duration)
    envelopes = [skeleton.envelope for skeleton in harness.published(Skeleton)]
    assert [each.time for each in envelopes] == pytest.approx(np.arange(30) / 30, abs=1e-5)
    assert [each.sent - each.time for each in envelopes] == pytest.approx([0.12] * 30)
    assert len(harness.published(SkeletonLost)) == 1

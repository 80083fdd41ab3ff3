"""What every tracker does with its device's frames."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pydantic import ValidationError

from kinesync.body import Joint, joint_positions, to_skeleton
from kinesync.body.motion import Pose
from kinesync.formats import read_motion
from kinesync.formats.tables import export_tables
from kinesync.messages import Skeleton, SkeletonDetected, SkeletonLost
from kinesync.testing import Harness
from kinesync_modules.capture.trackers.base import Tracker
from kinesync_modules.capture.trackers.clock import DeviceClock
from kinesync_modules.capture.trackers.frames import Frame, Person
from kinesync_modules.capture.trackers.placement import heading
from tests.support import performance

STANDING = performance("idle", 0.1).positions[0]
FIVE = [Joint.HEAD, Joint.LEFT_HAND, Joint.RIGHT_HAND, Joint.LEFT_FOOT, Joint.RIGHT_FOOT]


class Fed(Tracker):
    silence = None


def person(id, x=0.0, name=""):
    return Person(id, Pose(STANDING + np.array([x, 0, 0])), name)


def show(harness, seconds, *people):
    for _ in range(round(seconds * 50)):
        harness.advance(0.02)
        harness.module.take(Frame(people), harness.now)


def only(joints, positions):
    return np.where(np.isin(range(15), joints)[:, None], positions, np.nan)


def places(harness):
    return [round(joint_positions(each)[Joint.TORSO, 0]) for each in harness.published(Skeleton)]


def test_the_nearest_is_chosen_and_a_passer_by_does_not_take_over():
    harness = Harness(Fed)
    show(harness, 1, person("far", 3), person("near", 2))
    show(harness, 1, person("passer-by", 0), person("near", 2))
    assert set(places(harness)) == {2}
    assert len(harness.published(SkeletonDetected)) == 1


def test_a_lost_persons_place_is_held_for_a_while_and_then_given_away():
    harness = Harness(Fed, {"hold": 2})
    show(harness, 1, person("first", 1))
    show(harness, 1.5, person("other", 0))
    assert len(harness.published(SkeletonLost)) == 1
    show(harness, 1, person("first", 1), person("other", 0))
    assert set(places(harness)) == {1}
    show(harness, 3, person("other", 0))
    assert places(harness)[-1] == 0
    assert [len(harness.published(kind)) for kind in (SkeletonDetected, SkeletonLost)] == [3, 2]


def test_a_subject_is_found_by_name_and_a_wrong_name_gets_the_right_ones():
    people = person("1", 0, "Dancer A"), person("2", 2, "Dancer B")
    right, wrong = Harness(Fed, {"subject": "dancer_b"}), Harness(Fed, {"subject": "Dancer C"})
    for harness in (right, wrong):
        show(harness, 0.5, *people)
    assert (set(places(right)), places(wrong)) == ({2}, [])
    assert "'Dancer A' (1), 'Dancer B' (2), but no 'Dancer C'" in wrong.module.flaw()


@pytest.mark.parametrize(
    "settings",
    [
        {"origin": [2, 0, 1], "facing": 90},
        {"origin": [2, 1], "facing": 90},
        {"origin": "person", "facing": "person"},
    ],
)
def test_origin_and_facing_put_a_person_at_the_centre_of_the_stage(settings):
    x, y, z = STANDING.T
    facing_x = np.column_stack([z + 2, y, 1 - x])
    assert heading(facing_x) == pytest.approx(90, abs=2)
    harness = Harness(Fed, settings)
    show(harness, 0.5, Person("1", Pose(facing_x)))
    assert joint_positions(harness.published(Skeleton)[-1]) == pytest.approx(STANDING, abs=0.03)


@pytest.mark.parametrize(
    ("positions", "complaint"),
    [(STANDING, ""), (STANDING * 100, "unit"), (STANDING[:, [0, 2, 1]] * (1, -1, 1), "up axis")],
)
@pytest.mark.parametrize("joints", [list(Joint), FIVE, FIVE[:3]])
def test_a_wrong_unit_or_up_axis_is_noticed(positions, complaint, joints):
    harness = Harness(Fed)
    show(harness, 0.2, Person("1", Pose(only(joints, positions))))
    flaw = harness.module.flaw()
    assert complaint in flaw if complaint else not flaw


@pytest.mark.parametrize("settings", [{"origin": "0,0,0"}, {"origin": [1]}, {"facing": "front"}])
def test_a_wrong_origin_or_facing_is_answered_with_the_right_forms(settings):
    with pytest.raises(ValidationError, match=r"Write .* or person"):
        Fed.Settings(**settings)


def test_five_worn_bodies_give_the_joints_between_them(data):
    truth, harness = (
        read_motion(data / "exercise/cmu_jumping_jacks.bvh").positions,
        Harness(Fed, {"subject": "1"}),
    )
    for positions in truth:
        show(harness, 0.02, Person("1", Pose(only(FIVE, positions))))
    skeletons = harness.published(Skeleton)
    errors = np.linalg.norm([joint_positions(each) for each in skeletons] - truth, axis=2).mean(axis=0)
    assert errors[FIVE].max() < 1e-5
    assert errors.max() < 0.15
    assert skeletons[-1].confidences == pytest.approx([1 if joint in FIVE else 0.3 for joint in Joint])


def test_head_and_hands_give_arms_but_no_legs():
    harness = Harness(Fed)
    show(harness, 0.2, Person("1", Pose(only(FIVE[:3], STANDING))))
    positions = joint_positions(harness.published(Skeleton)[-1])
    assert positions[Joint.LEFT_SHOULDER : Joint.LEFT_HIP] == pytest.approx(STANDING[3:9], abs=0.1)
    assert np.isnan(positions[Joint.LEFT_HIP :]).all()


def test_the_devices_time_is_exported_beside_the_skeletons(tmp_path):
    class Recorded(list):
        start = 10.0

    skeleton = to_skeleton(STANDING, "ada")
    skeleton.envelope.source, skeleton.envelope.time, skeleton.device_time = "suit", 10.5, 1.7e9 + 0.25
    times, motion = export_tables(Recorded([skeleton]), tmp_path)
    assert (times.name, motion.name) == ("suit.DeviceTime.csv", "suit.Skeleton.csv")
    assert times.read_text() == "time,body,device_time\n0.500000,ada,1700000000.250000\n"


@given(arrays(float, (15, 3)), arrays(float, 15), st.none() | st.floats(), st.floats())
def test_no_number_in_a_frame_reaches_the_bus_unsound(positions, confidences, time, latency):
    harness = Harness(Fed, {"subject": "1", "origin": "person", "facing": "person"})
    for pose in (positions, STANDING):
        harness.advance(1)
        frame = Frame([Person("1", Pose(pose), confidences=confidences)], time, latency)
        harness.module.take(frame, harness.now)
    assert harness.published(Skeleton)
    for skeleton in harness.published(Skeleton):
        assert np.isfinite(np.reshape(skeleton.positions, (15, 3))[np.array(skeleton.confidences) > 0]).all()
        assert 0 <= skeleton.envelope.time <= harness.now


def test_a_devices_even_spacing_survives_a_jittery_network():
    taken = np.arange(1200) / 120
    arrived = np.maximum.accumulate(taken + 50.001 + np.random.default_rng(0).exponential(0.004, 1200))
    clock = DeviceClock()
    placed = np.array(
        [clock.place(time + 7e4, arrival) for time, arrival in zip(taken, arrived, strict=True)]
    )
    assert np.abs(placed - taken - 50.001)[240:].max() < 0.001 < np.std(arrived - taken)


def test_an_overtaken_frame_is_dropped_but_a_clock_that_restarts_is_followed():
    clock = DeviceClock()
    frames = [(100.0, 1.0), (100.02, 1.02), (100.01, 1.021), (0.0, 1.03), (0.01, 1.045)]
    assert [clock.place(*frame) for frame in frames] == pytest.approx([1.0, 1.02, None, 1.03, 1.04], abs=1e-4)

"""The real models, on videos of real people and on variations made from them."""

from functools import partial
from itertools import islice

import numpy as np
import pytest

pytest.importorskip("cv2", reason="needs the 'webcam' extra")
pytest.importorskip("ai_edge_litert", reason="needs the 'webcam' extra")

from benchmarks import tracking
from benchmarks.tracking import FEET, HIPS, apart, counted, hip_drop, track
from kinesync.body import Joint, mirror
from kinesync.messages import CameraStatus
from kinesync.vision.body import BodyTracker
from kinesync.vision.models import POSE_LANDMARKS, load_model
from kinesync.vision.network import Network, Region
from kinesync.vision.pictures import flipped
from kinesync.vision.pruning import pruned
from kinesync.vision.video import Frame, Video

GREY = 150


@pytest.fixture
def tracker(models):
    tracking.tracker().forget()
    return tracking.tracker()


def timed(pictures, rate=5):
    return [Frame(n / rate, picture) for n, picture in enumerate(pictures)]


def scene(*placed, size=(640, 1100)):
    """Pictures pasted on a plain wall, each with its left edge at some x."""
    wall = np.full((*size, 3), GREY, np.uint8)
    for picture, x in placed:
        wall[: picture.shape[0], x : x + picture.shape[1]] = picture
    return wall


def test_squats_match_the_reference_and_lower_the_hips_over_planted_feet(models, data):
    motion = track(Video(tracking.FRONT))
    assert apart(motion.positions, tracking.reference()) < 0.07
    assert hip_drop(motion) > 0.25
    assert 0 < motion.positions[:, FEET, 1].min() <= motion.positions[:, FEET, 1].max() < 0.08
    assert np.ptp(motion.positions[:, FEET], axis=0).max() < 0.1
    assert counted(motion) == ["squat", "squat"]
    first = motion.positions[0]
    assert first[Joint.LEFT_SHOULDER, 0] > 0 > first[Joint.RIGHT_SHOULDER, 0]
    assert motion.positions[11, Joint.LEFT_KNEE, 2] > motion.positions[11, Joint.LEFT_HIP, 2] + 0.1


def test_squats_from_behind_with_the_feet_cut_off_count(models, data):
    assert counted(track(islice(Video(tracking.BARBELL), 0, None, 3))) == ["squat", "squat"]


def test_a_mirrored_copy_swaps_left_and_right_unless_it_is_declared(squats):
    frames = timed(squats[:12])
    plain, swapped = track(frames).positions, track(frames, flipped).positions
    assert apart(swapped, mirror(plain)) < 0.07 < 0.15 < apart(swapped, plain * (-1, 1, 1))

    sighting = BodyTracker(mirrored=True).track(flipped(squats[0]), 0)
    assert sighting.positions == pytest.approx(plain[0])
    assert sighting.points[Joint.LEFT_HAND, 0] < sighting.points[Joint.RIGHT_HAND, 0]


@pytest.mark.parametrize("degrees", [-12, 12])
def test_the_floor_is_level_under_a_rolled_camera(squats, degrees):
    pose = track(timed(squats[:4]), partial(tracking.rolled, degrees=degrees)).positions[-1]
    assert abs(pose[Joint.NECK, 0] - pose[FEET, 0].mean()) < 0.05


def test_rising_in_the_picture_is_a_jump_and_shifting_is_a_step(squats):
    still = squats[0]  # She is about 400 pixels tall.
    rises = [0, 0, 0, 35, 60, 60, 35, 0, 0]
    feet = track(timed([np.roll(still, -rise, axis=0) for rise in rises], rate=10)).positions[:, FEET, 1]
    assert 0.25 < feet.max() < 0.4
    assert feet[[0, 1, 2, -1]].max() < 0.08

    poses = track(timed([scene((still, x)) for x in (300, 340, 380, 420, 420)])).positions
    assert 0.4 < poses[-1, HIPS, 0].mean() < 0.6


def test_it_stays_with_its_person_when_a_larger_one_comes(tracker, squats):
    import cv2

    larger = cv2.resize(squats[0][40:560], None, fx=1.2, fy=1.2)
    assert tracker.track(scene((squats[0], 100)), 0)
    for frame in timed(squats[1:12]):
        sighting = tracker.track(scene((frame.picture, 100), (larger, 400)), frame.time + 0.2)
        assert sighting.points[Joint.TORSO, 0] < 400 / 1100
    assert sighting.positions[HIPS, 1].max() < 0.6

    alone = scene((larger, 650))
    seen = [(bool(tracker.track(alone, time)), tracker.locked) for time in (2.3, 2.5, 2.8, 2.9)]
    assert seen == [(False, True), (False, True), (False, False), (True, True)]


def test_a_brief_gap_keeps_the_person_and_a_long_one_loses_them(tracker, squats):
    there, gone = scene((squats[0], 300)), scene()
    tracker.track(there, 0)
    person = tracker.person
    assert tracker.track(gone, 0.2) is None
    assert tracker.track(there, 0.4) and tracker.person is person
    assert tracker.track(gone, 1.0) is None and not tracker.locked
    assert tracker.track(there, 1.2) and tracker.person is not person


def test_someone_close_is_tracked_without_legs(tracker, squats, data):
    for picture in (squats[0][:310], Video(data / "video/head_turn.mp4").read().picture):
        sighting = tracker.track(picture, 0)
        assert sighting.upper_body
        assert np.isnan(sighting.positions[FEET]).all() and not sighting.confidences[FEET].any()
        assert 1.45 < sighting.positions[Joint.HEAD, 1] < 1.75


def test_upper_body_can_be_forced_and_then_no_feet_are_asked_for(squats):
    tracker = BodyTracker(upper_body=True)
    assert np.isnan(tracker.track(squats[0][:450], 0).positions[Joint.LEFT_KNEE]).all()
    assert tracker.advice == CameraStatus.ADVICE_UNSPECIFIED


@pytest.mark.parametrize(
    ("advice", "change"),
    [
        ("UNSPECIFIED", lambda picture: picture),
        ("STEP_IN", lambda picture: scene()),
        ("SHOW_FEET", lambda picture: picture[:430]),
        ("SHOW_HEAD", lambda picture: picture[100:]),
        ("MOVE_TO_MIDDLE", lambda picture: scene((picture[:, 70:], 0), size=(640, 800))),
        ("COME_CLOSER", lambda picture: scene((picture, 170), size=(1150, 700))),
        ("MORE_LIGHT", lambda picture: picture // 8),
    ],
)
def test_framing_advice(tracker, squats, advice, change):
    tracker.track(change(squats[0]), 0)
    assert CameraStatus.Advice.Name(tracker.advice) == f"ADVICE_{advice}"


def test_pruning_changes_no_output_and_loading_prints_nothing(squats, capfd):
    model, region = load_model(POSE_LANDMARKS), Region.around(squats[0])
    [whole] = Network(model).run(squats[0], region, [4])
    [cut] = Network(pruned(model, [4])).run(squats[0], region, [0])
    assert cut == pytest.approx(whole, abs=1e-6)
    assert capfd.readouterr().err == ""

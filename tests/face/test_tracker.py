"""The tracker, on real people."""

import numpy as np
import pytest

from kinesync.body.face import LANDMARKS, middle, pair
from kinesync.messages import Face, HeadGesture
from kinesync.testing import Harness
from kinesync_modules.analysis.face.measures import measure
from kinesync_modules.analysis.face.module import FaceAnalysis
from kinesync_modules.analysis.face.openings import Openings, change_from
from kinesync_modules.analysis.face.sources import read_sightings
from tests.face.faces import landmarks

cv2 = pytest.importorskip("cv2", reason="needs the webcam extra")
pytest.importorskip("ai_edge_litert", reason="needs the webcam extra")

from kinesync.vision.body import BodyTracker  # noqa: E402
from kinesync.vision.face import FaceTracker  # noqa: E402
from kinesync.vision.network import Region  # noqa: E402
from kinesync.vision.video import Video  # noqa: E402


@pytest.fixture(scope="module")
def pictures(data):
    return [frame.picture for frame in Video(data / "video/head_turn.mp4")]


@pytest.fixture(scope="module")
def turning(data):
    return list(read_sightings(data / "video/head_turn.mp4"))


def settled(picture, hint=None):
    tracker = FaceTracker()
    tracker.track(picture, hint)
    return tracker.track(picture, hint)


def test_a_head_turns_to_its_right_and_then_to_its_left(turning):
    yaw, pitch, _ = np.array([sighting.head for sighting in turning]).T
    assert len(turning) == 23
    assert (yaw.min(), yaw.max()) == pytest.approx((-43, 31), abs=4)
    assert yaw.argmin() < yaw.argmax()  # The nose first points to the picture's left.
    assert 0 < pitch.min() < pitch.max() < pitch.min() + 7  # The camera is below the face.


def test_the_points_do_not_turn_with_the_head(turning):
    points = np.array([sighting.points for sighting in turning])
    assert points.shape == (23, len(LANDMARKS), 3)
    assert abs(points[:, pair("eye_outer")] - [(0.5, 0, 0), (-0.5, 0, 0)]).max() < 0.05
    assert abs(points[:, middle("nose_tip")] - (0, -0.4, 0.5)).max() < 0.15  # Turned, it strays by 0.35.


def test_a_calm_face_stays_calm_as_it_turns(turning):
    harness = Harness(FaceAnalysis)
    for _, time, (yaw, pitch, roll), points in turning:
        harness.advance(time - harness.now)
        harness.send("face", landmarks(points, yaw=yaw, pitch=pitch, roll=roll))
    for face in harness.published(Face):
        assert max(map(abs, (face.smile, face.mouth_open, face.left_brow, face.right_brow))) < 0.25
        assert min(face.left_eye_open, face.right_eye_open) > 0.8
    assert len(harness.published(Face)) == 23
    assert not harness.published(HeadGesture)


def test_a_mirror_reverses_yaw_and_a_tilt_is_roll(pictures):
    assert settled(pictures[11][:, ::-1].copy()).yaw == pytest.approx(-settled(pictures[11]).yaw, abs=5)
    # Clockwise takes the crown to the picture's right, which is the person's left.
    tilted = cv2.warpAffine(pictures[9], cv2.getRotationMatrix2D((240, 135), -25, 1), (480, 270))
    assert settled(tilted).roll - settled(pictures[9]).roll == pytest.approx(25, abs=3)


def test_a_retouched_smile_and_shut_eyes_reach_the_openings(pictures):
    calm = pictures[9]
    grid = np.indices(calm.shape[:2], dtype=np.float32)[::-1].transpose(1, 2, 0)
    pull = sum(
        np.exp(-np.square(grid - corner).sum(axis=-1, keepdims=True) / 90) * way
        for corner, way in (((246, 123), (4, -4)), ((214, 124), (-4, -4)))
    )
    smiling, asleep = cv2.remap(calm, (grid - pull).astype(np.float32), None, cv2.INTER_CUBIC), calm.copy()
    for x, y in ((215, 91), (246, 92)):
        cv2.ellipse(asleep, (x, y - 1), (10, 5), 0, 0, 360, calm[y + 8, x].tolist(), -1, cv2.LINE_AA)
        cv2.ellipse(asleep, (x, y + 1), (8, 2), 0, 0, 180, (90, 70, 65), 1, cv2.LINE_AA)
    rest, *others = (measure(settled(picture).points) for picture in (calm, smiling, asleep))
    smile, sleep = (Openings.of(change_from(rest, measures, yaw=0)) for measures in others)
    assert smile.smile > 0.5 > smile.mouth_open
    assert max(sleep.left_eye_open, sleep.right_eye_open) < 0.4 < smile.left_eye_open


def test_it_keeps_to_one_of_two_faces(pictures):
    both = np.hstack((pictures[5][:, 120:360], pictures[12][:, 120:360]))
    for x, sign in ((120, -1), (360, 1)):
        tracker = FaceTracker()
        assert sign * tracker.track(both, Region(x, 120, 130)).yaw > 20
        assert sign * tracker.track(both).yaw > 20
    assert FaceTracker().track(pictures[9], Region(40, 40, 100)) is None


def test_it_loses_a_face_and_finds_it_again(pictures):
    tracker = FaceTracker()
    shown = (pictures[9], np.full_like(pictures[9], 128), np.zeros((1, 1, 3), np.uint8), pictures[9])
    assert [tracker.track(picture) is not None for picture in shown] == [True, False, False, True]


def test_a_distant_face_holds_steady_through_a_squat(data):
    """She looks one way throughout, while her face jumps by its own size from frame to frame."""
    bodies, faces, angles = BodyTracker(), FaceTracker(), []
    for _, frame in zip(range(25), Video(data / "video/squats_front.mp4"), strict=False):
        bodies.track(frame.picture, frame.time)
        if face := faces.track(frame.picture, bodies.face):
            angles.append((face.yaw, face.pitch, face.roll))
    assert len(angles) >= 24
    assert np.ptp(angles, axis=0).max() < 15
    assert 20 < np.mean(angles, axis=0)[0] < 40

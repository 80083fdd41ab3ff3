"""The three sources of pictures. A video file stands in for the webcam: it ends as if unplugged."""

import struct
import subprocess
import sys
from itertools import groupby

import numpy as np
import pytest

pytest.importorskip("cv2", reason="needs the 'webcam' extra")
pytest.importorskip("ai_edge_litert", reason="needs the 'webcam' extra")

from benchmarks.tracking import HIPS, Paced, as_image
from kinesync import KinesyncError, extras
from kinesync.body import joint_positions
from kinesync.messages import (
    CameraStatus,
    FaceLandmarks,
    Image,
    Input,
    Skeleton,
    SkeletonDetected,
    SkeletonLost,
)
from kinesync.testing import Harness
from kinesync_modules.capture.camera.browser import BrowserCapture
from kinesync_modules.capture.camera.video import VideoCapture
from kinesync_modules.capture.camera.webcam import WebcamCapture

BLANK = np.full((640, 360, 3), 150, np.uint8)
BODY_ONLY = {"face": False}


def show(harness, *images):
    for image in images:
        harness.send("images", image)
        harness.advance(0.2)


def story(messages):
    kinds = [type(m) for m in messages if isinstance(m, SkeletonDetected | Skeleton | SkeletonLost)]
    return [kind for kind, _ in groupby(kinds)]


def test_an_idle_browser_module_loads_nothing_heavy():
    code = (
        "import sys; from kinesync.testing import Harness;"
        "from kinesync_modules.capture.camera import browser, video, webcam;"
        "Harness(browser.BrowserCapture).advance(5); print({'cv2', 'ai_edge_litert'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_browser_gives_a_body_a_face_and_a_status(squats):
    harness = Harness(BrowserCapture, {"body": "partner", "position": [2, -1]})
    harness.advance(0.9)
    assert [status.on for status in harness.published(CameraStatus)] == [False, False]
    show(harness, *map(as_image, squats[:4]))

    [detected], skeleton = harness.published(SkeletonDetected), harness.published(Skeleton)[-1]
    face, status = harness.published(FaceLandmarks)[-1], harness.published(CameraStatus)[-1]
    assert {each.body for each in (detected, skeleton, face, status)} == {"partner"}
    assert skeleton.envelope.time == pytest.approx(1.5)
    assert joint_positions(skeleton)[HIPS].mean(axis=0)[[0, 2]] == pytest.approx((2, -1), abs=0.1)
    assert 0.5 < min(skeleton.confidences) < 1
    assert (status.on, status.rate, len(status.points)) == (True, pytest.approx(5), 30)
    assert any(each.preparing for each in harness.published(CameraStatus)) and not status.preparing


def test_the_first_camera_keeps_it_until_it_leaves_or_falls_silent(squats):
    harness = Harness(BrowserCapture, BODY_ONLY)
    ann, bob = as_image(squats[0], "ann"), as_image(squats[0], "bob")

    def tracks(image):
        before = len(harness.published(Skeleton))
        show(harness, image)
        return len(harness.published(Skeleton)) > before

    show(harness, ann)
    harness.send("images", Input(body="bob", control="camera.leave"))
    assert tracks(ann) and not tracks(bob)
    harness.send("images", Input(body="ann", control="camera.leave"))
    assert len(harness.published(SkeletonLost)) == 1
    assert not tracks(ann) and tracks(bob)
    harness.advance(2.6)
    assert len(harness.published(SkeletonLost)) == 2 and not harness.published(CameraStatus)[-1].on
    assert tracks(bob)


def test_walking_out_is_a_loss_and_coming_back_a_detection(squats):
    paced, there = Paced(BrowserCapture, BODY_ONLY, 0.01), as_image(squats[0])
    paced.show([there, there, *[as_image(BLANK)] * 3, there], rate=5)
    assert story(paced.sent) == [SkeletonDetected, Skeleton, SkeletonLost, SkeletonDetected, Skeleton]


def test_a_slow_machine_skips_pictures_and_delay_does_not_build(squats):
    paced = Paced(BrowserCapture, BODY_ONLY, 0.3)
    paced.show([as_image(squats[0])] * 120, rate=30)
    assert 10 <= len(paced.delays()) <= 13
    assert paced.delays().max() < 0.3 + 1.01 / 30


def test_a_picture_that_is_being_tracked_as_its_camera_leaves_is_not_published(squats):
    paced = Paced(BrowserCapture, BODY_ONLY, 0.3)
    paced.show([as_image(squats[0])] * 8, rate=10)
    paced.host.handle("images", Input(body="camera", control="camera.leave"))
    paced.advance(1)
    assert story(paced.sent) == [SkeletonDetected, Skeleton, SkeletonLost]


def test_bad_pictures_are_counted_and_dropped(squats, caplog):
    good = as_image(squats[0])
    size = good.jpeg.index(b"\xff\xc0") + 5
    huge = good.jpeg[:size] + struct.pack(">HH", 30000, 30000) + good.jpeg[size + 4 :]
    harness = Harness(BrowserCapture, BODY_ONLY)
    bad = [Image(body="camera", jpeg=jpeg) for jpeg in (b"", b"text", good.jpeg[: size + 30], huge)]
    show(harness, good, *bad, good)
    assert (harness.module.losses.malformed, len(harness.published(Skeleton))) == (4, 1)
    assert "dropped" in caplog.text


def test_a_missing_extra_is_a_problem_on_the_page_and_is_tried_again_at_the_next_join(
    squats, monkeypatch, caplog
):
    harness = Harness(BrowserCapture, BODY_ONLY)
    with monkeypatch.context() as patch:
        patch.setattr(extras, "find_spec", lambda name: None)
        show(harness, *[as_image(squats[0], "first")] * 5)
    assert "kinesync[webcam]" in harness.published(CameraStatus)[-1].problem
    assert caplog.text.count("kinesync[webcam]") == 1
    harness.send("images", Input(body="first", control="camera.leave"))
    show(harness, *[as_image(squats[0], "second")] * 2)
    assert harness.published(Skeleton) and not harness.published(CameraStatus)[-1].problem


def test_missing_models_are_a_problem_on_the_page(models, tmp_path):
    harness = Harness(BrowserCapture, {"models": tmp_path})
    show(harness, as_image(BLANK), as_image(BLANK))
    assert "holds no pose_detection.tflite" in harness.published(CameraStatus)[-1].problem


def test_a_simulation_tracks_every_frame_of_a_video_and_ends_with_it(film, squats):
    harness = Harness(VideoCapture, {"path": film("take.mp4", squats[:5]), "speed": 2} | BODY_ONLY)
    assert harness.module.duration == pytest.approx(0.5)
    harness.advance(2)
    assert [m.envelope.time for m in harness.published(Skeleton)] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    assert [m.envelope.time for m in harness.published(SkeletonLost)] == pytest.approx([0.5])


def test_a_video_loops(film, squats):
    harness = Harness(VideoCapture, {"path": film("take.mp4", squats[:2]), "loop": True} | BODY_ONLY)
    harness.advance(0.9)
    assert [m.envelope.time for m in harness.published(Skeleton)] == pytest.approx([0, 0.2, 0.4, 0.6, 0.8])
    assert harness.module.duration is None and not harness.published(SkeletonLost)


def test_a_video_keeps_its_true_speed_on_a_slow_machine(film, squats):
    paced = Paced(VideoCapture, {"path": film("take.mp4", squats[:1] * 60, rate=30)} | BODY_ONLY, 0.2)
    paced.advance(3)
    [lost] = [m for m in paced.sent if isinstance(m, SkeletonLost)]
    assert lost.envelope.time < 2.7
    assert len(paced.delays()) < 12 and paced.delays().max() < 0.65


def test_a_video_of_nobody_says_so(film):
    harness = Harness(VideoCapture, {"path": film("wall.mp4", [BLANK] * 2)})
    with pytest.raises(KinesyncError, match=r"wall\.mp4: nobody was found"):
        harness.advance(harness.module.duration)


def test_a_simulation_opens_no_camera(models):
    with pytest.raises(KinesyncError, match="a simulation opens no camera"):
        Harness(WebcamCapture)


def test_an_absent_camera_says_so(models, tmp_path):
    paced = Paced(WebcamCapture, {"device": str(tmp_path / "video7")}, 0.1)
    with pytest.raises(KinesyncError, match=r"video7.*'device'"):
        paced.advance(1)


def test_an_unplugged_camera_says_so_once_and_is_found_again(film, squats, caplog):
    device = film("camera.mp4", squats[:4])
    content = device.read_bytes()
    paced = Paced(WebcamCapture, {"device": str(device)} | BODY_ONLY, 0.1)
    paced.advance(0.8)
    device.unlink()
    paced.advance(4)
    assert story(paced.sent) == [SkeletonDetected, Skeleton, SkeletonLost]
    assert "Plug it in again" in paced.sent[-1].problem and not paced.sent[-1].on
    assert caplog.text.count("Plug it in again") == 1

    device.write_bytes(content)
    paced.sent.clear()
    paced.advance(1.5)
    paced.host.module.stop()
    assert story(paced.sent)[:2] == [SkeletonDetected, Skeleton]
    assert any(m.on and not m.problem for m in paced.sent if isinstance(m, CameraStatus))

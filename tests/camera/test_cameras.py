"""`capture.cameras`, with the real models."""

import numpy as np
import pytest

pytest.importorskip("cv2", reason="needs the 'webcam' extra")
pytest.importorskip("ai_edge_litert", reason="needs the 'webcam' extra")

import cv2

from benchmarks.tracking import Paced, as_image
from kinesync import extras
from kinesync.messages import CameraStatus, Cutout, FaceLandmarks, Input, Presence, Skeleton, SkeletonLost
from kinesync.testing import Harness
from kinesync_modules.capture.camera.cameras import CamerasCapture

BLANK = np.full((64, 36, 3), 150, np.uint8)


def show(harness, picture, *bodies, times=1, rate=2):
    for _ in range(times):
        for body in bodies:
            harness.send("page", as_image(picture, body))
        harness.advance(1 / rate)


def bodies(harness, kind):
    return [message.body for message in harness.published(kind)]


def status(harness, body):
    return [each for each in harness.published(CameraStatus) if each.body == body][-1]


def test_two_cameras_are_tracked_at_once_each_under_its_own_body(squats):
    paced = Paced(CamerasCapture, {"most": 2}, 0.1)
    for _ in range(2):
        paced.host.handle("page", as_image(squats[0], "ann"))
        paced.host.handle("page", as_image(squats[11], "bob"))
        paced.advance(0.15)
    ann, bob = (each for each in paced.sent if isinstance(each, Skeleton))
    assert (ann.body, bob.body, ann.envelope.sent) == ("ann", "bob", bob.envelope.sent)
    assert ann.positions[1] > bob.positions[1] + 0.2
    assert [each.body for each in paced.sent if isinstance(each, FaceLandmarks)] == ["ann", "bob"]
    assert not any(isinstance(each, Cutout) for each in paced.sent)


def test_cameras_over_the_cap_are_told_so_and_take_over_in_order(squats):
    harness = Harness(CamerasCapture, {"face": False})
    show(harness, squats[0], "ann", "bob", "cy", times=2)
    assert not status(harness, "ann").problem
    assert "it is next" in status(harness, "bob").problem and "number 2" in status(harness, "cy").problem

    harness.send("page", Input(body="ann", control="camera.leave"))
    show(harness, squats[0], "ann", "cy", "bob")  # Ann's last picture comes late.
    assert not (status(harness, "ann").on or status(harness, "bob").problem)

    harness.send("page", Input(body="ann", control="camera.join"))
    show(harness, squats[0], "ann", "cy", times=6)  # Bob's have stopped.
    harness.send("page", Presence(body="cy", status=Presence.STATUS_GONE))
    show(harness, squats[0], "ann")
    assert bodies(harness, Skeleton) == ["ann", "bob", "cy", "cy", "ann"]
    assert bodies(harness, SkeletonLost) == ["ann", "bob", "cy"]


def test_with_no_places_the_camera_is_still_answered_and_nothing_is_loaded(tmp_path):
    harness = Harness(CamerasCapture, {"most": 0, "models": tmp_path})
    show(harness, BLANK, "ann")
    assert status(harness, "ann").problem.startswith("Cameras are not tracked here")
    assert not status(harness, "").problem


def test_without_the_extra_every_camera_is_told_the_mend_and_nobody_else(monkeypatch, caplog):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    harness = Harness(CamerasCapture)
    show(harness, BLANK, "ann", "bob", times=3)
    assert all("kinesync[webcam]" in status(harness, body).problem for body in ("ann", "bob"))
    assert not (harness.module.problem or status(harness, "").problem)
    assert caplog.text.count("kinesync[webcam]") == 1


def test_a_replicant_is_cut_out_at_their_real_size_and_only_while_they_want_it(squats):
    harness = Harness(CamerasCapture, {"face": False})
    harness.send("page", Presence(body="ann", replicant=True))
    show(harness, squats[0], "ann", times=11, rate=20)
    cutouts = harness.published(Cutout)
    assert 5 <= len(cutouts) <= 7
    last = cutouts[-1]
    assert (last.body, last.bottom) == ("ann", pytest.approx(0, abs=0.03))
    assert 1.55 < last.height < 1.85 and np.ptp([each.height for each in cutouts]) < 0.03
    layers = cv2.imdecode(np.frombuffer(last.image, np.uint8), cv2.IMREAD_UNCHANGED)
    opacity = layers[..., 3]
    assert layers.shape[1] / len(layers) == pytest.approx(last.width / last.height)
    assert 0.3 < (opacity == 255).mean() < 0.7 and 0.005 < ((opacity > 0) & (opacity < 255)).mean() < 0.1
    assert len(last.image) < 15_000

    harness.advance(0.2)
    harness.send("page", as_image(squats[0], "ann"))  # It is being tracked as the flag goes.
    harness.send("page", Presence(body="ann"))
    harness.advance(0.2)
    show(harness, squats[0], "ann")
    assert harness.published(Cutout) == cutouts and len(harness.published(Skeleton)) == 12


def test_whoever_takes_over_a_replicants_place_is_not_cut_out(squats):
    harness = Harness(CamerasCapture, {"face": False})
    harness.send("page", Presence(body="ann", replicant=True))
    show(harness, squats[0], "ann", "bob", times=2)
    harness.send("page", Input(body="ann", control="camera.leave"))
    show(harness, squats[0], "bob")
    assert (bodies(harness, Skeleton), bodies(harness, Cutout)) == (["ann", "bob"], ["ann"])

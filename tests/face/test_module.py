import logging
import subprocess
import sys

import numpy as np
import pytest

from kinesync.formats.yaml_document import parse_value
from kinesync.messages import Face, FaceLandmarks, HeadGesture, SkeletonLost
from kinesync.testing import Harness
from kinesync_modules.analysis.face.module import FaceAnalysis
from tests.face.faces import face, landmarks

RESTING = {
    "mouth_open": 0,
    "smile": 0,
    "left_brow": 0,
    "right_brow": 0,
    "left_eye_open": 1,
    "right_eye_open": 1,
}


def show(harness, seconds, points=None, rate=20, **about):
    message = landmarks(points, **about)
    for _ in range(round(seconds * rate)):
        harness.advance(1 / rate)
        harness.send("face", message)
    return harness.published(Face)[-1]


def openings(message):
    return {name: getattr(message, name) for name in RESTING}


@pytest.mark.parametrize(
    ("pose", "expected"),
    [
        ({}, {}),
        ({"jaw": 1}, {"mouth_open": 1}),
        ({"smile": 1}, {"smile": 1}),
        ({"smile": -1}, {"smile": -1}),
        ({"brows": (1, -1)}, {"left_brow": 1, "right_brow": -1}),
        ({"eyes": (1, 0)}, {"right_eye_open": 0}),
    ],
)
def test_an_opening_moves_alone_from_the_persons_own_rest(pose, expected):
    harness = Harness(FaceAnalysis)
    show(harness, 3, face(person=4))
    last = show(harness, 0.5, face(person=4, **pose))
    assert openings(last) == pytest.approx(RESTING | expected, abs=0.05)
    assert not last.HasField("valence")
    assert not last.HasField("arousal")


def test_a_blink_of_two_pictures_shows():
    harness = Harness(FaceAnalysis)
    show(harness, 1)
    assert show(harness, 2 / 30, face(eyes=(0, 0)), rate=30).left_eye_open == 0


def test_someone_who_arrives_smiling_is_learnt_all_the_same():
    harness = Harness(FaceAnalysis)
    show(harness, 1, face(smile=1))
    assert show(harness, 3).smile == 0
    assert show(harness, 0.5, face(smile=1)).smile > 0.9


def test_an_error_that_comes_with_a_direction_is_learnt_for_it():
    harness = Harness(FaceAnalysis)
    show(harness, 10)
    assert show(harness, 2, face(brows=(0.7, 0.7)), pitch=-30).left_brow == 0
    assert show(harness, 0.5, face(brows=(0.7, 0.7))).left_brow > 0.5


@pytest.mark.parametrize("rate", [10, 60])
def test_engagement_follows_the_head_but_outlasts_a_glance(rate):
    harness = Harness(FaceAnalysis)
    assert show(harness, 5, rate=rate, yaw=10, pitch=-15).engagement > 0.95
    assert show(harness, 0.5, rate=rate, yaw=50).engagement == pytest.approx(0.69, abs=0.02)
    assert show(harness, 4, rate=rate, pitch=-50).engagement < 0.1


def test_time_out_of_view_is_time_looking_away():
    harness = Harness(FaceAnalysis)
    show(harness, 5)
    harness.advance(5)
    assert show(harness, 0.1).engagement < 0.15


def test_the_head_is_steadied_but_keeps_up():
    harness, noise = Harness(FaceAnalysis), np.random.default_rng(0).normal(0, 0.7, 60)
    assert np.std([show(harness, 1 / 30, rate=30, yaw=yaw).head.yaw for yaw in noise][10:]) < 0.35
    head = show(harness, 0.1, rate=30, yaw=30, pitch=-10, roll=5).head
    assert (head.yaw, head.pitch, head.roll) == pytest.approx((30, -10, 5), abs=1)


def test_each_body_has_its_own_gestures():
    harness = Harness(FaceAnalysis)
    for time in np.arange(0, 3, 1 / 30):
        angle = 10 * np.sin(4 * np.pi * time) * (time > 1)
        harness.advance(1 / 30)
        harness.send("face", landmarks(body="ada", pitch=angle))
        harness.send("face", landmarks(body="bo", yaw=angle))
    found = sorted((gesture.body, gesture.kind) for gesture in harness.published(HeadGesture))
    assert found == [("ada", HeadGesture.KIND_NOD), ("bo", HeadGesture.KIND_SHAKE)]


@pytest.mark.parametrize("reported", [True, False])
def test_the_next_person_does_not_inherit_a_resting_face(reported):
    harness = Harness(FaceAnalysis)
    show(harness, 3)
    if reported:
        harness.send("face", SkeletonLost(body="ada"))
    else:
        harness.advance(12)
    assert show(harness, 0.5, face(brows=(1, 1))).left_brow == 0


def test_malformed_and_repeated_sightings_are_dropped(caplog):
    harness = Harness(FaceAnalysis)
    short = FaceLandmarks(body="ada", points=[0, 0, 0])
    with caplog.at_level(logging.WARNING):
        for message in (short, landmarks(face() * np.nan), landmarks(yaw=np.inf), landmarks(), landmarks()):
            harness.send("face", message)
    assert [openings(each) for each in harness.published(Face)] == [RESTING]
    assert caplog.text.count("malformed") == 1


def test_the_formula_reads_smiles_and_frowns_but_not_speech():
    harness = Harness(FaceAnalysis, {"expression": "formula"})
    rest = show(harness, 10)
    assert (rest.HasField("valence"), rest.valence, rest.arousal) == (True, 0, 0)
    smiling = show(harness, 1, face(smile=1))
    assert (smiling.valence, smiling.arousal) == pytest.approx((1, 0.3), abs=0.02)
    assert show(harness, 1, face(smile=-1, brows=(-1, -1))).valence == -1
    assert show(harness, 1, face(jaw=1)).arousal == pytest.approx(0.4, abs=0.02)
    assert [show(harness, 0.15, face(jaw=jaw)).arousal for jaw in (0, 1, 0, 1)] == [0] * 4


def test_a_wiring_may_say_off_but_not_on():
    assert FaceAnalysis.Settings(expression=parse_value("off")).expression == "off"
    with pytest.raises(ValueError, match="Write 'formula'"):
        FaceAnalysis.Settings(expression=parse_value("on"))


def test_it_imports_nothing_heavy():
    code = (
        "import sys, kinesync_modules.analysis.face.module, kinesync_modules.analysis.face.command;"
        "print({'cv2', 'ai_edge_litert', 'scipy', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

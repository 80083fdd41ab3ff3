import numpy as np
import pytest

from kinesync.body import to_skeleton
from kinesync.messages import Features, GestureRecognition, Side, SkeletonLost
from kinesync.testing import Harness
from kinesync_modules.analysis import FEATURE_NAMES, extract_features
from kinesync_modules.analysis.motion import MotionAnalysis
from tests.support import built_in_movements, performance

EXERCISES = [name for name, movement in built_in_movements().items() if movement.kind == "exercise"]


def watch(settings=None, **bodies):
    harness = Harness(MotionAnalysis, settings)
    for poses in zip(*(motion.positions for motion in bodies.values()), strict=True):
        for body, pose in zip(bodies, poses, strict=True):
            harness.send("body", to_skeleton(pose, body))
        harness.advance(1 / 30)
    return harness


@pytest.mark.parametrize(("speed", "amplitude"), [(1, 1), (0.7, 0.7), (1.5, 1.15)])
@pytest.mark.parametrize("name", EXERCISES)
def test_the_built_in_pack_reads_each_exercise_with_its_manner(name, speed, amplitude):
    """It fails when a movement has been edited and the pack not rebuilt."""
    movement = built_in_movements()[name]
    period = movement.duration / speed
    answers = watch({"features": []}, agent=performance(name, 3 + 3 * period, speed, amplitude)).published(
        GestureRecognition
    )
    assert {answer.gesture for answer in answers[90:]} == {name}
    last = answers[-round(30 * period) :]
    assert [answer.period for answer in last] == pytest.approx([period] * len(last), rel=0.07)
    assert last[-1].amplitude == pytest.approx(amplitude, rel=0.2)
    for answer in last:
        repetitions = answer.envelope.time / period
        assert abs((answer.beat.phase - repetitions + 0.5) % 1 - 0.5) < 0.1
        if 0.2 < repetitions % 1 < 0.8:
            sides = (Side.SIDE_LEFT, Side.SIDE_RIGHT) if movement.sided else (Side.SIDE_UNSPECIFIED,) * 2
            assert answer.beat.side == sides[int(repetitions) % 2]


def test_each_body_is_followed_separately():
    answers = watch(a=performance("squat"), b=performance("idle")).published(GestureRecognition)
    assert {answer.body: answer.gesture for answer in answers} == {"a": "squat", "b": "idle"}


def test_the_chosen_features_are_published_for_the_moment_that_they_describe():
    motion = performance("punch")
    published = watch({"features": "left_hand_sp*, balance"}, a=motion).published(Features)
    names = list(published[0].names)
    assert (names[0], names[-1], len(names)) == ("left_hand_speed", "sway", 7)
    offline = extract_features(motion)[1][: len(published), [FEATURE_NAMES.index(name) for name in names]]
    np.testing.assert_allclose([list(message.values) for message in published], offline, atol=1e-4)
    assert published[50].envelope.time == pytest.approx(50 / 30)
    assert published[50].envelope.sent == pytest.approx(54 / 30)


def test_a_body_that_returns_starts_afresh():
    harness = watch(a=performance("squat"))
    harness.send("body", SkeletonLost(body="a"))
    for pose in performance("idle", 0.3).positions:
        harness.send("body", to_skeleton(pose, "a"))
        harness.advance(1 / 30)
    assert harness.published(GestureRecognition)[-1].gesture == "idle"


@pytest.mark.parametrize("value", [0, np.nan, np.inf, 1e30])
def test_nonsense_poses_name_no_gesture(value):
    harness = Harness(MotionAnalysis)
    for _ in range(90):
        harness.send("body", to_skeleton(np.full((15, 3), value), "a"))
        harness.advance(1 / 30)
    assert {answer.gesture for answer in harness.published(GestureRecognition)} <= {"idle", "unknown"}

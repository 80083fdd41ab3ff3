import numpy as np
import pytest

from benchmarks import three_point as benchmark
from benchmarks.support import resampled
from benchmarks.three_point import Camera, errors, fuse, published
from kinesync.body import Joint, Motion, joint_positions, mirror, to_skeleton
from kinesync.formats import read_motion
from kinesync.formats.proportions import STANDARD_POSE
from kinesync.messages import Skeleton, SkeletonDetected, SkeletonLost
from kinesync.testing import Harness
from kinesync_modules.capture.trackers.fusion.module import FusionCapture

ENDING = slice(-90, None)


@pytest.fixture(scope="module")
def dance(data):
    """Seven real seconds, from when the dancer has unclasped their hands. The camera is made."""
    take = read_motion(benchmark.salsa(benchmark.HELD_OUT)[0])
    return Motion(take.times[:210], take.positions[150:360], take.articulation[150:360])


def final_error(harness, dance, part):
    fused = resampled(published(harness), dance.times).positions
    return errors(fused[ENDING], dance.positions[ENDING], part).mean()


def stand(harness, seconds, **bodies):
    """Each input has a body that stands still, 30 times a second."""
    for _ in range(round(seconds * 30)):
        harness.advance(1 / 30)
        for input, skeleton in bodies.items():
            harness.send(input, skeleton)
    return joint_positions(harness.published(Skeleton)[-1])


def wearer():
    skeleton = to_skeleton(STANDARD_POSE, "wearer")
    skeleton.confidences[:] = [1, 0.5, 0.5, 0.5, 0.5, 1, 0.5, 0.5, 1] + [0.1] * 6
    return skeleton


def kicker(shift=(2, 0, 1), name="seen"):
    positions = STANDARD_POSE.copy()
    positions[Joint.LEFT_FOOT] = (0.1, 0.6, 0.7)
    return to_skeleton(positions + shift, name)


def test_it_finds_the_other_room_and_the_delay_and_takes_the_best_of_each(dance):
    camera = Camera()
    harness = fuse(dance, camera.view(dance))
    found = harness.module.fuser.alignment
    assert (found.turn, found.delay) == pytest.approx((camera.turn, camera.delay), abs=0.025)
    assert found.shift == pytest.approx(camera.shift, abs=0.05)
    assert final_error(harness, dance, "hand") < 0.001
    assert final_error(harness, dance, "hip") < 0.08
    guessed = errors(benchmark.inferred(dance)[0][ENDING], dance.positions[ENDING], "foot").mean()
    assert final_error(harness, dance, "foot") < 0.7 * guessed


@pytest.mark.parametrize("lost", ["headset", "body"])
def test_either_can_go_and_come_back_without_a_jump(dance, lost):
    harness = fuse(dance, Camera(noise=0).view(dance), {lost: (3.0, 5.0)})
    fused = published(harness)
    assert 0 < np.diff(fused.times).min() <= np.diff(fused.times).max() < 0.2
    ours, real = (np.linalg.norm(np.diff(body.positions, axis=0), axis=2).max() for body in (fused, dance))
    assert ours < 1.5 * real
    assert (
        errors(resampled(fused, dance.times).positions[120:150], dance.positions[120:150], "hip").mean()
        < 0.15
    )
    assert len(harness.published(SkeletonDetected)) == 1 and not harness.published(SkeletonLost)


def test_a_slow_camera_is_brought_up_to_the_headsets_pace(dance):
    seen = Camera().view(dance)
    seen[np.arange(len(seen)) % 3 > 0] = np.nan
    harness = fuse(dance, seen)
    assert len(harness.published(Skeleton)) >= len(dance)
    assert final_error(harness, dance, "hip") < 0.08


def test_a_camera_that_is_moved_is_found_again(dance):
    seen = np.concatenate([Camera().view(dance)[:60], Camera(-1.0, (0, 0, 3)).view(dance)[60:]])
    harness = fuse(dance, seen)
    assert harness.module.fuser.alignment.turn == pytest.approx(-1.0, abs=0.05)
    assert final_error(harness, dance, "hip") < 0.08


def test_a_camera_that_sees_someone_else_is_left_out_and_reported():
    harness, other = Harness(FusionCapture), STANDARD_POSE.copy()
    other[[Joint.LEFT_HAND, Joint.RIGHT_HAND]] = (0.2, 0.8, 0), (-0.2, 0.8, 0)
    fused = stand(harness, 5.5, headset=wearer(), body=to_skeleton(other, "other"))
    assert np.allclose(fused, STANDARD_POSE)
    assert "does not match" in harness.module.problem
    stand(harness, 2, headset=wearer(), body=kicker(name="other"))
    assert not harness.module.problem


def test_a_lost_cameras_legs_glide_back_to_the_headsets():
    harness = Harness(FusionCapture)
    assert stand(harness, 2.5, headset=wearer(), body=kicker())[Joint.LEFT_FOOT] == pytest.approx(
        (0.1, 0.6, 0.7), abs=0.01
    )
    assert np.allclose(stand(harness, 2, headset=wearer()), STANDARD_POSE, atol=0.01)
    assert np.linalg.norm(np.diff(published(harness).positions, axis=0), axis=2).max() < 0.15


def test_a_headset_that_goes_before_the_rooms_are_aligned_leaves_the_body_in_its_place():
    harness = Harness(FusionCapture)
    stand(harness, 0.2, headset=wearer(), body=kicker())
    assert stand(harness, 2, body=kicker())[Joint.HEAD] == pytest.approx(STANDARD_POSE[Joint.HEAD], abs=0.01)


def test_what_the_camera_lacks_and_what_a_tracker_measures_come_from_the_headset():
    headset, seen, harness = wearer(), kicker(), Harness(FusionCapture)
    headset.confidences[Joint.LEFT_FOOT] = 1
    seen.confidences[Joint.RIGHT_KNEE] = 0
    seen.positions[3 * Joint.RIGHT_FOOT] = np.inf
    assert np.allclose(stand(harness, 2, headset=headset, body=seen), STANDARD_POSE, atol=0.001)
    confidences = harness.published(Skeleton)[-1].confidences
    assert confidences[Joint.RIGHT_HIP :] == pytest.approx([1, 0.1, 0.1])


def test_a_second_body_on_an_input_is_ignored_and_the_person_is_lost_with_both_inputs():
    harness = Harness(FusionCapture, {"body": "visitor"})
    harness.send("body", kicker())
    harness.send("body", to_skeleton(mirror(STANDARD_POSE), "passer-by"))
    harness.advance(1)
    assert [each.body for each in harness.published(Skeleton) + harness.published(SkeletonLost)] == [
        "visitor"
    ] * 2

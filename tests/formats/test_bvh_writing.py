import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from kinesync import KinesyncError
from kinesync.body import Joint, Motion
from kinesync.body.motion import Articulation
from kinesync.body.rig import STANDARD_RIG
from kinesync.formats import read_motion, write_motion
from tests.formats.made_bvh import FRAMES, true_positions, true_rotations

TIMES = np.arange(FRAMES) / 30


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("bvh") / "take.bvh"


def round_trip(motion, path):
    write_motion(motion, path, overwrite=True)
    return read_motion(path)


def articulated(rotations, times=TIMES):
    root = np.linspace([0, 0.9, 0], [1, 2, 3], len(rotations))
    origins, _ = STANDARD_RIG.forward(root, rotations)
    return Motion(times, origins[:, STANDARD_RIG.joint_bones], Articulation(STANDARD_RIG, root, rotations))


def angles(path):
    """The channels of a file in which only the root has position channels, less those."""
    return np.loadtxt(path.read_text().split("Frame Time")[1].splitlines()[1:])[:, 3:]


@settings(max_examples=10)
@given(st.integers(0, 1000), st.booleans())
def test_rotations_and_positions_survive(path, seed, gimbal_locked):
    degrees = np.random.default_rng(seed).uniform(-180, 180, (FRAMES * len(STANDARD_RIG.names), 3))
    if gimbal_locked:
        degrees[:, 1] = np.sign(degrees[:, 1]) * 90
    motion = articulated(Rotation.from_euler("ZXY", degrees, degrees=True).as_quat().reshape(FRAMES, -1, 4))
    back = round_trip(motion, path)

    np.testing.assert_allclose(back.times, motion.times, atol=1e-6)
    np.testing.assert_allclose(back.positions, motion.positions, atol=2e-5)
    order = [back.articulation.rig.index(bone) for bone in STANDARD_RIG.names]
    agreement = (back.articulation.rotations[:, order] * motion.articulation.rotations).sum(axis=-1)
    np.testing.assert_allclose(abs(agreement), 1, atol=1e-9)
    assert path.read_text().count("Xposition") == 1


def test_angles_never_jump_as_a_joint_turns_through_gimbal_lock(path):
    turn = Rotation.from_rotvec(np.linspace([0, 0, 0], [6, 0, 0], FRAMES)).as_quat()
    write_motion(articulated(np.repeat(turn[:, None], len(STANDARD_RIG.names), axis=1)), path, overwrite=True)
    assert abs(np.diff(angles(path), axis=0)).max() < 16


@settings(max_examples=10)
@given(st.integers(0, 1000), st.floats(0.5, 1.3))
def test_bare_positions_survive_though_their_bones_stretch(path, seed, size):
    positions = size * true_positions() + np.random.default_rng(seed).normal(0, 0.03, (FRAMES, 15, 3))
    np.testing.assert_allclose(round_trip(Motion(TIMES, positions), path).positions, positions, atol=1e-4)


def test_fitted_rotations_are_those_that_made_the_positions(path):
    articulation = round_trip(Motion(TIMES, true_positions()), path).articulation
    for bone in ("hips", "leftUpperLeg", "rightLowerLeg", "leftLowerArm", "rightUpperArm"):
        found = Rotation.from_quat(articulation.rotations[:, articulation.rig.index(bone)])
        assert np.degrees((found.inv() * true_rotations()[bone]).magnitude()).max() < 6, bone


def test_other_tools_can_follow_the_file(path):
    """By the rules of BVH alone, with none of our reader's knowledge of our own files."""
    positions = true_positions() + np.random.default_rng(0).normal(0, 0.01, (FRAMES, 15, 3))
    write_motion(Motion(TIMES, positions), path, overwrite=True)
    hierarchy, frames = path.read_text().split("MOTION")
    values, stack, found = (
        iter(np.loadtxt(frames.splitlines()[3:])[7]),
        [(np.zeros(3), Rotation.identity())],
        {},
    )
    pattern = r"(?:ROOT|JOINT) (\w+)\s+\{\s+OFFSET (.*)\s+CHANNELS (\d)|End Site[^}]*\}|(\})"
    for name, offset, channels, closing in re.findall(pattern, hierarchy):
        if closing:
            stack.pop()
        elif name:
            place = [next(values) for _ in "xyz"] if channels == "6" else [*map(float, offset.split())]
            turn = Rotation.from_euler("ZXY", [next(values) for _ in "zxy"], degrees=True)
            origin, above = stack[-1]
            found[name] = origin + above.apply(place)
            stack.append((found[name], above * turn))
    for name, joint in (("Head", Joint.HEAD), ("LeftHand", Joint.LEFT_HAND), ("RightFoot", Joint.RIGHT_FOOT)):
        np.testing.assert_allclose(found[name] / 100, positions[7, joint], atol=1e-4)


def test_irregular_times_are_resampled_at_the_usual_rate(path):
    times = np.delete(TIMES, [3, 4, 11])
    gliding = true_positions()[0] + times[:, None, None] * [1, 0, 2]
    back = round_trip(Motion(times, gliding), path)
    np.testing.assert_allclose(back.times, TIMES, atol=1e-6)
    np.testing.assert_allclose(back.positions, gliding[0] + TIMES[:, None, None] * [1, 0, 2], atol=1e-4)


def test_resampling_takes_the_short_way_between_rotations(path):
    rotations = np.tile([0.0, 0, 0, 1], (4, len(STANDARD_RIG.names), 1))
    rotations[3] *= -1
    back = round_trip(articulated(rotations, np.array([0, 0.1, 0.2, 0.4])), path)
    np.testing.assert_allclose(abs(back.articulation.rotations[..., 3]), np.ones((5, 21)))


def test_unseen_joints_are_filled_in_with_a_warning(path, caplog):
    whole = true_positions()[0] + TIMES[:, None, None] * [1, 0, 0]
    holed = whole.copy()
    holed[5:9, Joint.HEAD] = holed[:, [Joint.LEFT_FOOT, Joint.TORSO]] = np.nan
    np.testing.assert_allclose(round_trip(Motion(TIMES, holed), path).positions, whole, atol=0.02)
    assert "52 positions are filled in" in caplog.text


def test_a_single_frame_is_a_motion(path):
    pose = true_positions()[5:6]
    np.testing.assert_allclose(round_trip(Motion(TIMES[:1], pose), path).positions, pose, atol=1e-4)


@pytest.mark.parametrize(
    ("motion", "words"),
    [
        (Motion(TIMES, np.full((FRAMES, 15, 3), np.nan)), "no joint is ever seen"),
        (Motion(np.append(TIMES[:-1], 1e9), true_positions()), "nearly all gaps"),
    ],
)
def test_what_bvh_cannot_hold_leaves_no_file(tmp_path, motion, words):
    with pytest.raises(KinesyncError, match=rf"out\.bvh: .*{words}"):
        write_motion(motion, tmp_path / "out.bvh")
    assert not list(tmp_path.iterdir())

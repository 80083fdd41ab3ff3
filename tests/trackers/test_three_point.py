from math import dist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import three_point as benchmark
from kinesync.animation.spatial import about_x, about_y, from_rotation_vector
from kinesync.body import JOINTS, Joint, Motion, quaternions
from kinesync.formats import read_motion
from kinesync.formats.proportions import STANDARD_POSE
from kinesync_modules.capture.trackers.three_point import (
    PARTS,
    Calibration,
    Calibrator,
    Size,
    ThreePointBody,
    Tracked,
)
from kinesync_modules.capture.trackers.three_point.calibration import calibrate
from kinesync_modules.capture.trackers.three_point.fabrik import reach
from tests.trackers.three_point_support import arms_out, moved, standing

USUAL = Calibration(Size.usual())
FEET = [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]


@pytest.fixture(scope="module")
def dance(data):
    """Seven seconds of a take on which no constant was set."""
    take = read_motion(benchmark.salsa(benchmark.HELD_OUT)[0])
    return Motion(take.times[150:350], take.positions[150:350], take.articulation[150:350])


def solve(parts, calibration=USUAL):
    return ThreePointBody(calibration).solve(parts, 0.0)


def knee_bend(positions):
    thigh, shin = np.diff(positions[Joint.LEFT_HIP : Joint.LEFT_FOOT + 1], axis=0)
    return np.degrees(np.arccos(min(thigh @ shin / np.linalg.norm(thigh) / np.linalg.norm(shin), 1)))


def held(calibrator, parts, seconds, asked, start=0.0):
    return [calibrator.push(parts, start + time, asked) for time in np.arange(0, seconds, 0.1)][-1]


def test_fabrik_finds_the_triangle_on_the_side_of_the_guess():
    _, middle, end = reach([(0, 0, 0), (1, 0, -1), (5, 0, 0)], [3, 4])
    assert middle == pytest.approx((1.8, 0, -2.4), abs=1e-3)
    assert end == pytest.approx((5, 0, 0), abs=1e-3)


def test_fabrik_points_a_long_chain_at_what_is_out_of_reach():
    chain = reach([(0, 0, 0), (1, 1, 0), (2, 1, 1), (0, 0, 9)], [1, 1, 1])
    assert np.allclose(chain, [(0, 0, z) for z in range(4)], atol=1e-3)


@pytest.mark.parametrize("calibrated", [True, False])
def test_a_real_dancers_elbows_are_found_from_head_and_hands(dance, calibrated):
    positions, _ = benchmark.inferred(dance, calibrated=calibrated)
    assert benchmark.errors(positions, dance.positions, "elbow").mean() < 0.12
    assert benchmark.errors(positions, dance.positions, "hand").max() < 0.001
    ours, real = (
        np.linalg.norm(np.diff(body[:, Joint.LEFT_ELBOW], axis=0), axis=1)
        for body in (positions, dance.positions)
    )
    assert np.quantile(ours, 0.99) < 1.5 * np.quantile(real, 0.99)


def test_trackers_strapped_on_askew_give_a_real_dancers_joints(dance):
    positions, confidences = benchmark.inferred(dance, PARTS)
    for part in ("elbow", "hip", "knee", "foot"):
        assert benchmark.errors(positions, dance.positions, part).mean() < 0.08, part
    assert confidences[:, Joint.LEFT_HIP :].min() == 1


def test_knees_follow_from_waist_and_feet(dance):
    three, six = (benchmark.inferred(dance, names)[0] for names in (benchmark.THREE, benchmark.SIX))
    without, within = (benchmark.errors(body, dance.positions, "knee").mean() for body in (three, six))
    assert within < 0.6 * without


def test_arms_out_give_the_standard_t_pose():
    pose, _ = solve(arms_out())
    assert np.abs(pose.positions - STANDARD_POSE).max() < 0.05
    rig = pose.articulation.rig
    _, turns = rig.forward(pose.articulation.root, pose.articulation.rotations)
    assert np.allclose(quaternions.rotate(turns, np.array([1.0, 0.0, 0.0])), (1, 0, 0), atol=0.2)
    thumbs = quaternions.rotate(
        turns[[rig.index("leftHand"), rig.index("rightHand")]], np.array([0.0, 0.0, 1.0])
    )
    assert np.allclose(thumbs, (0, 1, 0), atol=1e-3)


def test_the_rotations_rebuild_the_joints_and_keep_the_heads_own():
    look = from_rotation_vector(0.3, 0.5, 0.1)
    pose, _ = solve(standing(1.3) | {"head": Tracked((0.0, 1.3, 0.08), look)})
    rig = pose.articulation.rig
    origins, turns = rig.forward(pose.articulation.root, pose.articulation.rotations)
    assert np.abs(origins[rig.joint_bones] - pose.positions).max() < 0.005
    assert abs(turns[rig.index("head")] @ look) == pytest.approx(1)


def test_turning_and_moving_the_wearer_turns_and_moves_the_body():
    parts = standing(1.4, left_hand=(0.4, 1.5, 0.2))
    here, there = solve(parts)[0], solve(moved(parts, 2.5, (1.0, 0.0, -2.0)))[0]
    expected = quaternions.rotate(np.array(about_y(2.5)), here.positions) + np.array([1, 0, -2])
    assert np.abs(there.positions - expected).max() < 0.001


def test_legs_stand_on_the_floor_bend_forward_in_a_crouch_and_leave_it_in_a_jump():
    upright, crouched, jumping = (solve(standing(eyes))[0].positions for eyes in (1.63, 1.1, 1.93))
    assert knee_bend(upright) < 20 and knee_bend(crouched) > 90
    assert crouched[Joint.LEFT_KNEE, 2] > crouched[Joint.LEFT_FOOT, 2] + 0.1
    assert np.allclose([upright[FEET, 1], crouched[FEET, 1]], 0.08, atol=0.005)
    assert jumping[FEET, 1] == pytest.approx(0.38, abs=0.01)


def test_a_head_that_sinks_looking_down_is_a_bow():
    bowed = solve(standing(1.2) | {"head": Tracked((0.0, 1.2, 0.08), about_x(1.2))})[0].positions
    assert bowed[Joint.LEFT_HIP, 1] > 0.8 and bowed[Joint.LEFT_HIP, 2] < -0.4


def test_confidence_tells_measured_from_solved_from_guessed():
    confidences = dict(zip(JOINTS, solve(standing(right_hand=None))[1], strict=True))
    assert [confidences[joint] for joint in ("head", "left_hand", "left_elbow", "torso")] == [1, 1, 0.5, 0.5]
    assert {confidences[joint] for joint in ("right_hand", "right_elbow", *JOINTS[Joint.LEFT_HIP :])} == {0.1}


def test_a_lost_hand_sinks_to_the_side():
    body = ThreePointBody(USUAL)
    frames = [standing(left_hand=(0.3, 1.7, 0.2))] + [standing(left_hand=None)] * 90
    path = np.array(
        [body.solve(parts, frame / 30)[0].positions[Joint.LEFT_HAND] for frame, parts in enumerate(frames)]
    )
    assert np.linalg.norm(np.diff(path, axis=0), axis=1).max() < 0.1
    assert dist(path[-1], (0.23, 0.9, 0.05)) < 0.05


def test_a_childs_size_is_guessed_and_outlasts_a_crouch_and_a_jump():
    body = ThreePointBody()
    for frame, eyes in enumerate([1.25] * 30 + [1.05] * 30 + [1.5] * 3):
        pose, _ = body.solve(standing(eyes), frame / 10)
    assert pose.articulation.rig.offsets[0, 1] == pytest.approx(0.94 * 1.25 / 1.63, abs=0.01)


def test_calibration_measures_the_wearer_whichever_way_they_face():
    size = held(Calibrator(), moved(arms_out(1.8, 1.5), 2.0, (1.0, 0.0, 1.0)), 1.2, asked=True).size
    assert (size.eye_height, size.span) == pytest.approx((1.8, 1.5))


def test_calibration_learns_how_a_controller_lies_in_the_hand():
    askew = arms_out() | {"left_hand": Tracked(arms_out()["left_hand"].position, about_y(1.0))}
    straight, mended = solve(arms_out())[0], solve(askew, calibrate(askew))[0]
    hand = straight.articulation.rig.index("leftHand")
    assert abs(straight.articulation.rotations[hand] @ mended.articulation.rotations[hand]) > 0.999


def test_calibration_needs_arms_out_and_stillness():
    assert held(Calibrator(), standing(), 5, asked=True) is None
    calibrator = Calibrator()
    assert not any(calibrator.push(moved(arms_out(), step / 10), step / 10, True) for step in range(50))


def test_only_the_first_calibration_comes_unasked():
    calibrator = Calibrator()
    assert held(calibrator, arms_out(), 2, asked=False) is None
    first = held(calibrator, arms_out(), 2, asked=False, start=2)
    assert first and held(calibrator, arms_out(1.5), 5, asked=False, start=4) is first
    assert held(calibrator, arms_out(1.5), 2, asked=True, start=9).size.eye_height == 1.5


points = st.tuples(*[st.sampled_from([0.0, 1.63]) | st.floats(-3, 3)] * 3)
things = st.builds(Tracked, points, st.none() | points.map(lambda turn: from_rotation_vector(*turn)))


@given(
    st.lists(st.fixed_dictionaries({"head": things}, optional=dict.fromkeys(PARTS[1:], things)), max_size=2)
)
def test_any_jumble_of_trackers_gives_a_finite_body(frames):
    body = ThreePointBody()
    for parts in frames:
        pose, _ = body.solve(parts, 0.0)
        assert np.isfinite(pose.positions).all()
        assert np.allclose(np.linalg.norm(pose.articulation.rotations, axis=1), 1)

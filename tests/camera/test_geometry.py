"""From readings to a body in the room, on made readings of known motions."""

import numpy as np
import pytest

pytest.importorskip("cv2", reason="needs the 'webcam' extra")
pytest.importorskip("ai_edge_litert", reason="needs the 'webcam' extra")

from benchmarks.tracking import FEET, HIPS, apart, counted
from kinesync.body import Joint, Motion
from kinesync.vision.depth import balanced, with_hips_turned
from kinesync.vision.filters import Debounced, OneEuro
from tests.camera.projection import project, turn
from tests.support import performance


def standing():
    return performance("idle", 1.0).positions[0]


def carried(path, seconds=4.0, rate=30):
    """A standing body, moved as a whole by `path(time)`."""
    times = np.arange(round(seconds * rate)) / rate
    return Motion(times, np.array([standing() + path(time) for time in times]))


@pytest.mark.parametrize("name", ["squat", "jumping_jack", "knee_raise", "leg_raise", "side_lunge", "bow"])
def test_a_movement_survives_a_tilted_camera(name):
    true = performance(name, rate=10)
    tracked = project(true, pitch=15, roll=6)
    assert apart(tracked.positions, true.positions) < 0.045
    assert np.abs(tracked.positions - true.positions)[:, HIPS, 1].mean() < 0.035
    assert counted(tracked) == counted(true) != []


@pytest.mark.parametrize("rate", [5, 30])
def test_a_jump_leaves_the_floor_and_lands(rate):
    true = carried(lambda time: (0, max(0.3 - 4.9 * (time - 2) ** 2, 0), 0), rate=rate)
    tracked = project(true, pitch=10)
    lift = tracked.positions[:, FEET, 1].min(axis=1) - 0.07
    assert lift.max() == pytest.approx(0.3, abs=0.05)
    assert lift[np.abs(true.times - 2) > 0.35].max() < 0.02


@pytest.mark.parametrize("step", [(0.8, 0, 0), (0, 0, -1.2), (0, 0, 0.8)])
def test_a_walk_shows_and_is_no_jump(step):
    tracked = project(carried(lambda time: np.clip(time - 1, 0, 1) * np.array(step))).positions
    hips = tracked[:, HIPS].mean(axis=1)
    assert hips[0, [0, 2]] == pytest.approx(0, abs=0.01)
    assert hips[-1] - hips[0] == pytest.approx(step, abs=0.06 + 0.3 * abs(step[2]))
    assert tracked[:, FEET, 1].max() < 0.1


def test_whoever_stays_up_is_brought_back_to_the_floor():
    feet = project(carried(lambda time: (0, 0.3 * (time > 1), 0))).positions[:, FEET, 1]
    assert feet.max() > 0.3 > 0.08 > feet[-10:].max()


def test_bones_stay_steady_under_noise():
    poses = project(performance("arm_raise"), noise=0.03).positions[60:]
    forearm = np.linalg.norm(poses[:, Joint.LEFT_HAND] - poses[:, Joint.LEFT_ELBOW], axis=1)
    assert forearm.std() < 0.003
    assert poses[:, Joint.TORSO] == pytest.approx(
        (poses[:, Joint.NECK] + poses[:, HIPS].mean(1)) / 2, abs=1e-6
    )


def test_hidden_legs_and_arms_are_nan_and_the_rest_is_at_a_plausible_height():
    hidden = [Joint.LEFT_ELBOW, Joint.LEFT_HAND, Joint.LEFT_KNEE, Joint.RIGHT_KNEE, *FEET]
    visibility = np.where(np.isin(np.arange(len(Joint)), hidden), 0.05, 1.0)
    pose = project(carried(lambda time: (0, -0.4, 0)), visibility=visibility).positions[-1]
    assert set(np.flatnonzero(np.isnan(pose[:, 0]))) == set(hidden)
    assert pose[Joint.NECK, 1] == pytest.approx(1.4, abs=0.03)


@pytest.mark.parametrize(("heading", "twist", "left"), [(80, 12, 0), (80, 50, 30), (0, 12, 12)])
def test_the_hips_follow_the_shoulders_only_a_little_and_only_from_the_side(heading, twist, left):
    pose = (standing() - standing()[HIPS].mean(axis=0)) @ turn("y", heading).T
    pose[: Joint.LEFT_HIP] = pose[: Joint.LEFT_HIP] @ turn("y", twist).T
    turned = with_hips_turned(pose)
    hips, shoulders = (
        np.subtract(*turned[pair]) for pair in (HIPS, [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER])
    )
    cosine = hips @ shoulders / np.linalg.norm(hips) / np.linalg.norm(shoulders)
    assert np.degrees(np.arccos(min(cosine, 1))) == pytest.approx(left, abs=2)


def test_a_toppling_body_is_righted_unless_it_may_be_seated():
    true = standing() - standing()[HIPS].mean(axis=0)
    toppling = true @ turn("x", 12).T
    assert apart(toppling[None], true[None]) > 0.07 > 0.025 > apart(balanced(toppling, 1)[None], true[None])
    assert balanced(toppling, 60) == pytest.approx(toppling)


@pytest.mark.parametrize("rate", [5, 30])
def test_smoothing_keeps_up_with_a_fast_point_at_any_rate(rate):
    smoother = OneEuro(1.0, 3.0)
    *_, last = (smoother.push(np.array([2.0 * n / rate]), 1 / rate) for n in range(rate + 1))
    assert 0 <= 2 - last[0] < 0.03


def test_smoothing_stills_a_resting_point():
    smoother, noise = OneEuro(1.0, 3.0), np.random.default_rng(0).normal(0, 0.005, (300, 3))
    assert np.std([smoother.push(point, 1 / 30) for point in noise]) < 0.45 * noise.std()


def test_a_flicker_changes_no_answer():
    debounced = Debounced(0.25)
    assert "".join(debounced.push(value, n / 10) for n, value in enumerate("aabaabbbb")) == "aaaaaaabb"

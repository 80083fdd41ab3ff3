import dataclasses

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.animation import Take, change, measure, restless, steady
from kinesync.animation import Animator
from kinesync.body import Joint, Motion


@pytest.mark.parametrize("amplitude", [0.3, 1.3])
def test_every_movement_keeps_them_at_top_speed(movements, amplitude):
    faults = {name: measure(steady(movements, name, 2, amplitude)) for name in movements}
    assert {name: fault for name, fault in faults.items() if not fault.acceptable} == {}


@given(data=st.data(), seed=st.integers(0, 2**32))
def test_a_change_of_movement_keeps_them(movements, data, seed):
    first, second = (data.draw(st.sampled_from(list(movements))) for _ in range(2))
    faults = measure(change(movements, first, second, np.random.default_rng(seed)))
    assert faults.acceptable, faults


@pytest.mark.parametrize("reaching", [False, True])
def test_a_storm_of_changes_keeps_them(movements, reaching):
    faults = measure(restless(movements, 40, np.random.default_rng(100), reaching=reaching))
    assert faults.acceptable, faults


def test_the_checker_sees_a_gliding_foot_a_stretched_bone_and_a_jerk(movements):
    motion = steady(movements, "arm_raise", 1, 1)
    spoilt = motion.positions.copy()
    spoilt[:, Joint.LEFT_FOOT, 0] += np.linspace(0, 0.03, len(motion))
    spoilt[:, Joint.LEFT_FOOT, 1] -= 0.01
    spoilt[50, Joint.HEAD, 1] += 0.15
    faults = measure(dataclasses.replace(motion, positions=spoilt))
    assert (faults.slide, faults.sinking, faults.stretch) == pytest.approx((0.03, 0.01, 0.15), abs=1e-3)
    assert faults.speed > 8


def test_velocity_is_continuous(movements):
    """A corner in a path changes velocity as much in a short frame as in a long one. A curve does not."""

    def sharpest_turn(rate):
        take = Take(movements, rate)
        for name in (
            "squat",
            "lunge",
            "jumping_jack",
            "leg_raise",
            "side_lunge",
            "punch",
            "knee_raise",
            "bow",
        ):
            take.animator.play(name)
            take.run(1.1)
        return np.linalg.norm(np.diff(take.motion().positions, 2, axis=0), axis=-1).max() * rate

    assert sharpest_turn(480) < 0.4 * sharpest_turn(60)


def test_the_body_comes_back_to_its_place(movements):
    animator, rng = Animator(movements, position=(2, -1), facing=40), np.random.default_rng(0)
    start = animator.step(0).positions
    for name in rng.choice(list(movements), 100):
        animator.play(name, rng.uniform(0.3, 2), rng.uniform(0.3, 1.3))
        animator.step(rng.random())
    animator.play("idle")
    end = [animator.step(1) for _ in range(8)][-1].positions
    assert np.linalg.norm(end - start, axis=1).max() < 0.04


def play_at(movements, dt):
    animator, poses = Animator(movements), []
    for name in ("squat", "lunge", "jumping_jack", "side_bend"):
        animator.play(name, 1.5)
        poses += [[animator.step(dt) for _ in range(round(0.6 / dt))][-1] for _ in range(3)]
    return Motion.from_poses(np.arange(len(poses)), poses).positions


@pytest.mark.parametrize(("dt", "tolerance"), [(1 / 30, 1e-6), (1 / 120, 1e-6), (0.3, 1e-6), (1 / 50, 0.02)])
def test_the_frame_rate_does_not_change_the_motion(movements, dt, tolerance):
    assert np.abs(play_at(movements, dt) - play_at(movements, 1 / 60)).max() < tolerance


def test_rotations_give_the_published_positions(movements):
    animator = Animator(movements, position=(1, 2), facing=130)
    for name in movements:
        animator.play(name)
        pose = animator.step(0.9)
        rig = pose.articulation.rig
        origins, _ = rig.forward(pose.articulation.root, pose.articulation.rotations)
        assert origins[rig.joint_bones] == pytest.approx(pose.positions, abs=1e-9)

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.animation import Take
from kinesync import KinesyncError
from kinesync.animation import Animator
from kinesync.body import Joint, mirror
from kinesync.messages import Side

LEFT, RIGHT = Side.SIDE_LEFT, Side.SIDE_RIGHT
SIDED = {"lunge", "side_lunge", "knee_raise", "leg_raise", "torso_twist", "side_bend", "punch"}
SYMMETRIC = {"squat", "arm_raise", "jumping_jack", "arm_circles", "overhead_reach"}


def repetitions(movements, name, count=1, amplitude=1.0):
    """Positions (count, 40, 15, 3), from the third repetition on."""
    animator = Animator(movements)
    animator.play(name, amplitude=amplitude)
    frames = [animator.step(movements[name].duration / 40).positions for _ in range(40 * (count + 2))]
    return np.reshape(frames[79:-1], (count, 40, 15, 3))


def test_the_built_in_movements(movements):
    assert {name for name, each in movements.items() if each.kind == "exercise"} == SIDED | SYMMETRIC
    assert {name for name, each in movements.items() if each.kind == "signal"} == {
        "bow",
        "refuse",
        "head_shake",
    }
    assert {name for name, each in movements.items() if each.sided} == SIDED


@pytest.mark.parametrize("name", sorted(SIDED | SYMMETRIC))
def test_a_repetition_is_furthest_out_halfway_and_the_next_is_its_mirror_image(movements, name):
    first, second = repetitions(movements, name, 2)
    departure = np.linalg.norm(first - first[0], axis=(1, 2))
    assert departure.argmax() == pytest.approx(20, abs=2)
    assert np.abs(mirror(first) - second).max() < 0.03


@pytest.mark.parametrize(
    ("amplitude", "drop"), [(0.01, 0.126), (0.5, 0.21), (1, 0.42), (1.3, 0.546), (9, 0.546)]
)
def test_amplitude_scales_a_squat_within_its_range(movements, amplitude, drop):
    hips = repetitions(movements, "squat", amplitude=amplitude)[0, :, Joint.LEFT_HIP, 1]
    assert np.ptp(hips) == pytest.approx(drop, abs=0.015)


@pytest.mark.parametrize(("asked", "speed"), [(0.01, 0.3), (1.4, 1.4), (math.inf, 2), (math.nan, 1)])
def test_speed_scales_the_tempo_within_its_range(movements, asked, speed):
    animator = Animator(movements)
    animator.play("squat", asked)
    animator.step(1)
    assert animator.phase == pytest.approx(speed / 2.6)


def test_playing_the_same_movement_again_does_not_restart_it(movements):
    once, often = Animator(movements), Animator(movements)
    once.play("lunge")
    for _ in range(10):
        often.play("lunge")
        assert (often.step(0.5).positions == once.step(0.5).positions).all()


def test_a_new_movement_is_under_way_within_half_a_second(movements):
    animator = Animator(movements)
    animator.play("arm_circles")
    assert animator.step(0.5).positions[Joint.LEFT_HAND, 1] > 1.2


def test_a_signal_plays_once_at_its_own_speed(movements):
    animator, gestures = Animator(movements), []
    for _ in range(20):
        animator.play("bow", speed=2)
        animator.step(0.4)
        gestures.append(animator.gesture)
    assert gestures == ["bow"] * 7 + ["idle"] * 13


def test_an_unknown_movement_is_refused_with_the_nearest_name(movements):
    with pytest.raises(KinesyncError, match="Did you mean 'squat'"):
        Animator(movements).play("sqat")


def test_facing_turns_the_body_to_its_left(movements):
    pose = Animator(movements, position=(3, 1), facing=90).step(0)
    assert pose.positions[Joint.LEFT_FOOT] == pytest.approx((3, 0.08, 1 - 0.115))


@given(offset=st.floats(0, 1, exclude_max=True))
def test_it_locks_onto_a_beat_within_two_repetitions_and_never_goes_backwards(movements, offset):
    animator, frames = Animator(movements), 40
    animator.play("punch")
    animator.step(0.01)
    animator.follow(offset)
    phases = []
    for _ in range(2 * frames):
        animator.step(movements["punch"].duration / frames)
        phases.append(animator.phase)
    tempo = np.diff(phases) % 1 * frames
    assert abs(math.remainder(phases[-1] - offset, 1)) < 0.03
    assert 0.599 < tempo.min() <= tempo.max() < 1.401


def test_two_who_follow_each_other_a_little_late_keep_their_tempo(movements):
    pair, cycles = (Animator(movements), Animator(movements)), 0.0
    for animator in pair:
        animator.play("squat")
    for _ in range(26):
        phases = [animator.phase for animator in pair]
        for animator, seen in zip(pair, reversed(phases), strict=True):
            animator.follow(seen - 0.015)
            animator.step(0.5)
        cycles += (pair[0].phase - phases[0]) % 1
    assert cycles == pytest.approx(5, abs=0.02)


@pytest.mark.parametrize("lead", [-0.1, 0.1])
@pytest.mark.parametrize(("alternating", "sides"), [(False, [RIGHT] * 3), (True, [LEFT, RIGHT, LEFT])])
def test_it_takes_the_partners_side_at_its_next_repetition(movements, lead, alternating, sides):
    take, duration = Take(movements), movements["knee_raise"].duration
    take.animator.play("knee_raise")
    take.run(duration / 2).animator.follow(0.5 + lead, RIGHT, alternating)
    assert take.run(0.1).animator.side == LEFT
    assert [take.run(duration).animator.side for _ in sides] == sides


def test_a_new_movement_enters_on_the_beat(movements):
    animator = Animator(movements)
    animator.play("lunge")
    animator.follow(0.9, LEFT, True, age=0.3 * 2.8)
    assert (animator.phase, animator.side) == (pytest.approx(0.2), RIGHT)

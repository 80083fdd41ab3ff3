import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.animation import measure, steady
from kinesync.animation import Animator, derive_movement, parse_movement
from kinesync.body import Joint, Motion, mirror
from kinesync.body.quaternions import about, rotate

LEGS = slice(Joint.LEFT_HIP, None)
ANKLES = [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]


def written(keys, duration=2.4):
    return parse_movement("written", f"version: 1\nduration: {duration}\nretrace: true\nkeys: {keys}")


def played(movement, repetition=2):
    """One repetition in 61 poses. Even ones are on the left."""
    animator = Animator({"it": movement})
    animator.play("it")
    for _ in range(60 * repetition):
        animator.step(movement.duration / 60)
    return np.array([animator.step(movement.duration / 60 * (frame > 0)).positions for frame in range(61)])


def shown(poses, duration, *, right=(), count=5):
    """Takes by people of any size, place, facing and timing, through sensors of any rate."""
    rng, takes = np.random.default_rng(0), []
    for number in range(count):
        seconds = duration * rng.uniform(0.9, 1.1)
        times = np.arange(-rng.uniform(0, 0.3), seconds + rng.uniform(0, 0.3), 1 / rng.choice([20, 30, 120]))
        phases = np.clip(times / seconds, 0, 1) ** rng.uniform(0.85, 1.15)
        take = (mirror(poses) if number in right else poses)[np.round(phases * (len(poses) - 1)).astype(int)]
        take = rotate(about(np.array([0.0, 1, 0]), rng.uniform(-3, 3)), take * rng.uniform(0.6, 1.2))
        takes.append(Motion(times + 50, rng.normal(take + rng.uniform(-3, 3, 3), 0.005)))
    return takes


def derived(takes, **options):
    return parse_movement("derived", derive_movement(takes, **options))


def error(poses, others):
    return np.linalg.norm(poses - others, axis=-1).mean()


@pytest.mark.parametrize(
    "name",
    [
        "squat",
        "arm_raise",
        "jumping_jack",
        "lunge",
        "side_lunge",
        "side_bend",
        "leg_raise",
        "knee_raise",
        "punch",
    ],
)
def test_a_movement_is_recovered_from_takes_of_it(movements, name):
    original = movements[name]
    poses = played(original)
    movement = derived(shown(poses, original.duration, right=(0, 1, 3)))
    assert movement.sided == original.sided
    assert movement.duration == pytest.approx(original.duration, rel=0.2)
    assert error(played(movement), poses) < 0.04
    assert error(played(movement)[30], poses[30]) < 0.25 * error(poses[0], poses[30])
    faults = measure(steady({name: movement}, name, 2, 1.3))
    assert faults.acceptable, faults


def test_glitches_gaps_and_a_wrong_take_leave_no_trace(movements):
    poses = played(movements["squat"])
    takes = shown(poses, 2.6)
    for number, take in enumerate(takes):
        take.positions[5 + 7 * number, Joint.LEFT_FOOT] += 0.8
        take.positions[20:24, Joint.RIGHT_HAND] = np.nan
    takes[0].positions[10:30, Joint.LEFT_ELBOW] += 0.4
    movement = derived([*shown(played(movements["jumping_jack"]), 1.4, count=1), *takes])
    assert not movement.lifts_feet
    assert error(played(movement), poses) < 0.04


def test_unseen_legs_stand_still(movements):
    poses = played(movements["arm_raise"])
    takes = shown(poses, 2.4)
    for take in takes:
        take.positions[:, LEGS] = np.nan
    result = played(derived(takes))
    assert np.ptp(result[:, LEGS], axis=0).max() < 0.02
    assert error(result[30], poses[30]) < 0.04


def test_a_gesture_that_is_not_mirrored_keeps_to_its_side(movements):
    poses = mirror(played(movements["knee_raise"]))
    movement = derived(shown(poses, 1.8), mirrored=False)
    assert error(played(movement, 2)[30], poses[30]) < 0.03
    assert error(played(movement, 3)[30], poses[30]) < 0.03


def test_a_split_stance_is_kept():
    stance = "{at: 0, hips: {down: 0.1}, left_foot: {forward: 0.35}, right_foot: {forward: -0.35}}"
    poses = played(written(f"[{stance}, {{at: 0.5, hips: {{down: 0.35}}}}]"))
    result = played(derived(shown(poses, 2.4, right=(0,))))
    assert error(result, poses) < 0.04
    assert np.ptp(result[:, ANKLES], axis=0).max() < 0.005


def test_a_one_way_gesture_gets_a_way_back(movements):
    poses = played(movements["squat"])
    movement = derived(shown(poses[:31], 1.3))
    assert movement.duration == pytest.approx(2.6, rel=0.2)
    assert error(played(movement), poses) < 0.04


def test_a_posture_is_held(movements):
    pose = played(movements["knee_raise"])[30]
    result = played(derived(shown(pose[None], 3)))
    assert np.ptp(result, axis=0).max() < 0.02
    assert np.ptp(result[:, Joint.HEAD, 2]) > 0.005, "it sways a little"
    assert error(result - result[0, Joint.TORSO], pose - pose[Joint.TORSO]) < 0.03


def test_rising_on_tiptoe_is_no_jump():
    poses = played(written("[{at: 0.5, hips: {down: -0.07}, feet: {heel: 35}}]"))
    movement = derived(shown(poses, 2.4))
    assert not movement.lifts_feet
    assert np.ptp(played(movement)[:, Joint.HEAD, 1]) > 0.05


def test_a_slow_repetition_among_hundreds_of_takes(movements):
    poses = played(movements["side_bend"])
    takes = shown(poses, 10, count=10) * 30
    assert derive_movement(takes) == derive_movement(takes)
    assert derived(takes).duration == pytest.approx(10, rel=0.2)
    assert error(played(derived(takes)), poses) < 0.04


@settings(max_examples=40)
@pytest.mark.filterwarnings("error")
@given(
    lengths=st.lists(st.integers(0, 40), max_size=3),
    interval=st.sampled_from([1e-9, 0.03, 50]),
    size=st.sampled_from([0, 1e-9, 1, 1e3, 1e300]),
    unseen=st.sampled_from([0, 0.5, 0.97, 1]),
    mirrored=st.booleans(),
)
def test_any_takes_give_a_movement_that_plays(lengths, interval, size, unseen, mirrored):
    rng, takes = np.random.default_rng(lengths), []
    for frames in lengths:
        positions = rng.normal(0, size, (frames, len(Joint), 3))
        positions[rng.random(positions.shape[:2]) < unseen] = np.nan
        takes.append(Motion(np.arange(frames) * interval, positions))
    animator = Animator({"it": derived(takes, mirrored=mirrored)})
    animator.play("it")
    assert np.isfinite(animator.step(1).positions).all()

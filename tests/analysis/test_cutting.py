import numpy as np
import pytest

from kinesync.body import Joint, Motion
from kinesync_modules.analysis.repetitions.cutting import cut_repetitions
from tests.support import built_in_movements, performance


def repeated(name, count, speed=1.0):
    return performance(name, count * built_in_movements()[name].duration / speed, speed).positions


def held(pose, seconds):
    return np.repeat(pose[None], round(30 * seconds), axis=0)


def take(*parts, noise=0.004):
    positions = np.concatenate(parts)
    jitter = np.random.default_rng(0).normal(0, noise, positions.shape)
    return Motion(np.arange(len(positions)) / 30, positions + jitter)


@pytest.mark.parametrize("speed", [1, 0.3])
@pytest.mark.parametrize("name", ["squat", "arm_raise", "knee_raise", "lunge"])
def test_a_long_take_is_cut_from_rest_to_rest(name, speed):
    moves = repeated(name, 6, speed)
    pieces = cut_repetitions(take(held(moves[0], 4), moves, held(moves[0], 4)))
    assert len(pieces) == 6
    for piece in pieces:
        assert piece.times[0] == 0
        away = np.abs(piece.positions - moves[0]).max(axis=(1, 2))
        assert max(away[0], away[-1]) < 0.5 * away.max()


@pytest.mark.parametrize("speed", [1, 0.3])
def test_dead_time_goes_and_the_movement_stays(speed):
    squat = repeated("squat", 1, speed)
    (piece,) = cut_repetitions(take(held(squat[0], 5), squat, held(squat[-1], 5)))
    assert 0.85 * len(squat) < len(piece) < len(squat) + 30
    assert np.abs(piece.positions[[0, -1]] - squat[[0, -1]]).max() < 0.04


def test_a_burst_of_quick_swings_is_one_gesture():
    swings = repeated("jumping_jack", 4, 1.3)
    (piece,) = cut_repetitions(take(swings))
    assert len(piece) > 0.9 * len(swings)


def test_holds_and_stillness_come_back_whole():
    squat = repeated("squat", 1)
    down = squat[: len(squat) // 2]
    for motion in (take(held(down[-1], 12)), take(down, held(down[-1], 10))):
        (piece,) = cut_repetitions(motion)
        assert len(piece) > len(motion) - 5


def test_unseen_joints_and_glitches_change_nothing():
    motion = take(repeated("arm_raise", 5))
    motion.positions[:, Joint.LEFT_HIP :] = np.nan
    motion.positions[::7, Joint.LEFT_HAND] = np.nan
    motion.positions[::31, Joint.RIGHT_HAND] += 2
    assert len(cut_repetitions(motion)) == 5


@pytest.mark.parametrize("frames", [0, 1, 2, 400])
@pytest.mark.parametrize("value", [0, np.nan])
def test_there_is_always_a_piece(frames, value):
    (piece,) = cut_repetitions(Motion(np.arange(frames) / 30, np.full((frames, 15, 3), float(value))))
    assert len(piece) == frames

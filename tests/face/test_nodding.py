import numpy as np
import pytest

from benchmarks.head_gestures import (
    FAR,
    GESTURES,
    NEAR,
    Course,
    detect,
    filmed,
    made,
    outcomes,
    read_talk,
    slow_turns,
    trial,
    varied,
)


@pytest.fixture
def rng():
    return np.random.default_rng(5)


def kinds(course):
    return [kind for _, kind in detect(course)]


@pytest.mark.parametrize("rate", [10, 30, 60])
@pytest.mark.parametrize("gesture", GESTURES)
def test_a_gesture_is_found_and_not_taken_for_the_other(gesture, rate, rng):
    counts = outcomes(gesture, (trial(each, rate, NEAR, rng) for each in varied(gesture, 15, rng)))
    assert counts["found"] >= 13
    assert counts["confused"] == 0


def test_long_nodding_is_one_nod_and_a_shake_may_follow(rng):
    times = np.arange(0, 12, 1 / 60)
    wave = 8 * np.sin(2 * np.pi * 2 * times)
    angles = np.column_stack((wave * (times > 9), wave * ((times > 2) & (times < 7))))
    assert kinds(filmed(Course(times, angles), 30, NEAR, rng)) == ["nod", "shake"]


def test_one_brisk_dip_is_a_nod_and_a_glance_down_is_not(rng):
    assert kinds(trial(made("nod", 15, tempo=2, cycles=1), 30, NEAR, rng)) == ["nod"]
    assert kinds(trial(made("nod", 15, tempo=0.6, cycles=1), 30, NEAR, rng)) == []


def test_a_diagonal_wobble_is_neither(rng):
    assert kinds(trial(made("shake", 20, tempo=2, cycles=3, slant=1), 30, NEAR, rng)) == []


def test_strokes_on_either_side_of_a_gap_do_not_add_up():
    times = np.arange(0, 10, 1 / 30)
    yaw = np.where(times // 0.45 % 2, 10.0, -10.0)
    seen = times % 0.45 < 0.05
    assert kinds(Course(times, np.column_stack((yaw, 0 * yaw)))) != []
    assert kinds(Course(times[seen], np.column_stack((yaw, 0 * yaw))[seen])) == []


@pytest.mark.parametrize(("rate", "noise"), [(15, NEAR), (30, FAR)])
def test_looking_about_is_no_gesture(rate, noise, rng):
    assert kinds(filmed(slow_turns(120, rng), rate, noise, rng)) == []


def test_real_talk_seldom_fires_and_does_not_hide_gestures(data, rng):
    talk = read_talk(data)["b"]
    assert len(detect(talk)) / (talk.times[-1] / 60) < 2
    for gesture in GESTURES:
        trials = (trial(each, 30, NEAR, rng, talk) for each in varied(gesture, 20, rng))
        assert outcomes(gesture, trials)["found"] >= 16

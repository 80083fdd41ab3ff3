import numpy as np
import pytest

pytest.importorskip("pyrvo", reason="needs the world extra")
pytest.importorskip("shapely", reason="needs the world extra")

from benchmarks.crowds import CASES, STEP, add_wall, perfect_ring, random_goals, room, set_off, walk
from kinesync_modules.world.avoidance import Avoidance

SAMPLE = [
    *((case, 12, seed) for case in CASES for seed in (50, 51)),
    (random_goals, 100, 50),
    (perfect_ring, 100, 50),
]


def velocities(outcome):
    return np.diff(outcome.tracks, axis=0) / STEP


def spins(outcome):
    return (np.diff(outcome.facings, axis=0) + 180) % 360 / STEP - 180 / STEP


@pytest.mark.parametrize(("case", "count", "seed"), SAMPLE)
def test_all_arrive_untouched_at_a_pace_that_legs_can_follow(case, count, seed):
    outcome = walk(*case(count, np.random.default_rng(seed)), limit=90)
    assert outcome.arrived == count
    assert outcome.closest >= 0.4
    assert outcome.clearance > 0.14
    assert np.percentile(abs(np.diff(velocities(outcome), axis=0)) / STEP, 99.5) < 5.1
    assert abs(spins(outcome)).max() < 201


def test_runners_arrive_untouched():
    outcome = walk(*random_goals(12, np.random.default_rng(50)), speed=4, limit=40)
    assert outcome.arrived == 12
    assert outcome.closest >= 0.4
    assert outcome.clearance > 0.14


def test_nobody_is_touched_even_if_orca_avoids_nothing(monkeypatch):
    monkeypatch.setattr(Avoidance, "steer", lambda self, walkers, wanted, seconds: wanted)
    outcome = walk(*random_goals(30, np.random.default_rng(50)), speed=4, limit=10)
    assert 0.4 <= outcome.closest < 0.42
    assert outcome.clearance > 0.1


def test_a_body_turns_before_it_walks_to_what_is_behind_and_slows_to_arrive():
    outcome = walk(room(12, 12), [0j], [-4j])
    speeds = abs(velocities(outcome))[:, 0]
    assert abs(outcome.facings[np.argmax(speeds > 0.3), 0]) > 110
    assert speeds.max() == pytest.approx(1.15, abs=0.01)
    assert speeds[abs(outcome.tracks[1:, 0] + 4j) < 0.1].max() < 0.5
    assert abs(spins(outcome)).sum() * STEP < 195


@pytest.mark.parametrize("goal", [-0.5j, 0.5 + 0j])
def test_a_short_step_is_made_without_turning(goal):
    outcome = walk(room(6, 6), [0j], [goal])
    assert outcome.arrived == 1
    assert not outcome.facings.any()


def corridor():
    scene = room(14, 6)
    for side in (-1, 1):
        add_wall(scene, (-2, side * 3), (-2, side * 0.45))
        add_wall(scene, (-2, side * 0.45), (2, side * 0.45))
    return scene


def test_one_backs_out_of_a_corridor_that_is_too_narrow_for_two():
    assert walk(corridor(), [-4 + 0j, 4 + 0j], [4 + 0j, -4 + 0j], limit=60).arrived == 2


def test_whoever_stands_in_the_way_makes_way_and_returns_while_a_bystander_keeps_still():
    outcome = walk(corridor(), [-4 + 0j, 1.8 + 0j, 4 + 1.2j], [6 + 0j, 1.8 + 0j, 4 + 1.2j], limit=60)
    assert outcome.arrived == 3
    strayed = abs(outcome.tracks - outcome.tracks[0]).max(axis=0)
    assert 0.3 < strayed[1] < 1.5
    assert strayed[2] == 0


def test_a_long_tick_jumps_no_wall():
    crowd = set_off(corridor(), [-4 + 2j], [-2.5 + 2j], speed=4)
    crowd.walkers[0].velocity = 4 + 0j
    crowd.step(1.0)
    assert crowd.walkers[0].at.real < -2.2

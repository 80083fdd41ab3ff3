import math

import numpy as np
import pytest

from kinesync.animation import MOVEMENTS, Animator, load_movements
from kinesync.body import Joint, joint_positions
from kinesync.messages import Beat, GestureRecognition, Skeleton, SkeletonDetected
from kinesync.scenarios import locate
from kinesync.testing import Harness
from kinesync_modules.capture.simulated import SimulatedCapture
from kinesync_modules.capture.simulated_person import SimulatedPerson, Temperament


@pytest.fixture(scope="module")
def movements():
    return load_movements(locate("built-in", MOVEMENTS))


def joints(harness):
    return np.array([joint_positions(skeleton) for skeleton in harness.published(Skeleton)])


def watching(movements, show, seconds, initiative=0.0):
    """The person's gesture and phase every tenth of a second, as they watch `show(time)`."""
    animator = Animator(movements)
    person = SimulatedPerson(
        animator, movements, Temperament(0.6, 0.06, initiative), np.random.default_rng(0)
    )
    gestures, phases = [], []
    for tenth in range(10 * seconds):
        gestures.append(animator.gesture)
        phases.append(animator.phase)
        person.see(show(tenth / 10))
        person.step(0.1)
    return gestures, phases


def squatting(time):
    return GestureRecognition(
        body="agent", gesture="squat", period=2, amplitude=0.7, beat=Beat(phase=time / 2 % 1)
    )


def test_it_looks_like_a_sensor():
    harness = Harness(SimulatedCapture, {"initiative": 0, "position": [1, 2]}, name="partner")
    harness.advance(1.99)
    assert [(each.body, len(each.rig)) for each in harness.published(SkeletonDetected)] == [("partner", 0)]
    assert not any(skeleton.rotations for skeleton in harness.published(Skeleton))
    foot = joints(harness)[:, Joint.LEFT_FOOT]
    assert len(foot) == 60
    assert foot.mean(axis=0) == pytest.approx((1.115, 0.08, 2), abs=0.002)
    assert foot.std(axis=0) == pytest.approx(0.003, rel=0.3)


def test_left_alone_the_person_starts_something_that_the_seed_decides():
    runs = [Harness(SimulatedCapture, seed=seed) for seed in (1, 1, 2)]
    for harness in runs:
        harness.advance(9)
    first, again, other = map(joints, runs)
    assert np.ptp(first[:85], axis=0).max() < 0.1 < 0.3 < np.ptp(first, axis=0).max()
    assert (first == again).all()
    assert np.abs(first - other).max() > 0.1


def test_the_module_takes_up_the_size_of_what_it_watches():
    harness = Harness(SimulatedCapture, {"initiative": 0})
    for _ in range(80):
        harness.send("watch", squatting(harness.now))
        harness.advance(0.1)
    assert np.ptp(joints(harness)[:, Joint.LEFT_HIP, 1]) == pytest.approx(0.7 * 0.42, rel=0.25)


def test_the_person_joins_in_late_and_stays_roughly_in_step(movements):
    gestures, phases = watching(movements, squatting, 30)
    assert 0.6 < gestures.index("squat") / 10 < 1.3
    errors = [math.remainder(phase - tenth / 20, 1) for tenth, phase in enumerate(phases)][50:]
    assert np.abs(errors).max() < 0.15
    assert np.std(errors) > 0.01


def test_a_bow_is_returned_once(movements):
    gestures, _ = watching(
        movements, lambda time: GestureRecognition(gesture="bow" if time < 6 else "idle"), 12
    )
    assert gestures.count("bow") == pytest.approx(30, abs=1)


def test_the_person_offers_movements_and_gives_them_up_when_ignored(movements):
    gestures, _ = watching(movements, squatting, 90, initiative=4)
    offer = next(tenth for tenth in range(20, len(gestures)) if gestures[tenth] != "squat")
    assert movements[gestures[offer]].kind == "exercise"
    assert "squat" in gestures[offer:]


def test_a_refusal_ends_an_offer(movements):
    def show(time):
        return GestureRecognition(gesture="refuse" if time > 7 else "idle")

    gestures, _ = watching(movements, show, 9, initiative=1)
    assert (movements[gestures[70]].kind, gestures[-1]) == ("exercise", "idle")

"""From anyone's pose to key positions for the agent."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from benchmarks.imitation import off_balance
from kinesync.animation import Animator
from kinesync.animation.posing import keys_for
from kinesync.animation.shape import AT_EASE, FEET, HANDS, HIPS, ShapeReader, mirrored
from kinesync.body import Joint, Motion, mirror, quaternions
from tests.support import performance


def shapes(motion, change=lambda positions: positions):
    reader = ShapeReader()
    return np.array(
        [reader.read(*frame) for frame in zip(motion.times, change(motion.positions), strict=True)]
    )


def taken(shape, seconds=2.0):
    animator = Animator({}, position=(3, -1), facing=70)
    for _ in range(round(seconds * 20)):
        animator.steer(*keys_for(shape), body_frame=True)
        pose = animator.step(1 / 20)
    return pose.positions


def test_a_shape_does_not_depend_on_place_heading_or_size():
    motion, turn = performance("side_lunge", 3), quaternions.to_matrix(quaternions.about(np.eye(3)[1], 2.0))
    child = shapes(motion, lambda positions: 0.6 * positions @ turn.T + (4, 0.3, -2))
    assert np.abs(child - shapes(motion)).max() < 0.05 < np.ptp(child, axis=0).max() / 5


def test_a_mirrored_shape_is_the_shape_of_the_mirrored_body():
    motion = performance("punch", 2)
    assert np.array(list(map(mirrored, shapes(motion)))) == pytest.approx(shapes(motion, mirror), abs=1e-9)


def test_unseen_legs_stand_at_ease_while_the_hands_go_on():
    def seated(positions):
        return np.where(np.arange(15)[:, None] >= Joint.LEFT_HIP, np.nan, positions)

    motion = performance("jumping_jack", 2)
    found = shapes(motion, seated)
    assert (found[:, FEET] == AT_EASE[FEET]).all() and (found[:, HIPS] == AT_EASE[HIPS]).all()
    assert found[:, HANDS] == pytest.approx(shapes(motion)[:, HANDS], abs=0.02)


@pytest.mark.parametrize(("movement", "frame"), [("squat", 35), ("punch", 12), ("side_bend", 25)])
def test_the_agent_takes_the_shape_that_it_is_shown(movement, frame):
    shape = shapes(performance(movement, 2))[frame]
    again = shapes(Motion(np.arange(30) / 30, np.repeat([taken(shape)], 30, axis=0)))[-1]
    assert np.abs(again - shape).max() < 0.07 < np.abs(shape - AT_EASE).max()


@settings(max_examples=15)
@given(arrays(float, (6, 3), elements=st.floats(-0.7, 0.7)))
def test_whatever_the_shape_it_stays_in_balance_with_its_hands_outside_itself(departure):
    pose = taken(AT_EASE + departure, seconds=2.5)
    assert off_balance(Motion(np.zeros(1), pose[None]))[0] < 0.25
    assert pose[[Joint.LEFT_FOOT, Joint.RIGHT_FOOT], 1].min() < 0.1
    assert np.linalg.norm(pose[[Joint.LEFT_HAND, Joint.RIGHT_HAND]] - pose[Joint.TORSO], axis=1).min() > 0.08

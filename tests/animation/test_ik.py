import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesync.animation import spatial
from kinesync.animation.curves import closed_curve
from kinesync.animation.easing import Spring
from kinesync.animation.ik import hinge, solve_arm, solve_leg
from kinesync.body import quaternions

X, Y, Z = np.eye(3)
angles = st.floats(-1.4, 1.4)


def turned(q, vector):
    return quaternions.rotate(np.array(q), vector)


@pytest.mark.parametrize(
    ("sides", "bend", "lead"),
    [((3, 4, 5), math.pi / 2, math.acos(3 / 5)), ((1, 1, 1), math.tau / 3, math.pi / 3)],
)
def test_a_hinge_solves_known_triangles(sides, bend, lead):
    assert hinge(*sides) == pytest.approx((bend, lead))


@given(st.floats(-0.3, 0.3), st.floats(-0.65, -0.2), st.floats(-0.3, 0.3), st.floats(-0.5, 0.5))
def test_a_leg_reaches_its_ankle_with_the_knee_in_front(x, y, z, turn):
    thigh, bend, _ = solve_leg((x, y, z), turn)
    knee = turned(thigh, -0.42 * Y)
    ankle = knee + turned(thigh, -0.4 * (math.cos(bend) * Y + math.sin(bend) * Z))
    assert ankle == pytest.approx((x, y, z))
    assert np.cross(knee, ankle) @ turned(quaternions.about(Y, turn), X) > 0


@given(st.floats(-3, 3), angles, st.floats(0.2, 0.5))
def test_an_arm_reaches_its_wrist(azimuth, elevation, distance):
    goal = distance * turned(quaternions.about(Y, azimuth), math.cos(elevation) * X + math.sin(elevation) * Y)
    upper, bend = solve_arm(tuple(goal))
    assert turned(upper, 0.28 * X + 0.25 * (math.cos(bend) * X + math.sin(bend) * Z)) == pytest.approx(
        goal, abs=1e-6
    )


@given(angles, angles, angles)
def test_angles_turn_then_lean_then_tilt(lean, tilt, turn):
    about = quaternions.about
    expected = quaternions.multiply(about(Y, turn), quaternions.multiply(about(X, lean), about(Z, -tilt)))
    assert spatial.from_angles(lean, tilt, turn) == pytest.approx(expected)
    assert spatial.to_angles(tuple(expected)) == pytest.approx((lean, tilt, turn), abs=1e-9)


def test_a_spring_follows_its_closed_form():
    spring = Spring(1.0, stiffness=5)
    values = [spring.pull(0, dt) for dt in (0.1, 0.3, 0.05)]
    assert values == pytest.approx([(1 + 5 * t) * math.exp(-5 * t) for t in (0.1, 0.4, 0.45)])


@given(st.dictionaries(st.integers(1, 19), st.floats(-1, 1)))
def test_a_curve_meets_its_keys_and_never_overshoots(twentieths):
    keys = {0.0: 0.0} | {knot / 20: value for knot, value in twentieths.items()}
    knots = [*sorted(keys), 1.0]
    for start, end in itertools.pairwise(knots):
        piece = closed_curve(keys, np.linspace(start, end, 20), from_rest=False)
        assert piece[[0, -1]] == pytest.approx([keys[start], keys[end % 1]])
        assert np.abs(np.diff(piece)).sum() == pytest.approx(abs(piece[-1] - piece[0]), abs=1e-9)

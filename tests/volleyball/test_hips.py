"""The target for the hips, on which crouches and jumps rest."""

import pytest

from kinesync.animation import Animator
from kinesync.body import JOINTS

FEET = [JOINTS.index("left_foot"), JOINTS.index("right_foot")]


@pytest.mark.parametrize("speed", [0, 2])
@pytest.mark.parametrize(("height", "lower_ankle"), [(0.65, 0.08), (1.4, 0.54)])
def test_a_body_crouches_and_jumps_whether_it_stands_or_runs(speed, height, lower_ankle):
    animator, ankles = Animator({}, tick=1 / 24), []
    for frame in range(60):
        animator.go((0, speed * frame / 30), 0, (0, speed))
        animator.steer({"hips": (0, height, 0)}, body_frame=True)
        pose = animator.step(1 / 30)
        ankles.append(pose.positions[FEET, 1].min())
    assert pose.articulation.root[1] == pytest.approx(height, abs=0.06)
    assert min(ankles[-20:]) == pytest.approx(lower_ankle, abs=0.04)

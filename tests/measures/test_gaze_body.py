"""Where on the agent's body gaze falls."""

import numpy as np
import pytest

from kinesync.body import Joint
from kinesync.formats.proportions import STANDARD_POSE
from kinesync.measures.gaze.figure import FIGURE_POSE
from tests.measures.gazing import CENTRE, measured, opposite, placed, ray, standing, stream

pytest.importorskip("pandas", reason="needs the 'results' extra")

CHEST = np.array([0.09, 1.25, 0.0])


def watch(pose, target, eyes=lambda _: CENTRE, seconds=1):
    gazes = stream(lambda t: ray("partner", eyes(t), target(t)), seconds, 50, "eyes", offset=0.01)
    return measured(standing("agent", pose, seconds, rate=60), gazes)


def middle(heat):
    return np.average(heat[["left", "up"]], axis=0, weights=heat.seconds)


def test_planted_looks_give_each_part_its_share():
    targets = {
        "gaze_on_head": CENTRE,
        "gaze_on_trunk": CHEST,
        "gaze_on_arms": STANDARD_POSE[Joint.LEFT_ELBOW],
        "gaze_on_hands": STANDARD_POSE[Joint.RIGHT_HAND] - (0.08, 0, 0),
        "gaze_on_legs": STANDARD_POSE[Joint.RIGHT_KNEE],
        "gaze_off_body": (0.6, 0.6, 0),
    }
    counts = np.array([15, 5, 10, 4, 6, 10])
    schedule = np.repeat(opposite(list(targets.values())), counts, axis=0)
    found = watch(opposite(STANDARD_POSE), lambda t: schedule[int(50 * t)])
    assert [found.outcomes[name] for name in targets] == pytest.approx(counts / 50)
    assert found.tables["gaze_body_map"].seconds.sum() == pytest.approx(0.8)


@pytest.mark.parametrize(("side", "ahead"), [("front", 2), ("back", -2)])
def test_a_spot_on_a_walking_turning_agent_stays_one_spot(side, ahead):
    def walk(points, moment):
        return placed(points, (moment, 0, moment**2), 180 * moment)

    found = watch(
        lambda t: walk(STANDARD_POSE, t),
        lambda t: walk(CHEST, t),
        lambda t: walk(placed(CHEST, (0, 0, ahead)), t),
        2,
    )
    assert found.tables["gaze_body_map"].to_numpy().tolist() == [[side, 0.09, 1.25, 2]]


def test_a_look_at_a_raised_elbow_is_drawn_on_the_figures_lowered_one():
    found = watch(opposite(STANDARD_POSE), lambda _: opposite(STANDARD_POSE[Joint.RIGHT_ELBOW]))
    assert STANDARD_POSE[Joint.RIGHT_ELBOW, 1] - FIGURE_POSE[Joint.RIGHT_ELBOW, 1] > 0.2
    assert middle(found.tables["gaze_body_map"]) == pytest.approx(
        FIGURE_POSE[Joint.RIGHT_ELBOW, :2], abs=0.03
    )


def test_a_hand_before_the_face_takes_the_look_but_the_heads_sphere_is_still_met():
    pose = STANDARD_POSE.copy()
    pose[[Joint.LEFT_ELBOW, Joint.LEFT_HAND]] = CENTRE + np.array([(0, -0.33, 0.3), (0, -0.08, 0.3)])
    outcomes = watch(opposite(pose), lambda _: opposite(CENTRE)).outcomes
    assert (outcomes["gaze_on_hands"], outcomes["gaze_on_head"], outcomes["partner_gaze"]) == (1, 0, 1)


def test_a_body_that_is_never_met_has_shares_and_no_map():
    found = watch(opposite(STANDARD_POSE), lambda _: (0, 0, -1))
    assert found.outcomes["gaze_off_body"] == 1
    assert "gaze_body_map" not in found.tables

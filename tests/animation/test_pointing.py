import numpy as np
import pytest

from kinesync.animation import POINT, Animator
from kinesync.body import Joint
from kinesync.body.quaternions import rotate
from tests.animation.support import steered


def bones(pose):
    rig = pose.articulation.rig
    origins, turns = rig.forward(pose.articulation.root, pose.articulation.rotations)
    return dict(zip(rig.names, origins, strict=True)), dict(zip(rig.names, turns, strict=True))


def degrees_between(a, b):
    return np.degrees(np.arccos(np.dot(a, b) / np.linalg.norm(a) / np.linalg.norm(b)))


def miss(pose, side, target):
    """Degrees between the fingertip and the target, as the eyes see them."""
    at, turns = bones(pose)
    eyes = at["head"] + rotate(turns["head"], np.array([0, 0.07, 0.08]))
    return degrees_between(at[f"{side}IndexDistal"] - eyes, target - eyes)


@pytest.mark.parametrize(
    ("target", "side"),
    [((0.3, 1.6, 4), "left"), ((-4, 2.5, 0), "right"), ((2, 1.5, -3), "left"), ((-0.8, 0, 1.5), "right")],
)
def test_the_nearer_arm_puts_its_index_finger_on_the_line_of_sight(target, side):
    pose = steered(Animator({}), {"positions": {POINT: target}})
    at, _ = bones(pose)
    assert miss(pose, side, target) < 6
    assert np.linalg.norm(at[f"{side}Hand"] - at[f"{side}UpperArm"]) > 0.51
    index, middle = (
        np.linalg.norm(at[f"{side}{name}Distal"] - at[f"{side}Hand"]) for name in ("Index", "Middle")
    )
    assert index > middle + 0.03


def test_it_stays_on_the_target_while_the_body_walks_and_turns():
    animator, target = Animator({}), np.array([3, 1.8, 3])
    for frame in range(90):
        animator.go((0, frame / 30), -frame / 3, (0, 1))
        animator.steer({POINT: tuple(target)})
        pose = animator.step(1 / 30)
        assert frame < 35 or miss(pose, "left", target) < 6


def test_arms_rise_change_over_and_sink_smoothly():
    animator, hands = Animator({}), []
    for frame in range(300):
        if frame < 210:
            angle = frame / 20
            animator.steer({POINT: (3 * np.sin(angle), 1.5, 3 * np.cos(angle))})
        hands.append(animator.step(1 / 30).positions[[Joint.LEFT_HAND, Joint.RIGHT_HAND]])
    hands = np.array(hands)
    assert hands[..., 1].max(axis=0).min() > 1.4
    assert hands[-1, :, 1].max() < 0.9
    assert np.linalg.norm(np.diff(hands, axis=0), axis=-1).max() * 30 < 4

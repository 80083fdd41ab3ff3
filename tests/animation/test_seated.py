from dataclasses import replace

import numpy as np
import pytest

from kinesync.animation import GAZE, IDLE, Animator
from kinesync.animation.seated import BEHAVIOURS, behaviour_name, sitting_behaviour
from kinesync.animation.seated.behaviours import vary
from kinesync.animation.spatial import from_angles
from kinesync.body import Joint, quaternions
from kinesync.personality import TRAITS, Personality

SEAT = (0, 0.45, -0.4)
PLAIN = Personality.of(0, 0)
DT = 0.05


def seated(*movements):
    animator = Animator({movement.name: movement for movement in movements}, tick=DT)
    animator.go((0, 0), 0, seat=SEAT)
    animator.play(movements[0].name)
    animator.step(1), animator.step(1), animator.step(0.3)
    return animator


def frames(animator, seconds, dt=DT):
    return np.array([animator.step(dt).positions for _ in range(round(seconds / dt))])


def of(trait, behaviour, **manner):
    return sitting_behaviour(behaviour_name(trait, behaviour, **manner))


def at_ease(head="", **parameters):
    return seated(vary("varied", "ease", replace(PLAIN, **parameters), right=False, head=head))


def distance(point, start, end):
    """To a bone, in each frame."""
    along = end - start
    share = np.clip(((point - start) * along).sum(-1) / (along**2).sum(-1), 0, 1)
    return np.linalg.norm(point - start - share[..., None] * along, axis=-1)


def bone(pose, name):
    body = pose.articulation
    origins, rotations = body.rig.forward(body.root, body.rotations)
    return origins[body.rig.index(name)], rotations[body.rig.index(name)]


def on(pose, name, offset):
    origin, turn = bone(pose, name)
    return origin + quaternions.rotate(turn, np.array(offset, float))


def bend(joints):
    lower = joints[Joint.TORSO] - (joints[Joint.LEFT_HIP] + joints[Joint.RIGHT_HIP]) / 2
    upper = joints[Joint.NECK] - joints[Joint.TORSO]
    return np.arctan2(upper[2], upper[1]) - np.arctan2(lower[2], lower[1])


@pytest.mark.parametrize(
    ("parameter", "measure", "least"),
    [
        ({"lean": 7}, lambda at: at[Joint.NECK, 2], 0.05),
        ({"spine": 14}, lambda at: -bend(at), 0.25),
        ({"spread": 1.4}, lambda at: at[Joint.LEFT_KNEE, 0] - at[Joint.RIGHT_KNEE, 0], 0.12),
        ({"spread": 1.4}, lambda at: at[Joint.LEFT_ELBOW, 0] - at[Joint.RIGHT_ELBOW, 0], 0.05),
        ({"shoulders": 15}, lambda at: at[Joint.LEFT_SHOULDER, 1] - at[Joint.NECK, 1], 0.025),
    ],
    ids=["lean", "spine", "knees", "elbows", "shoulders"],
)
def test_a_parameter_of_the_body_shows(parameter, measure, least):
    assert measure(at_ease(**parameter).step(DT).positions) - measure(at_ease().step(DT).positions) > least


def test_a_gesture_grows_and_quickens_with_its_parameters():
    def nodding(**parameters):
        animator = at_ease("nod", **parameters)
        pitch = np.array([bone(animator.step(DT), "head")[1][0] for _ in range(80)])
        return pitch.std(), np.count_nonzero(np.diff(pitch > pitch.mean()))

    size, speed = nodding()
    assert nodding(gesture_size=1.4)[0] == pytest.approx(1.4 * size, rel=0.05)
    assert nodding(gesture_speed=1.4)[1] == pytest.approx(1.4 * speed, abs=1.5)


@pytest.mark.parametrize("trait", TRAITS)
@pytest.mark.parametrize(
    ("behaviour", "part", "start", "end", "girth"),
    [
        ("ease", "leftUpperLeg", (0, 0, 0), (0, -0.42, 0), 0.075),
        ("slump", "leftUpperLeg", (0, 0, 0), (0, -0.42, 0), 0.085),
        ("fold", "rightUpperArm", (0, 0, 0), (-0.28, 0, 0), 0.05),
        ("chin", "head", (0, -0.01, 0.05), (0, 0.03, 0.04), 0.04),
        ("touch", "head", (0, -0.1, 0), (0, 0.06, 0.02), 0.065),
    ],
    ids=["ease", "slump", "fold", "chin", "touch"],
)
def test_a_hand_lies_on_the_skin_that_it_is_meant_for(trait, behaviour, part, start, end, girth):
    animator = seated(of(trait, behaviour))
    for _ in range(6):
        pose = animator.step(0.9)
        fingers = on(pose, "leftHand", (0.12, -0.02, 0))
        assert -0.025 < distance(fingers, on(pose, part, start), on(pose, part, end)) - girth < 0.035


@pytest.mark.parametrize("trait", TRAITS)
def test_changes_of_posture_are_smooth_on_the_seat_and_outside_the_trunk(trait):
    movements = [of(trait, each, right=index % 2) for index, each in enumerate(BEHAVIOURS)]
    animator, joints = seated(*movements), []
    for name in [*(each.name for each in movements[1:]), IDLE]:
        animator.play(name)
        joints.extend(frames(animator, 2.2))
    joints = np.array(joints)
    hips = joints[:, [Joint.LEFT_HIP, Joint.RIGHT_HIP]].mean(axis=1)
    assert np.linalg.norm(np.diff(joints, axis=0), axis=-1).max() / DT < 3.5
    assert hips[:, 1] == pytest.approx(0.53, abs=0.01)
    assert joints[:, [Joint.LEFT_FOOT, Joint.RIGHT_FOOT], 1] == pytest.approx(0.08, abs=0.002)
    for hand in (Joint.LEFT_HAND, Joint.RIGHT_HAND):
        assert distance(joints[:, hand], hips, joints[:, Joint.TORSO]).min() > 0.12


def test_the_right_side_mirrors_the_left():
    left, right = (seated(of("stable", "chin", right=side)).step(DT).positions for side in (False, True))
    assert right[Joint.RIGHT_HAND] == pytest.approx(left[Joint.LEFT_HAND] * (-1, 1, 1), abs=1e-6)


@pytest.mark.parametrize("behaviour", ["lean", "chin", "slump"])
def test_gaze_reaches_its_target_from_a_behaviour(behaviour):
    animator, target = seated(of("introvert", behaviour)), np.array((1.5, 1.6, 2.5))
    for _ in range(20):
        animator.steer({GAZE: tuple(target)}, {"head": from_angles(0, 0, 0.3)}, additive=True)
        pose = animator.step(DT)
    eye, turn = bone(pose, "leftEye")
    wanted = (target - eye) / np.linalg.norm(target - eye)
    assert quaternions.rotate(turn, np.array((0.0, 0.0, 1.0))) == pytest.approx(wanted, abs=0.01)


def test_a_sitter_can_get_up_and_walk_off_in_a_behaviour():
    animator, joints = seated(of("extravert", "slump")), []
    for step in range(80):
        animator.go((0, max(step - 30, 0) * DT), 0, (0, float(step >= 30)))
        joints.append(animator.step(DT).positions)
    assert np.linalg.norm(np.diff(joints, axis=0), axis=-1).max() / DT < 4
    assert joints[-1][Joint.LEFT_HIP, 1:] == pytest.approx((0.87, 2.5), abs=0.12)


@pytest.mark.parametrize(
    "name", ["sit", "sit.shy.ease.left", "sit.stable.holds.left", "sit.stable.ease", "sit.stable.ease.left."]
)
def test_other_names_are_no_behaviours(name):
    assert sitting_behaviour(name) is None

import numpy as np
import pytest

from benchmarks.walking import Faults, Manner, Walk, Wish, steady, wander
from kinesync.animation import GAZE, social_movements
from kinesync.body import Joint, to_skeleton
from kinesync.messages import Decision, GestureControl, KeyPosition, Position, Targets
from kinesync_modules.decision.gaze import Eyeline

FEET, HIPS = [Joint.LEFT_FOOT, Joint.RIGHT_FOOT], [Joint.LEFT_HIP, Joint.RIGHT_HIP]
HANDS = [Joint.LEFT_HAND, Joint.RIGHT_HAND]
ACTIVITIES = pytest.mark.parametrize("wish", [Wish(3, 1.2), Wish(3, seat=0.45)], ids=["walking", "seated"])


def sending(message, input="decision"):
    return lambda harness: harness.send(input, message)


def doing(gesture):
    return sending(Decision(body="walker", gesture=gesture))


def assert_sound(walk):
    faults = Faults.of(walk)
    assert faults.slide < 0.02
    assert faults.sinking < 0.001
    assert faults.closest > 0.09
    return faults


@pytest.mark.parametrize(
    ("forward", "left", "spin"),
    [(0.04, 0, 0), (0.3, 0, 0), (1.2, 0, 0), (4, 0, 0), (-1, 0, 0), (0, 0.5, 0), (0, -4, 0), (0, 0, 200)],
)
def test_a_body_sets_off_keeps_to_its_spot_and_stands_again_without_sliding(forward, left, spin):
    walk = Walk(Wish(0.2), Wish(2.5, forward, left, spin), Wish(2.5))
    assert assert_sound(walk).stray < 0.07
    feet = walk.motion.positions[-8:, FEET]
    assert np.ptp(feet, axis=0).max() < 1e-3
    assert np.linalg.norm(feet[-1].mean(axis=0)[::2] - walk.spots[-1]) < 0.04


@pytest.mark.parametrize("fastest", [1.5, 4])
def test_erratic_steering_trips_nobody_up(fastest):
    walk = Walk(*wander(20, fastest, np.random.default_rng(11)))
    assert assert_sound(walk).stray < 0.08
    assert walk.motion.positions[:, HIPS, 1].min() > 0.7


def test_a_walk_is_upright_and_its_steps_grow_and_quicken_with_speed():
    slow, usual, fast = map(steady, (0.6, 1.2, 1.7))
    assert slow.step < usual.step < fast.step
    assert slow.cadence < usual.cadence < fast.cadence
    assert 100 < 60 * usual.cadence < 125
    assert 0.02 < usual.bob < 0.05
    assert usual.stance_knee < 20 < 50 < usual.swing_knee < 70


@pytest.mark.parametrize(("speed", "flies"), [(1.2, False), (3.5, True)])
def test_only_a_runner_leaves_the_floor_and_both_swing_their_arms_against_their_legs(speed, flies):
    joints = Walk(Wish(4, speed)).motion.positions[45:]
    assert (joints[:, FEET, 1].min(axis=1).max() > 0.12) == flies
    feet, hands = (np.diff(joints[:, pair, 2]).ravel() for pair in (FEET, HANDS))
    assert np.corrcoef(feet, hands)[0, 1] < -0.7


@pytest.mark.parametrize("height", [0.35, 0.45, 0.6])
def test_it_sits_down_and_stands_up_in_the_time_given_with_its_feet_in_place(height):
    joints = Walk(Wish(0.2), Wish(2, seat=height), Wish(1.4)).motion.positions
    seated = joints[46]
    assert seated[HIPS].mean(axis=0) == pytest.approx((0, height + 0.08, -0.4), abs=0.01)
    thighs = (seated[HIPS] + seated[[Joint.LEFT_KNEE, Joint.RIGHT_KNEE]]) / 2
    assert np.linalg.norm(seated[HANDS] - thighs, axis=1) == pytest.approx([0.12, 0.12], abs=0.04)
    assert joints[-1, HIPS, 1].min() > 0.88
    assert np.ptp(joints[:, FEET], axis=0).max() < 1e-3


def test_a_body_that_is_first_seen_seated_starts_seated():
    assert Walk(Wish(0.5, seat=0.45)).motion.positions[:, HIPS, 1].max() < 0.55


@pytest.mark.parametrize("gesture", ["lunge", "jumping_jack", "knee_raise"])
def test_walking_takes_the_legs_from_a_movement_and_gives_them_back(gesture):
    walk = Walk(Wish(1.1), Wish(3, 1.2), Wish(5), meanwhile=doing(gesture))
    assert_sound(walk)
    assert Manner.of(walk.motion, 2.2, 4).stance_knee < 20
    assert np.ptp(walk.motion.positions[-80:, FEET], axis=0).max() > 0.15


@ACTIVITIES
def test_social_movements_show_above_the_waist_alone(wish):
    plain = Walk(wish).motion.positions
    for gesture in social_movements():
        joints = Walk(wish, meanwhile=doing(gesture)).motion.positions
        assert joints[:, FEET + HIPS] == pytest.approx(plain[:, FEET + HIPS], abs=2e-3)
        assert np.linalg.norm(joints - plain, axis=-1).max() > (0.02 if gesture == "nod" else 0.25)


@ACTIVITIES
def test_a_puppet_has_the_arms_but_not_the_legs_and_a_raised_hand_shows_over_it(wish):
    person = Walk(Wish(1.4), meanwhile=doing("jumping_jack")).motion.positions[21]
    tracked = sending(to_skeleton(person, "walker"), "puppets")
    plain, puppeted = Walk(wish).motion.positions[-1], Walk(wish, meanwhile=tracked).motion.positions[-1]
    assert puppeted[FEET] == pytest.approx(plain[FEET], abs=1e-4)
    assert (puppeted[HANDS, 1] > puppeted[Joint.NECK, 1]).all()

    tracked = sending(to_skeleton(Walk(Wish(0.1)).motion.positions[-1], "walker"), "puppets")
    asking = Walk(wish, meanwhile=lambda harness: (tracked(harness), doing("raise_hand")(harness)))
    assert asking.motion.positions[-1, Joint.RIGHT_HAND, 1] > asking.motion.positions[-1, Joint.HEAD, 1] + 0.2


def test_a_raised_hand_returns_smoothly_to_its_puppet():
    tracked = sending(to_skeleton(Walk(Wish(0.1)).motion.positions[-1], "walker"), "puppets")

    def ask_for_a_while(harness):
        tracked(harness)
        doing("raise_hand" if harness.now < 1.2 else "")(harness)

    hand = Walk(Wish(2.5), meanwhile=ask_for_a_while).motion.positions[35:, Joint.RIGHT_HAND]
    assert np.ptp(hand[:, 1]) > 0.9
    assert np.linalg.norm(np.diff(hand, axis=0), axis=1)[:2].max() < 0.05


def test_a_paused_body_still_walks():
    pause = sending(GestureControl(body="walker", action=GestureControl.ACTION_PAUSE))
    assert assert_sound(Walk(Wish(1), Wish(2, 1.2), Wish(2), meanwhile=pause)).stray < 0.07


def test_the_eyes_stay_on_a_point_in_the_world_between_targets():
    look = Targets(body="walker", weight=1, joints=[GAZE], positions=(0, 1.6, 6))

    def now_and_then(harness):
        if round(harness.now * 20) % 4 == 0:
            harness.send("decision", look)

    for skeleton in Walk(Wish(1), Wish(1, 1, spin=25), meanwhile=now_and_then).skeletons[30:]:
        eyes = Eyeline.of(skeleton)
        wanted = np.subtract(look.positions, eyes.origin)
        assert eyes.direction == pytest.approx(wanted / np.linalg.norm(wanted), abs=0.005)


def test_a_hand_keeps_hold_of_a_point_in_the_world_as_the_body_goes_by():
    key = KeyPosition(joint="left_hand", position=Position(x=0.4, y=1.3, z=0.35))

    def once(harness):
        if not harness.now:
            harness.send("decision", Decision(body="walker", key_positions=[key]))

    hand = Walk(Wish(1.2), Wish(1, 0.35, spin=20), meanwhile=once).motion.positions[36:, Joint.LEFT_HAND]
    assert np.linalg.norm(hand - (0.4, 1.3, 0.35), axis=1).max() < 0.01

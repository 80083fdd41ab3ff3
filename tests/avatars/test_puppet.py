import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.puppets import LIMBS, errors, held, puppeted
from kinesync.animation.footwork import Footwork
from kinesync.animation.kinematics import Home, solve
from kinesync.animation.posture import ARMS, CHANNELS, FEET, HIPS, STANDING
from kinesync.animation.puppet import Puppet
from kinesync.body import Joint, Motion, to_skeleton
from kinesync.formats import read_motion
from kinesync.messages import Skeleton
from tests.avatars.people import elsewhere, person

ANKLES = [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]
WAVING = {"left_arm__out": 100, "left_arm__twist": 60, "left_arm__elbow": 70}


def postures(puppet, skeleton, seconds, legs=1.0):
    played = []
    for _ in range(round(30 * seconds)):
        if skeleton:
            puppet.see(skeleton)
        played.append(STANDING.tolist())
        puppet.apply(played[-1], 1 / 30, legs=legs)
    return np.array(played)


@pytest.mark.parametrize(
    "path",
    [
        "exercise/cmu_jumping_jacks.bvh",
        "mocap-files/bandai_bow.bvh",
        "gestures/ui-prmd/s02/deep_squat/e02.csv",
        "gestures/ui-prmd/s02/inline_lunge/e02.csv",
    ],
)
def test_limbs_point_as_a_real_persons_do(data, path):
    take = read_motion(data / path)
    body = puppeted(take)
    for limb in LIMBS:
        assert np.median(errors(take.positions, body, limb, lag=2)) < (
            20 if limb in ("thigh", "shin") else 10
        )
    rise = np.ptp(body[:, Joint.HEAD, 1]) / np.ptp(take.positions[:, Joint.HEAD, 1])
    assert 0.6 < rise < 1.4


@given(st.floats(-180, 180), st.floats(0.4, 1.5), st.floats(-5, 5))
def test_size_place_and_heading_do_not_matter(degrees, size, shift):
    joints = person(hips__down=0.25, hips__lean=30, **WAVING)
    here, there = (
        postures(Puppet(), to_skeleton(each, "a"), 0.2)[-1]
        for each in (joints, elsewhere(joints, degrees, size, (shift, 0.3, -shift)))
    )
    assert there == pytest.approx(here, abs=1e-3)


def test_somebody_who_walks_about_stays_on_the_spot(data):
    take = read_motion(data / "exercise/cmu_143_walk.bvh")
    body = puppeted(take)
    assert np.ptp(take.positions[:, Joint.TORSO], axis=0).max() > 2
    assert np.abs(body[:, Joint.TORSO, ::2]).max() < 0.5


def test_a_jump_leaves_the_floor_and_a_squat_does_not(data):
    def flight(path):
        return puppeted(read_motion(data / path))[:, ANKLES, 1].min(axis=1).max()

    assert flight("exercise/cmu_02_04_jump_balance.csv") > 0.25
    assert flight("gestures/ui-prmd/s02/deep_squat/e02.csv") < 0.12


def test_what_is_unseen_is_left_to_the_posture():
    joints = person(legs=False, **WAVING)
    joints[[Joint.RIGHT_ELBOW, Joint.RIGHT_HAND]] = np.nan
    posture = postures(Puppet(), to_skeleton(joints, "a"), 1)[-1]
    assert np.degrees(posture[ARMS[0]][[0, 3]]) == pytest.approx([100, 70], abs=3)
    for part in (ARMS[1], HIPS, *FEET):
        assert (posture[part] == STANDING[part]).all()


def test_without_the_legs_it_bows_from_the_waist():
    posture = postures(Puppet(), to_skeleton(person(hips__lean=35, hips__down=0.2), "a"), 1, legs=0)[-1]
    assert (posture[HIPS] == STANDING[HIPS]).all()
    assert np.degrees(posture[CHANNELS.index("chest.lean")]) == pytest.approx(35, abs=3)


def test_bone_rotations_turn_the_head_and_the_wrists():
    wanted = STANDING.copy()
    channels = [CHANNELS.index(name) for name in ("head.turn", "right_arm.wrist", "left_arm.palm")]
    wanted[channels] = 0.6, -0.4, 0.5
    skeleton = to_skeleton(Home((2, 1), 70).pose(solve(wanted.tolist(), Footwork())), "a")
    assert postures(Puppet(), skeleton, 1)[-1, channels] == pytest.approx(wanted[channels], abs=0.01)


@pytest.mark.parametrize(("is_told", "seconds"), [(True, 0.6), (False, 1.2)])
def test_it_fades_in_and_out(is_told, seconds):
    puppet = Puppet()
    assert not puppet.is_active
    coming = postures(puppet, to_skeleton(person(**WAVING), "a"), 1)
    assert puppet.is_active
    if is_told:
        puppet.lose()
    going = postures(puppet, None, seconds)
    assert not puppet.is_active
    assert (going[-1] == STANDING).all()
    assert np.abs(np.diff([STANDING, *coming, *going], axis=0)).max() < 0.2


def test_jitter_is_calmed_and_leaves_the_feet_planted():
    still = held(person(), 3)
    noisy = still.positions + np.random.default_rng(0).normal(0, 0.01, still.positions.shape)
    body = puppeted(Motion(still.times, noisy))[30:]
    assert np.abs(np.diff(body, axis=0)).mean() < np.abs(np.diff(noisy, axis=0)).mean() / 3
    assert np.ptp(body[:, ANKLES], axis=0).max() < 0.01


def test_five_skeletons_a_second_show_no_steps():
    puppet, heights = Puppet(), []
    for tick in range(180):
        if tick % 12 == 0:
            skeleton = to_skeleton(person(left_arm__out=10 + tick * 0.7), "a")
            skeleton.envelope.time = tick / 60
            puppet.see(skeleton)
        puppet.apply(posture := STANDING.tolist(), 1 / 60, legs=1)
        heights.append(posture[ARMS[0].start])
    speeds = np.diff(heights[120:])
    assert speeds.min() > 0.5 * speeds.max()


@given(st.lists(st.lists(st.floats(width=32) | st.floats(-1, 1), min_size=45, max_size=45), max_size=3))
def test_no_skeleton_spoils_the_posture(frames):
    puppet = Puppet()
    for positions in frames:
        assert np.isfinite(postures(puppet, Skeleton(positions=positions, confidences=[1] * 15), 0.1)).all()
    posture = postures(puppet, to_skeleton(person(**WAVING), "a"), 1)[-1]
    assert np.degrees(posture[ARMS[0].start]) == pytest.approx(100, abs=8)

"""The awkward cases, on real people where the data has them."""

import numpy as np
import pytest

from kinesync.body import Joint, Motion
from kinesync.formats import read_motion
from kinesync.scenarios import locate
from kinesync_modules.analysis.gestures.pack import BUILT_IN_PACK, Take, load_pack
from kinesync_modules.analysis.gestures.recogniser import likeliest, recognise
from kinesync_modules.analysis.gestures.teaching import teach
from scripts.gesture_pack.people import hurried, mirrored
from tests.support import performance

LEGS = [Joint.LEFT_KNEE, Joint.LEFT_FOOT, Joint.RIGHT_KNEE, Joint.RIGHT_FOOT]
TEACHERS, STRANGER = ("s01", "s02", "s04", "s05", "s09"), "s08"


@pytest.fixture(scope="module")
def real(data):
    def take(person, exercise, number=2):
        return read_motion(data / f"gestures/ui-prmd/{person}/{exercise}/e{number:02}.csv")

    return take


def lesson(real, exercises, change=lambda motion: motion, more=(), **options):
    takes = [Take(name, change(real(person, name)), person) for name in exercises for person in TEACHERS]
    return teach([*takes, *more], **options)


def answers(motion, pack, after=1.5):
    return {answer.gesture for answer in recognise(motion, pack) if answer.time >= after}


def seated(motion):
    positions = motion.positions.copy()
    positions[:, LEGS] = np.nan
    return Motion(motion.times, positions)


def held(pose, seconds, seed):
    noise = np.random.default_rng(seed).normal(0, 0.002, (round(30 * seconds), 15, 3))
    return Motion(np.arange(len(noise)) / 30, pose + noise)


@pytest.mark.parametrize("method", ["lda", "pca"])
def test_five_takes_teach_a_gesture_on_either_side(real, method):
    exercises = ("deep_squat", "side_lunge", "shoulder_abduction")
    pack = lesson(real, exercises, method=method).pack
    for name in exercises:
        take = real(STRANGER, name)
        assert likeliest(take, pack)[0] == likeliest(mirrored(take), pack)[0] == name


def test_left_and_right_variants_are_found_and_kept_apart(real):
    twins = [
        Take("the_other_arm", mirrored(real(person, "shoulder_abduction", 3)), person) for person in TEACHERS
    ]
    taught = lesson(real, ("shoulder_abduction", "deep_squat"), more=twins)
    assert taught.mirrored == {"deep_squat": True, "shoulder_abduction": False, "the_other_arm": False}
    take = real(STRANGER, "shoulder_abduction")
    assert likeliest(take, taught.pack)[0] == "shoulder_abduction"
    assert likeliest(mirrored(take), taught.pack)[0] == "the_other_arm"


def test_without_mirroring_the_other_side_is_unknown(real):
    pack = lesson(real, ("shoulder_abduction", "deep_squat"), mirror={"shoulder_abduction": False}).pack
    take = Motion.joined([real(STRANGER, "shoulder_abduction", number) for number in (2, 3, 4)])
    assert "shoulder_abduction" in answers(take, pack)
    assert answers(mirrored(take), pack) <= {"unknown", "idle"}


def test_repetitions_of_ten_seconds_are_taught_and_named(real):
    def slow(motion):
        return hurried(motion, motion.duration / 10)

    exercises = ("deep_squat", "shoulder_abduction")
    pack = lesson(real, exercises, slow).pack
    for name in exercises:
        during = [
            answer.gesture for answer in recognise(slow(real(STRANGER, name)), pack) if 3 < answer.time < 7
        ]
        assert during.count(name) > 0.8 * len(during)


def test_the_built_in_pack_names_a_real_squat_slowed_to_ten_seconds(real):
    take = real(STRANGER, "deep_squat")
    found = answers(hurried(take, take.duration / 10), load_pack(locate("built-in", BUILT_IN_PACK)))
    assert found - {"idle", "unknown"} == {"squat"}


def test_a_held_posture_is_named_for_as_long_as_it_is_held(real):
    def pose(person):
        return real(person, "deep_squat").positions[0]  # Standing, with both arms overhead.

    postures = [Take("arms_up", held(pose(person), 3, seed), person) for seed, person in enumerate(TEACHERS)]
    pack = lesson(real, ("shoulder_abduction",), more=postures).pack
    assert [name for name, profile in pack.profiles.items() if profile.held] == ["arms_up"]
    assert answers(held(pose(STRANGER), 10, 9), pack) == {"arms_up"}
    assert answers(held(real(STRANGER, "shoulder_abduction").positions[0], 10, 9), pack) == {"idle"}


@pytest.mark.parametrize("taught", [lambda motion: motion, seated], ids=["taught standing", "taught seated"])
def test_a_seated_person_is_recognised_by_their_arms(real, taught):
    exercises = ("shoulder_abduction", "shoulder_extension", "shoulder_rotation")
    pack = lesson(real, (*exercises, "deep_squat"), taught).pack
    for name in exercises:
        take = seated(Motion.joined([real(STRANGER, name, number) for number in (2, 3)]))
        assert likeliest(take, pack)[0] == name
        assert name in answers(take, pack)


def test_walking_is_unknown_with_no_examples_of_other(real, data):
    pack = lesson(real, ("deep_squat", "shoulder_abduction", "side_lunge")).pack
    assert answers(read_motion(data / "exercise/cmu_143_walk.bvh"), pack) == {"unknown"}


def test_a_near_miss_is_unknown_with_no_examples_of_other(real):
    pack = lesson(real, ("deep_squat", "shoulder_abduction")).pack
    near_miss = Motion.joined([real(STRANGER, "shoulder_scaption", number) for number in (2, 3, 4)])
    assert answers(near_miss, pack) <= {"unknown", "idle"}


def test_examples_of_other_teach_it_to_ignore_a_nearer_one(real):
    exercises = ("straight_leg_raise", "shoulder_abduction")
    knee_raises = Motion.joined([real(STRANGER, "hurdle_step", number) for number in (2, 3, 4)])
    others = [Take("other", real(person, "hurdle_step"), person) for person in TEACHERS]
    assert "straight_leg_raise" in answers(knee_raises, lesson(real, exercises).pack)
    assert answers(knee_raises, lesson(real, exercises, more=others).pack) <= {"unknown", "idle"}


def test_one_take_of_one_gesture_is_enough_for_a_pack():
    pack = teach([Take("dip", performance("squat", 2.6))]).pack
    assert answers(performance("squat"), pack, after=2) == {"dip"}
    assert answers(performance("idle"), pack) == {"idle"}


def test_the_built_in_pack_knows_real_movements_that_it_never_saw(data):
    pack = load_pack(locate("built-in", BUILT_IN_PACK))
    assert likeliest(read_motion(data / "exercise/cmu_jumping_jacks.bvh"), pack)[0] == "jumping_jack"
    assert likeliest(read_motion(data / "exercise/bandai-noncommercial/bow_normal.bvh"), pack)[0] == "bow"
    assert answers(read_motion(data / "exercise/cmu_143_walk.bvh"), pack, after=0) == {"idle", "unknown"}

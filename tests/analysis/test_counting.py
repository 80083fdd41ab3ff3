import csv
from functools import cache

import numpy as np
import pytest

from kinesync.body import Joint, Motion, to_skeleton
from kinesync.formats import write_motion
from kinesync.messages import GestureRecognition, Repetition, Side, SkeletonLost
from kinesync.scenarios import locate
from kinesync.testing import Harness
from kinesync_modules.analysis.features.extractor import extract_features
from kinesync_modules.analysis.gestures.pack import BUILT_IN_PACK, load_pack
from kinesync_modules.analysis.gestures.recogniser import recognise
from kinesync_modules.analysis.motion import MotionAnalysis
from kinesync_modules.analysis.repetitions.counter import RepetitionCounter, count_repetitions
from kinesync_modules.analysis.repetitions.smoothness import sparc
from tests.support import built_in_movements, kinesync, performance

EXERCISES = [name for name, movement in built_in_movements().items() if movement.kind == "exercise"]


@cache
def pack():
    return load_pack(locate("built-in", BUILT_IN_PACK))


def repeated(name, count, speed=1.0, amplitude=1.0):
    return performance(name, count * built_in_movements()[name].duration / speed, speed, amplitude).positions


def held(pose, seconds):
    return np.repeat(pose[None], round(30 * seconds), axis=0)


def blend(start, end, seconds=1.0):
    share = (1 - np.cos(np.linspace(0, np.pi, round(30 * seconds)))) / 2
    return start + share[:, None, None] * (end - start)


def take(*parts):
    positions = np.concatenate(parts)
    return Motion(np.arange(len(positions)) / 30, positions)


def counted(*parts):
    return list(count_repetitions(take(*parts), pack()))


def tally(*parts):
    return [(each.gesture, each.number) for each in counted(*parts)]


def series(name, count):
    return [(name, number + 1) for number in range(count)]


def show(harness, positions):
    for pose in positions:
        harness.send("body", to_skeleton(pose, "a"))
        harness.advance(1 / 30)


def test_sparc_gives_its_authors_value():
    assert sparc(np.exp(-5 * np.arange(-1, 1, 0.01) ** 2), 100) == pytest.approx(-1.41403, abs=1e-5)


@pytest.mark.parametrize(("speed", "amplitude"), [(1, 1), (0.7, 0.7)])
@pytest.mark.parametrize("name", EXERCISES)
def test_each_exercise_is_counted_from_first_to_last_with_its_manner(name, speed, amplitude):
    movement = built_in_movements()[name]
    repetitions = counted(repeated(name, 4, speed, amplitude))
    assert [(each.gesture, each.number) for each in repetitions] == series(name, 4)
    assert repetitions[2].excursion.size == pytest.approx(amplitude, rel=0.2)
    lasted = repetitions[2].excursion.end - repetitions[2].excursion.start
    assert lasted == pytest.approx(movement.duration / speed, rel=0.2)


def test_a_signal_counts_like_an_exercise():
    assert tally(*[performance("bow", 4).positions] * 3) == series("bow", 3)


def test_distance_is_that_of_the_joint_that_goes_furthest():
    kick = repeated("leg_raise", 1)
    (repetition,) = counted(kick)
    foot = kick[:, Joint.LEFT_FOOT]
    assert repetition.measures.joint == "left_foot"
    assert repetition.measures.distance == pytest.approx(
        np.linalg.norm(foot - foot[0], axis=1).max(), rel=0.05
    )


def test_a_halting_repetition_counts_once_and_is_less_smooth():
    raises = repeated("arm_raise", 2)
    stops = np.repeat(np.arange(72, 144), [10 if frame in (14, 20, 52, 57) else 1 for frame in range(72)])
    smooth, halting = counted(raises[:72], raises[stops])
    assert halting.measures.smoothness < smooth.measures.smoothness - 0.5


def test_slow_repetitions_count_once():
    repetitions = counted(repeated("lunge", 3, speed=0.3))
    assert [each.number for each in repetitions] == [1, 2, 3]
    assert repetitions[1].excursion.end - repetitions[1].excursion.start > 8


def test_a_long_hold_counts_once_and_a_long_pause_keeps_the_count():
    squats = repeated("squat", 2)
    bottom = squats[:, Joint.HEAD, 1].argmin()
    holding = squats[:bottom], held(squats[bottom], 40), squats[bottom:]
    assert tally(*holding, held(squats[-1], 130), squats) == series("squat", 4)


@pytest.mark.parametrize(
    ("first", "second"), [("squat", "arm_raise"), ("knee_raise", "leg_raise"), ("arm_raise", "jumping_jack")]
)
def test_a_change_of_exercise_starts_anew(first, second):
    one, two = repeated(first, 3), repeated(second, 4)
    there, back = blend(one[-1], two[0], 0.5), blend(two[-1], one[0], 0.5)
    assert tally(one, there, two, back, one) == series(first, 3) + series(second, 4) + series(first, 3)


@pytest.mark.parametrize(
    ("misnamed", "name"), [(slice(0, 100), "unknown"), (slice(160, 260), "lunge"), (slice(160, 400), "idle")]
)
def test_a_spell_under_another_name_loses_nothing(misnamed, name):
    motion, counter, repetitions = take(repeated("squat", 5)), RepetitionCounter(pack().cycles), []
    recognitions = list(recognise(motion, pack()))
    recognitions[misnamed] = [each._replace(gesture=name) for each in recognitions[misnamed]]
    for pose, features, recognition in zip(
        motion.positions, extract_features(motion)[1], recognitions, strict=True
    ):
        counter.see(recognition.time, pose)
        repetitions += counter.push(features, recognition)
    assert [(each.gesture, each.number) for each in repetitions + counter.interrupt()] == series("squat", 5)


def test_getting_into_position_counts_nothing():
    squat = repeated("squat", 0.5)
    assert tally(held(squat[0], 1), squat, held(squat[-1], 5)) == []
    assert tally(held(squat[-1], 2), squat[::-1], held(squat[0], 5)) == []


def test_walking_counts_nothing_however_high_the_knees():
    marching = repeated("knee_raise", 4)
    assert tally(marching + np.arange(len(marching))[:, None, None] / 30 * np.array([0, 0, 0.9])) == []


def test_joints_that_come_and_go_count_nothing():
    squats = repeated("squat", 2)
    standing = held(squats[-1], 8)
    standing[np.arange(len(standing)) % 60 > 30, Joint.LEFT_HIP :] = np.nan
    assert tally(squats, standing) == series("squat", 2)


def test_repetitions_are_published_as_they_end_and_the_count_stands():
    harness, lunges = Harness(MotionAnalysis, {"features": []}), repeated("lunge", 3)
    show(harness, take(lunges, held(lunges[-1], 4)).positions)
    repetitions = harness.published(Repetition)
    assert [each.side for each in repetitions] == [Side.SIDE_LEFT, Side.SIDE_RIGHT, Side.SIDE_LEFT]
    assert [each.envelope.time for each in repetitions] == pytest.approx([2.8, 5.6, 8.4], abs=0.3)
    assert all(each.envelope.sent - each.envelope.time < 0.7 for each in repetitions)
    last = harness.published(GestureRecognition)[-1]
    assert (last.gesture, last.count, last.counted) == ("idle", 3, "lunge")


@pytest.mark.parametrize(("absence", "counts"), [(1, [1, 2, 3]), (20, [1, 1, 2])])
def test_a_repetition_cut_by_lost_tracking_does_not_count(absence, counts):
    harness, squats = Harness(MotionAnalysis, {"features": []}), repeated("squat", 4)
    show(harness, squats[:115])
    harness.send("body", SkeletonLost(body="a"))
    harness.advance(absence)
    show(harness, squats[125:])
    harness.send("body", SkeletonLost(body="a"))
    assert [each.count for each in harness.published(Repetition)] == counts


def test_the_export_has_every_repetition_of_a_file(tmp_path):
    write_motion(take(repeated("squat", 2.95)), tmp_path / "squats.csv")
    kinesync("simulate", "fitness", "--partner", "squats.csv", "--record", "run.mcap", cwd=tmp_path)
    kinesync("export", "run.mcap", "-o", "tables", cwd=tmp_path)
    with (tmp_path / "tables/partner_analysis.Repetition.csv").open(encoding="utf-8") as table:
        assert [(row["gesture"], int(row["count"])) for row in csv.DictReader(table)] == series("squat", 3)

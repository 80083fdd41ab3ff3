import csv
import re
import shutil
import zipfile

import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.body import Motion
from kinesync.formats import read_motion, write_motion
from kinesync.scenarios import locate
from kinesync_modules.analysis.gestures.pack import BUILT_IN_PACK, load_pack
from kinesync_modules.analysis.gestures.recogniser import recognise
from tests.in_process import kinesync_here
from tests.support import built_in_movements, kinesync, performance


def table(*arguments, **options):
    return list(csv.DictReader(kinesync_here("recognize", *arguments, **options).stdout.splitlines()))


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """Five takes each of two gestures, one of them with a name that a spreadsheet would run."""
    folder = tmp_path_factory.mktemp("taught")
    for label, name in (("dip", "squat"), ("=wings", "arm_raise")):
        for number, (speed, size) in enumerate([(1, 1), (0.8, 0.9), (1.2, 1.1), (0.9, 1.15), (1.1, 0.8)]):
            take = performance(name, built_in_movements()[name].duration / speed, speed, size)
            write_motion(take, folder / "takes" / label / f"{number}.csv")
    kinesync("teach", "takes", "-o", "my.pack", cwd=folder)
    return folder


def test_a_stream_gets_idle_each_gesture_and_unknown(taught):
    parts = [performance(name, 6) for name in ("idle", "squat", "idle", "arm_raise", "idle", "knee_raise")]
    write_motion(Motion.joined(parts), taught / "stream.csv")
    events = table("stream.csv", "--gestures", "my.pack", "--events", cwd=taught)
    assert list(events[0]) == ["file", "time", "gesture"]
    at = [[e["gesture"] for e in events if float(e["time"]) < 6 * part + 5][-1] for part in range(6)]
    assert at == ["idle", "dip", "idle", "'=wings", "idle", "unknown"]


def test_an_answer_never_depends_on_the_future(taught):
    pack, squats = load_pack(taught / "my.pack"), performance("squat", 4)
    one, other = (
        list(recognise(Motion.joined([squats, performance(end, 4)]), pack))[:115] for end in ("idle", "punch")
    )
    np.testing.assert_allclose([a.distances for a in one], [a.distances for a in other], rtol=1e-2)


def test_a_pack_keeps_its_takes_and_is_not_overwritten(taught):
    assert [take.label for take in load_pack(taught / "my.pack").takes] == ["=wings"] * 5 + ["dip"] * 5
    assert "--force" in kinesync_here("teach", "takes", "-o", "my.pack", cwd=taught, status=2).stderr


def test_a_pack_is_extended_from_one_long_take_without_its_old_files(taught, tmp_path):
    shutil.copy(taught / "my.pack", tmp_path)
    write_motion(
        Motion.joined([performance("idle", 3), performance("side_bend", 5 * 2.8)]), tmp_path / "lean/all.csv"
    )
    for _ in range(2):  # Adding it again changes nothing.
        report = kinesync_here(
            "teach", "lean", "-o", "my.pack", "--add", "--no-mirror", "dip", cwd=tmp_path
        ).stdout
        assert "=wings: 5 repetitions\ndip: 5 repetitions, one side only\nlean: 5 repetitions\n" in report
    assert "Validated by repetition: 15 of 15" in report
    assert "look alike" not in report
    kinesync("teach", "my.pack", "-o", "refitted.pack", cwd=tmp_path)
    assert (tmp_path / "refitted.pack").read_bytes() == (tmp_path / "my.pack").read_bytes()


def test_look_alikes_are_warned_of_and_people_are_held_out(tmp_path):
    for person, speed in (("ann", 0.9), ("bo", 1.0), ("cy", 1.1)):
        for label, name, size in (("dip", "squat", speed), ("sit", "squat", 2 - speed), ("jab", "punch", 1)):
            take = performance(name, built_in_movements()[name].duration / speed, speed, size)
            write_motion(take, tmp_path / person / label / "1.csv")
    report = kinesync_here("teach", ".", "-o", "my.pack", cwd=tmp_path).stdout
    assert "Validated by person" in report
    assert re.findall(r"'(\w+)' and '(\w+)' look alike", report) == [("dip", "sit")]
    assert re.search(r"2 jab +\. +3 +\.", report)


def test_slips_among_the_takes_are_named_and_a_gesture_can_be_removed(taught, tmp_path):
    write_motion(performance("squat", 2.6, 1, 0.95), tmp_path / "takes/DIP/good.csv")
    write_motion(performance("idle", 3), tmp_path / "takes/DIP/forgot.csv")
    (tmp_path / "takes/lunge").mkdir()
    done = kinesync_here(
        "teach", taught / "my.pack", "takes", "-o", "new.pack", "--remove==wings", cwd=tmp_path
    )
    assert done.stdout.startswith("dip: 6 repetitions\n\n")
    assert "forgot.csv, in which nobody moves" in done.stderr
    assert "lunge, which holds no take" in done.stderr

    nobody = performance("idle", 3)
    write_motion(Motion(nobody.times, nobody.positions * np.nan), tmp_path / "takes/DIP/nobody.csv")
    assert (
        "nobody.csv: nobody is in"
        in kinesync_here("teach", "takes", "-o", "x", cwd=tmp_path, status=2).stderr
    )
    assert table(tmp_path / "takes/DIP/nobody.csv")[0]["gesture"] == "unknown"


def test_a_strangers_right_arm_is_counted_as_such_and_an_untaught_exercise_is_not(data, tmp_path):
    def joined(person, exercise):
        paths = sorted(data.glob(f"gestures/ui-prmd/{person}/{exercise}/*.csv"))[1:6]
        return Motion.joined([read_motion(path) for path in paths])

    for exercise in ("shoulder_rotation", "side_lunge"):
        write_motion(joined("s01", exercise), tmp_path / "takes" / exercise / "all.csv")
    assert "all.csv holds 5" in kinesync_here("teach", "takes", "-o", "my.pack", cwd=tmp_path).stderr
    shown = [joined("s04", name) for name in ("shoulder_rotation", "side_lunge", "sit_to_stand")]
    write_motion(Motion.joined(shown), tmp_path / "patient.csv")
    rows = table("patient.csv", "--gestures", "my.pack", "--repetitions", cwd=tmp_path)
    assert [row["gesture"] for row in rows] == ["shoulder_rotation"] * 5 + ["side_lunge"] * 5
    assert {(row["side"], row["joint"]) for row in rows[:5]} == {("right", "right_hand")}


def test_the_built_in_pack_holds_no_takes():
    pack = load_pack(locate("built-in", BUILT_IN_PACK))
    assert (len(pack.gestures), pack.takes) == (14, ())


def test_real_exercises_of_a_person_who_taught_nothing_are_named(data, tmp_path):
    people = data / "gestures/ui-prmd"
    for take in people.glob("s0[145]/*/e0[23].csv"):
        (tmp_path / take.relative_to(people).parent).mkdir(parents=True, exist_ok=True)
        shutil.copy(take, tmp_path / take.relative_to(people))
    kinesync_here("teach", tmp_path, "-o", tmp_path / "rehab.pack")
    rows = table(*sorted(people.glob("s08/*/e0[1-3].csv")), "--gestures", tmp_path / "rehab.pack")
    assert list(rows[0]) == ["file", "gesture", "confidence"]
    assert np.mean([row["gesture"] in row["file"] for row in rows]) >= 0.9


@pytest.mark.parametrize(
    ("member", "content", "complaint"),
    [
        ("pack.json", b'{"format": 99}', "Upgrade"),
        ("pack.json", b"[]", "damaged"),
        ("whole_body/centre.npy", b"\x93NUMPY", "damaged"),
        ("upper_body/reach.npy", None, "damaged"),
    ],
)
def test_a_damaged_pack_is_refused(taught, tmp_path, member, content, complaint):
    with zipfile.ZipFile(taught / "my.pack") as good, zipfile.ZipFile(tmp_path / "bad.pack", "w") as bad:
        for name in good.namelist():
            if name != member or content:
                bad.writestr(name, content if name == member else good.read(name))
    with pytest.raises(KinesyncError, match=complaint):
        load_pack(tmp_path / "bad.pack")


@pytest.mark.parametrize(
    ("label", "complaint"),
    [("idle", "Rename the folder to 'other'"), ("other", "no gesture to learn"), (None, "no motion file")],
)
def test_teaching_from_the_wrong_folders_says_why(tmp_path, label, complaint):
    if label:
        write_motion(performance("squat", 2), tmp_path / label / "1.csv")
    assert complaint in kinesync_here("teach", ".", "-o", "my.pack", cwd=tmp_path, status=2).stderr

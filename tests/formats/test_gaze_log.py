import csv
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings

from kinesync import KinesyncError
from kinesync.formats import read_motion
from kinesync.formats.gaze_log import read_gaze_log
from kinesync.formats.tables import export_tables
from kinesync.messages import Gaze
from tests.in_process import kinesync_here
from tests.support import SHARED, damaged

LOG = (
    "raw_timestamp,relative_to_video_first_frame_timestamp,stability,status,focus_distance,"
    "gaze_forward_x,gaze_forward_y,gaze_forward_z,left_status,left_pupil_size,left_pupil_diameter_in_mm,"
    "left_iris_diameter_in_mm,left_eye_openness\n"
    "1000000000007140001,5000000,0.5,2,1.5,0.6,0,0.8,3,0.25,3.5,12.0,0.9\n"
    "1000000000017141001,15001000,0,0,0,-nan(ind),-nan(ind),-nan(ind),0,0.25,-nan(ind),0,0\n"
    "1000000000027142001,25002000,1,2,2,0,0.6,0.8,2,0.5,4,12.0,1\n"
)
CONVERTED = (
    "time,gaze_x,gaze_y,gaze_z,valid,stability,focus_distance,left_pupil_diameter,left_pupil_size,left_eye_open\n"
    "0.000000,-0.6,0,0.8,1,0.5,1.5,3.5,0.25,0.9\n"
    "0.010001,,,,0,,,,,0\n"
    "0.020002,0,0.6,0.8,1,1,2,4,0.5,1\n"
)
ROWS = LOG.splitlines(keepends=True)
ROUNDED = ROWS[0] + "".join("1E+18" + row[19:] for row in ROWS[1:])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("log.csv").write_text(LOG)


@pytest.mark.parametrize("name", ["varjo_base_2021.csv", "unity_logger_2021.csv"])
def test_real_logs_convert_to_what_is_expected(name):
    if not (logs := SHARED / "devices/captures/varjo").is_dir():
        pytest.skip("needs the gaze logs in ../shared/devices/captures")
    wanted = json.loads((logs / "expected.json").read_text())[name]
    kinesync_here("convert", logs / name, "gaze.csv")
    table = np.genfromtxt("gaze.csv", delimiter=",", names=True)
    valid = table[table["valid"] == 1]
    forward = np.column_stack([-valid["gaze_x"], valid["gaze_y"], valid["gaze_z"]])
    one_eye = np.isnan(valid["left_pupil_size"]) != np.isnan(valid["right_pupil_size"])
    assert (len(table), len(valid), one_eye.sum()) == (
        wanted["rows"],
        wanted["valid_rows"],
        wanted["one_eye_rows"],
    )
    assert table["time"][0] == 0
    assert np.median(np.diff(table["time"])) == pytest.approx(wanted["median_step_ns"] / 1e9, abs=2e-6)
    assert np.diff(table["time"]).max() == pytest.approx(wanted["largest_step_ns"] / 1e9, abs=2e-6)
    assert forward[0] == pytest.approx(wanted["first_valid_gaze_forward"], abs=1e-5)
    assert forward.mean(axis=0) == pytest.approx(wanted["mean_valid_gaze_forward"], abs=1e-5)
    np.testing.assert_allclose(np.linalg.norm(forward, axis=1), 1, atol=1e-5)


SAVED = {
    "clean": LOG.encode(),
    "a byte-order mark and CRLF": LOG.replace("\n", "\r\n").encode("utf-8-sig"),
    "tabs in UTF-16": LOG.replace(",", "\t").encode("utf-16"),
    "decimal commas": LOG.replace(",", ";").replace(".", ",").encode(),
    "a title, capitals and blank rows": (
        "Gaze forward, day 1\n\n" + LOG.upper().replace("\n", "\n\n")
    ).encode(),
    "a rounded clock beside a whole one": ROUNDED.encode(),
    "grouped digits": LOG.replace("1000000000017141001", '"1,000,000,000,017,141,001"').encode(),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_log_as_people_save_it_converts_like_a_clean_one(content):
    Path("log.csv").write_bytes(content)
    assert not kinesync_here("convert", "log.csv", "gaze.csv").stderr
    assert Path("gaze.csv").read_text() == CONVERTED


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (LOG.replace("3.5,12.0", "1.75,6.0").replace("4,12.0", "2,6.0"), "diameters are radii"),
        (LOG + ROWS[-1], "repeat the time"),
    ],
)
def test_radii_and_repeated_rows_are_mended_with_a_warning(content, warning):
    Path("log.csv").write_text(content)
    assert warning in kinesync_here("convert", "log.csv", "gaze.csv").stderr
    assert Path("gaze.csv").read_text() == CONVERTED


REFUSED = {
    "no samples": (ROWS[0], 1),
    "no column 'gaze_forward_y'": (LOG.replace("gaze_forward_y", "y"), 1),
    "two columns 'status'": (LOG.replace("stability", "Status"), 1),
    "goes backwards": (LOG + ROWS[1], 5),
    "lost its last digits": (ROUNDED.replace("relative_to", "other"), 2),
    "not nanoseconds": (LOG.replace("1000000000017141001", "noon"), 3),
    "not a number": (LOG.replace("1.5", "far"), 2),
    "decimal mark": (LOG.replace("2,0,0.6", "2,0,600"), 4),
    "Complete or delete the row": (LOG[:-12], 4),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_faulty_log_is_refused_with_its_line(words):
    content, line = REFUSED[words]
    Path("log.csv").write_text(content)
    with pytest.raises(KinesyncError, match=words) as caught:
        read_gaze_log("log.csv")
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["out.bvh"], "no body for BVH"),
        (["out.csv", "--up", "z"], "'up' does not apply to a gaze log"),
        (["log.csv", "out.csv"], "the log alone"),
        (["log.csv"], "also an input"),
    ],
)
def test_what_a_log_cannot_become_is_refused(arguments, words):
    assert words in kinesync_here("convert", "log.csv", *arguments, status=2).stderr
    assert [path.name for path in Path().iterdir()] == ["log.csv"]


def test_neither_a_log_nor_a_gaze_csv_is_taken_for_a_motion():
    Path("gaze.csv").write_text(CONVERTED)
    with pytest.raises(KinesyncError, match="a gaze log, which holds no body"):
        read_motion("log.csv")
    with pytest.raises(KinesyncError, match="no column names a joint"):
        read_motion("gaze.csv")


def test_an_export_of_gaze_has_the_same_column_names():
    class Recorded(list):
        start = 0.0

    (path,) = export_tables(Recorded([Gaze(valid=True, gaze={"x": -0.6, "z": 0.8})]), Path("tables"))
    (exported,) = csv.DictReader(path.read_text().splitlines())
    assert {"time", "gaze_x", "gaze_y", "gaze_z", "valid", *read_gaze_log("log.csv").measures} <= set(
        exported
    )
    assert exported["gaze_x"] == "-0.6"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(damaged(LOG.encode()))
def test_a_damaged_log_is_read_soundly_or_refused(content):
    Path("log.csv").write_bytes(content)
    try:
        track = read_gaze_log("log.csv")
    except KinesyncError as error:
        assert error.line
    else:
        assert (np.diff(track.times) > 0).all()
        np.testing.assert_allclose(np.linalg.norm(track.directions[track.valid], axis=1), 1)

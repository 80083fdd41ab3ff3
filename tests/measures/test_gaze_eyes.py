"""Stability and pupils: on made eyes, and on real logs against sums over their rows."""

import math

import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.measures.gaze.log import measure_gaze_log
from kinesync.measures.observer import measure_recording
from kinesync.messages import Gaze
from tests.in_process import kinesync_here
from tests.measures.gazing import log_rows, measured, placed, record, stream, through_varjo, xyz
from tests.trackers.conftest import captures  # noqa: F401
from tests.trackers.test_varjo import compiled, varjo  # noqa: F401

pytest.importorskip("pandas", reason="needs the 'results' extra")

HEADER = "raw_timestamp,status,gaze_forward_x,gaze_forward_y,gaze_forward_z\n"


def eyes(yaw=lambda _: 0, fields=lambda _: {}, rate=100, body="partner"):
    def make(moment):
        gaze = xyz(placed((0, 0, 1), facing=yaw(moment)))
        return Gaze(body=body, basis=Gaze.BASIS_EYES, valid=True, gaze=gaze, **fields(moment))

    return stream(make, 4, rate, "eyes")


@pytest.mark.parametrize("rate", [30, 200])
@pytest.mark.parametrize(("speed", "steadiness"), [(0, 1), (10, 0.75), (30, 0.25), (50, 0)])
def test_steadiness_falls_evenly_with_the_speed_of_a_pursuit(rate, speed, steadiness):
    outcomes = measured(eyes(lambda t: speed * (t - 2), rate=rate)).outcomes
    assert outcomes["gaze_steadiness"] == pytest.approx(steadiness, abs=0.01)
    assert not {"gaze_stability", "pupil_diameter", "pupil_size"} & set(outcomes)


def test_the_trackers_own_scales_are_kept_apart():
    given = {"stability": 0.25, "left_pupil_diameter": 3, "right_pupil_diameter": 4, "left_pupil_size": 0.5}
    outcomes = measured(eyes(fields=lambda _: given)).outcomes
    names = ("gaze_stability", "gaze_steadiness", "pupil_diameter", "pupil_size")
    assert [outcomes[name] for name in names] == [0.25, 1, 3.5, 0.5]


def test_losing_the_larger_pupil_does_not_look_like_a_narrowing():
    found = measured(
        eyes(fields=lambda t: {"left_pupil_diameter": 3, "right_pupil_diameter": 4 if t < 2 else None})
    )
    assert set(found.tables["eyes"].pupil_diameter) == {3.5}


def test_a_tracker_without_a_headset_is_taken_for_the_partners():
    found = measured(eyes(lambda _: 10.2, body="eyes"), partner=None, agent=None)
    assert found.tables["gaze_directions"].to_numpy().tolist() == [[10.5, 0.5, 4]]
    assert "'eyes' are taken to be the partner's" in found.remarks[0]


@pytest.fixture(params=["varjo_base_2021.csv", "unity_logger_2021.csv"])
def log(request):
    return request.getfixturevalue("captures") / "varjo" / request.param


def valid_columns(rows, *names):
    return np.array([[float(row[name]) for row in rows if row["status"] == "2"] for name in names])


def test_a_real_log_gives_what_its_rows_add_up_to(log):
    found, rows = measure_gaze_log(log), log_rows(log)
    stability, right, up = valid_columns(rows, "stability", "gaze_forward_x", "gaze_forward_y")
    seconds = (int(rows[-1]["raw_timestamp"]) - int(rows[0]["raw_timestamp"])) / 1e9
    pupils = [
        float(row[f"{eye}_pupil_size"])
        for row in rows
        for eye in ("left", "right")
        if row[f"{eye}_status"] == "2"
    ]
    assert found.end == pytest.approx(seconds)
    assert found.outcomes["eyes_tracked"] == pytest.approx(0.01 * len(stability) / seconds, abs=0.005)
    assert found.outcomes["gaze_stability"] == pytest.approx(stability.mean(), abs=0.005)
    assert found.outcomes["pupil_size"] == pytest.approx(np.mean(pupils), rel=0.002)
    assert "pupil_diameter" not in found.outcomes
    heat = found.tables["gaze_directions"]
    left, lift = np.radians([heat.left, heat.up])
    middle = np.average([-np.sin(left) * np.cos(lift), np.sin(lift)], axis=1, weights=heat.seconds)
    assert middle == pytest.approx([right.mean(), up.mean()], abs=0.002)


def test_a_real_log_is_reported(log, tmp_path):
    kinesync_here("report", log, "-o", tmp_path / "log.html")
    page = (tmp_path / "log.html").read_text()
    assert "Pupil size" in page
    assert "Pupil diameter" not in page


def test_real_eyes_through_the_tracker_meet_the_head_as_often_as_their_angles_say(log, request, tmp_path):
    rows = log_rows(log)
    recording = record(
        tmp_path / "run.mcap", through_varjo(request.getfixturevalue("varjo"), rows, distance=1)
    )
    outcomes = measure_recording(recording).outcomes
    (ahead,) = valid_columns(rows, "gaze_forward_z")
    within = np.mean(ahead > math.cos(math.asin(0.15 / 1)))
    assert 0.05 < within < 0.95
    assert outcomes["mutual_gaze"] == pytest.approx(within, abs=0.01)
    assert outcomes["agent_only_gaze"] == pytest.approx(1 - within, abs=0.01)
    assert outcomes["gaze_on_trunk"] > 0
    from_log = measure_gaze_log(log).outcomes
    assert {name: outcomes[name] for name in from_log} == pytest.approx(from_log, abs=0.01)


@pytest.mark.parametrize(("last", "words"), [(1000, "too short"), (10**18, "Split it")])
def test_a_log_whose_time_stamps_leave_nothing_or_years_is_refused(tmp_path, last, words):
    (tmp_path / "log.csv").write_text(f"{HEADER}1,2,0,0,1\n{last + 1},2,0,0,1\n")
    with pytest.raises(KinesyncError, match=words):
        measure_gaze_log(tmp_path / "log.csv")


def test_a_log_without_a_valid_sample_says_that_the_eyes_were_never_seen(tmp_path):
    (tmp_path / "log.csv").write_text(HEADER + "".join(f"{at * 10**7 + 1},0,0,0,0\n" for at in range(99)))
    assert measure_gaze_log(tmp_path / "log.csv").outcomes == {"eyes_tracked": 0}
    kinesync_here("report", tmp_path / "log.csv", "-o", tmp_path / "log.html")
    assert "Eyes seen" in (tmp_path / "log.html").read_text()

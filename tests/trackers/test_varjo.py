import csv
import ctypes
import shutil
import subprocess
import sys
import time
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.messages import Gaze, Headset, Placed, Position, Rotation
from kinesync_modules.capture.trackers.varjo.heads import HeadTrail
from kinesync_modules.capture.trackers.varjo.module import VarjoCapture
from tests.trackers.support import Live

QUEUED = [
    *("status", "gaze_forward_x", "gaze_forward_y", "gaze_forward_z", "stability", "focus_distance"),
    *("left_status", "right_status", "left_pupil_size", "right_pupil_size"),
]


class Library:
    """A test's own copy of varjo_library.c. A module in this process shares its variables."""

    def __init__(self, path):
        self.path, self._library = path, ctypes.CDLL(str(path))

    def __getitem__(self, name):
        return ctypes.c_int.in_dll(self._library, name).value

    def set(self, **values):
        for name, value in values.items():
            ctypes.c_int.in_dll(self._library, name).value = value

    def serve(self, rows, age=0.02):
        for row in rows:
            values = (ctypes.c_double * len(QUEUED))(*(float(row[name]) for name in QUEUED))
            self._library.add_sample(ctypes.c_int64(int(row["raw_timestamp"])), values)
        self._library.release_samples(ctypes.c_int64(int(rows[-1]["raw_timestamp"]) + round(age * 1e9)))

    @property
    def parameters(self):
        return (ctypes.c_char * 200).in_dll(self._library, "parameters").value.decode()

    def live(self, **settings):
        return Live(VarjoCapture, {"library": self.path, **settings}, name="eyes")


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")

    @cache
    def build(sdk, *flags):
        path, source = (
            tmp_path_factory.mktemp("varjo") / "lib.so",
            Path(__file__).with_name("varjo_library.c"),
        )
        subprocess.run(["cc", "-shared", "-fPIC", f"-DSDK={sdk}", *flags, source, "-o", path], check=True)
        return path

    return build


@pytest.fixture
def varjo(compiled, tmp_path, request):
    return Library(shutil.copy(compiled(getattr(request, "param", 37)), tmp_path))


@pytest.fixture(scope="module")
def logs(captures):
    return {
        path.stem.partition("_")[0]: list(csv.DictReader(path.read_text().splitlines()))
        for path in captures.glob("varjo/*.csv")
    }


def gazes(live, count):
    live.until(lambda: len(live.published(Gaze)) >= count)
    return live.published(Gaze)


def xyz(vector):
    return [vector.x, vector.y, vector.z]


@pytest.mark.parametrize("log", ["varjo", "unity"])
def test_every_sample_of_a_real_log_is_published_right_handed_at_its_own_time(varjo, logs, log):
    varjo.serve(rows := logs[log])
    with varjo.live() as live:
        published = gazes(live, len(rows))
    assert varjo["sessions"] == 0
    for gaze, row in zip(published, rows, strict=True):
        assert gaze.valid == gaze.HasField("gaze") == (row["status"] == "2")
        assert gaze.HasField("left_pupil_size") == (row["left_status"] == "2")
        assert (gaze.body, gaze.basis, gaze.HasField("direction")) == ("eyes", Gaze.BASIS_EYES, False)
    valid = [(gaze, row) for gaze, row in zip(published, rows, strict=True) if gaze.valid]
    np.testing.assert_allclose(
        [[-gaze.gaze.x, gaze.gaze.y, gaze.gaze.z, gaze.stability, gaze.focus_distance] for gaze, _ in valid],
        [[float(row[name]) for name in QUEUED[1:6]] for _, row in valid],
        atol=1e-4,
    )
    steps = np.diff([int(row["raw_timestamp"]) for row in rows]) / 1e9
    errors = np.abs(np.diff([gaze.envelope.time for gaze in published]) - steps)
    assert np.quantile(errors, 0.9) < 1e-6  # The clocks' offset may be corrected between two batches.


@pytest.mark.parametrize(
    ("varjo", "count", "extras"),
    [(37, 3, [3, 3.5, 0.75, 0.5]), (35, 3, [3, 3.5]), (30, 3, []), (10, 1, [])],
    indirect=["varjo"],
)
def test_each_version_of_the_library_gives_what_it_has(varjo, logs, count, extras):
    varjo.serve(logs["varjo"][:3])
    with varjo.live() as live:
        gazes(live, count)
        varjo.serve(logs["varjo"][3:4])
        published = gazes(live, count + 1)
    fields = ("left_pupil_diameter", "right_pupil_diameter", "left_eye_open", "right_eye_open")
    for gaze, row in zip(published, logs["varjo"][3 - count : 4], strict=True):
        assert gaze.right_pupil_size == pytest.approx(float(row["right_pupil_size"]))
        assert [getattr(gaze, field) for field in fields if gaze.HasField(field)] == extras


def turned(radians, x=0.0, sign=1):
    rotation = Rotation(y=sign * np.sin(radians / 2), w=sign * np.cos(radians / 2))
    return Placed(position=Position(x=x, y=1.6), rotation=rotation)


def test_each_sample_takes_the_head_pose_of_its_own_moment(varjo, logs):
    began, rows = time.time() - 1, logs["varjo"][:20]
    with varjo.live() as live:
        for seconds in np.arange(0, 40, 0.1):  # A head that turns to its left, and steps that way.
            headset = Headset(body="partner", head=turned(seconds, x=seconds))
            headset.envelope.time = began + seconds
            live.send("headset", headset)
        live.send("headset", Headset(body="partner", head=Placed()))
        varjo.serve(rows, age=0.3)
        published = gazes(live, len(rows))
    assert live.module.losses.malformed == 1
    for gaze, row in zip(published, rows, strict=True):
        assert gaze.envelope.sent - gaze.envelope.time >= 0.3
        yaw = gaze.envelope.time - began
        right, up, ahead = (float(row[name]) for name in QUEUED[1:4])
        expected = [ahead * np.sin(yaw) - right * np.cos(yaw), up, ahead * np.cos(yaw) + right * np.sin(yaw)]
        assert xyz(gaze.direction) == pytest.approx(expected, abs=1e-3)
        assert xyz(gaze.origin) == pytest.approx([yaw, 1.6, 0], abs=1e-3)
        assert gaze.body == "partner"


def test_gaze_goes_on_without_a_ray_when_the_head_is_lost(varjo, logs):
    with varjo.live(body="visitor") as live:
        headset = Headset(body="partner", head=turned(0))
        headset.envelope.time = time.time() - 1
        live.send("headset", headset)
        varjo.serve(logs["varjo"][:1])
        (gaze,) = gazes(live, 1)
    assert (gaze.valid, gaze.HasField("direction"), gaze.body) == (True, False, "visitor")


def test_a_head_is_interpolated_the_short_way_and_never_across_a_gap():
    trail = HeadTrail()
    for moment, placed in {0.0: turned(0), 0.1: turned(0.2, sign=-1), 2.0: turned(1)}.items():
        trail.add(moment, placed)
    assert trail.at(0.05).rotation == pytest.approx([0, np.sin(0.05), 0, np.cos(0.05)], abs=1e-6)
    assert [trail.at(moment) is None for moment in (-1, 0.11, 1, 2.01, 3)] == [True, False, True, False, True]


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"available": 0}, "Varjo Base is not running"),
        ({"allowed": 0}, "allowed: no, worn: yes, calibrated: yes. Allow"),
        ({"worn": 0}, "allowed: yes, worn: no, calibrated: yes. Put the headset on."),
        ({"calibrated": 0}, "allowed: yes, worn: yes, calibrated: no. Calibrate"),
        ({}, "allowed: yes, worn: yes, calibrated: yes. Yet no sample is valid."),
        ({"failure": 12}, "no headset"),
        ({"failure": 7}, "error 7, 'made up'"),
    ],
)
def test_doctor_tells_allowed_worn_and_calibrated_apart(varjo, logs, monkeypatch, state, words):
    monkeypatch.setattr(sys.modules[VarjoCapture.__module__], "_DOCTORS_PATIENCE", 0.05)
    varjo.set(**state)
    varjo.serve(logs["unity"][:3])
    (fault,) = varjo.live().module.diagnose()
    assert words in fault
    assert varjo["sessions"] == 0


def test_doctor_waits_out_a_blink(varjo, logs):
    varjo.serve([row | {"status": 0} for row in logs["varjo"][:150]] + logs["varjo"][150:151])
    assert varjo.live().module.diagnose() == []


def test_it_finds_the_headset_again_and_calibrates_once(varjo, logs):
    varjo.serve(logs["varjo"][:1])
    with varjo.live(calibrate=True) as live:
        live.until(lambda: varjo["calibrations"])
        varjo.set(failure=101)
        live.until(lambda: "Check the cables" in live.module.problem)
        assert varjo["sessions"] == 0
        varjo.set(failure=0)
        varjo.serve(logs["varjo"][1:2])
        gazes(live, 2)
        assert (live.module.problem, varjo["calibrations"]) == ("", 1)


def test_rate_and_filter_reach_the_library(varjo):
    with closing(varjo.live(rate=200, smooth=False).module.make_device()) as device:
        device.open()
    assert varjo.parameters == "OutputFrequency=OutputFrequency200Hz OutputFilterType=None "


@pytest.mark.parametrize(("varjo", "words"), [(30, "too old"), (37, "cannot give")], indirect=["varjo"])
def test_a_rate_that_cannot_be_had_is_refused(varjo, words):
    varjo.set(failure=105)
    assert words in varjo.live(rate=200).module.diagnose()[0]


def test_a_missing_platform_or_library_gives_one_clear_message(compiled, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    (tmp_path / "text.dll").write_text("not a library")
    causes = {
        None: "only for Windows",
        tmp_path / "VarjoLib.dll": "no such file. Set 'library'",
        tmp_path / "text.dll": "not a library that this Python can load",
        compiled(10, "-Dvarjo_GazeInit=other"): "has no varjo_GazeInit",
    }
    for path, words in causes.items():
        with pytest.raises(KinesyncError, match=words), Live(VarjoCapture, {"library": path}):
            pass

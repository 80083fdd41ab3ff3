import ctypes
import json
import math
import sys
import time
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from kinesync import KinesyncError
from kinesync.body import Joint, joint_positions
from kinesync.devices import DeviceAbsentError
from kinesync.formats import read_motion
from kinesync.messages import Skeleton, SkeletonDetected, SkeletonLost
from kinesync_modules.capture.trackers.kinect import device
from kinesync_modules.capture.trackers.kinect.floor import Floor
from kinesync_modules.capture.trackers.kinect.module import KinectCapture
from tests.trackers.support import Live

sdk = pytest.importorskip("kinect_next")

ANKLES = [Joint.LEFT_FOOT, Joint.RIGHT_FOOT]


@pytest.fixture(scope="module")
def recording(captures):
    return [json.loads(line) for line in (captures / "kinect/v2_body.jsonl").read_text().splitlines()]


def body(row, number=None, shift=0.0, states=None):
    joints = {
        kind: sdk.Joint(
            kind,
            sdk.Vector3(*np.add(row["pos"][kind], shift)),
            sdk.TrackingState((states or {}).get(kind, 2)),
            sdk.Quaternion(*row["quat_xyzw"][kind]),
        )
        for kind in sdk.JointType
    }
    hands = [sdk.Hand(sdk.HandState(state), sdk.TrackingConfidence(1)) for state in row["hand_states"]]
    number = int(row["tracking_id"]) if number is None else number
    unused = (sdk.Point2D(0, 0), sdk.TrackingState(2), sdk.FrameEdges(0))
    return sdk.Body(number, number > 0, False, sdk.JointCollection(joints), *hands, *unused)


def frame_set(row, *bodies, floor=(0, 0, 0, 0)):
    return sdk.FrameSet(
        bodies=[body(row, 0), *(bodies or [body(row)])],
        floor_clip_plane=sdk.Vector4(*floor),
        relative_time_ns=row["t_ms"] * 1_000_000,
    )


@pytest.fixture
def sensor(monkeypatch):
    """In place of the part of `kinect_next` that needs Windows. It gives, or raises, what is in `coming`."""

    class Sensor:
        coming, opened, closed = [], 0, 0

        def __init__(self, streams):
            assert streams == sdk.StreamType.BODY
            Sensor.opened += 1

        def wait_for_frames(self, timeout_ms):
            if not self.coming:
                time.sleep(0.005)
                raise sdk.KinectTimeoutError
            if isinstance(item := self.coming.pop(0), Exception):
                raise item
            return item

        def close(self):
            Sensor.closed += 1

    monkeypatch.setattr(sdk, "KinectSensor", Sensor)
    return Sensor


def opened(library="auto", height=None, tilt=None):
    kinect = device.Kinect(library, Floor(height, tilt))
    kinect.open()
    return kinect


def poses(kinect, frames):
    return np.array([kinect.read(0)[0].people[0].pose.positions for _ in range(frames)])


def lean(positions):
    """Degrees from the vertical of the mean line from the ankles to the head."""
    x, y, z = (positions[:, Joint.HEAD] - positions[:, ANKLES].mean(axis=1)).mean(axis=0)
    return math.degrees(math.atan2(math.hypot(x, z), y))


def test_the_recording_comes_through_the_librarys_types_with_its_expected_values(captures, recording, sensor):
    expected = json.loads((captures / "kinect/expected.json").read_text())
    sensor.coming += map(frame_set, recording)
    source = device._open_sensor("auto")
    frames = list(iter(lambda: source.read(0), None))
    assert len(frames) == expected["frames"]
    assert 1000 * frames[-1].seconds == pytest.approx(
        expected["duration_ms"], abs=recording[0]["t_ms"] + 1e-6
    )
    means = np.mean([frame.bodies[0].joints[:, :3] for frame in frames], axis=0)
    by_name = {kind.name.title().replace("_", ""): means[kind] for kind in sdk.JointType}
    for name, mean in expected["mean_pos"].items():
        assert by_name[name] == pytest.approx(mean, abs=1e-4)


def test_real_frames_stand_upright_on_the_floor_and_face_the_front_unmirrored(recording, sensor):
    sensor.coming += [frame_set(row) for row in recording * 2]
    assert lean(poses(opened(height=0, tilt=0), 180)) > 16
    kinect = opened()
    after_the_guess = poses(kinect, 180)[60:]
    assert lean(after_the_guess) < 5  # The person steps from side to side by then.
    assert 0.04 < after_the_guess[:, ANKLES, 1].min(axis=1).mean() < 0.14
    assert (after_the_guess[:, Joint.LEFT_SHOULDER, 0] > after_the_guess[:, Joint.RIGHT_SHOULDER, 0]).all()
    assert "set 'height' to 0.5" in kinect.flaw()


def test_height_and_tilt_serve_until_the_sensor_sees_the_floor_which_is_then_kept(recording, sensor):
    floors = [(0, 0, 0, 0), (0, math.cos(0.26), math.sin(0.26), 1.5), (0, 0, 0, 0), (math.nan,) * 4]
    sensor.coming += [frame_set(recording[0], floor=floor) for floor in floors]
    kinect = opened(height=0.5, tilt=math.degrees(0.26))
    by_settings, *by_sensor = poses(kinect, 4)
    assert lean(by_settings[None]) < 2
    np.testing.assert_allclose(by_sensor, [by_settings + np.array([0, 1, 0])] * 3, atol=1e-6)
    assert kinect.flaw() == ""


@pytest.mark.parametrize(("tilt", "roll"), [(-30, 0), (12, 5)])
def test_a_floor_plane_undoes_the_sensors_pitch_and_roll(data, tilt, roll):
    truth = read_motion(data / "gestures/ui-prmd/s01/deep_squat/e01.csv").positions[30]
    sensor_axes = Rotation.from_euler("xz", [-tilt, roll], degrees=True)
    seen = sensor_axes.inv().apply(truth + np.array([0, -1.8, 3]))
    floor = Floor(None, None)
    floor.see((*sensor_axes.inv().apply([0, 1, 0]), 1.8), now=0)
    np.testing.assert_allclose(floor.level(seen)[:, 1], truth[:, 1], atol=1e-9)


def test_nobody_who_bends_or_lies_is_taken_for_the_vertical(data):
    squat = read_motion(data / "gestures/ui-prmd/s01/deep_squat/e01.csv").positions
    floor = Floor(None, None)
    before = floor.level(np.eye(3))
    floor.watch(squat[squat[:, Joint.HEAD, 1].argmin()])
    floor.watch(Rotation.from_euler("x", 80, degrees=True).apply(squat[0]))
    np.testing.assert_array_equal(floor.level(np.eye(3)), before)
    assert "stand straight in full view" in floor.doubt()


def test_the_nearest_person_is_kept_when_a_passer_by_comes_nearer_until_they_are_lost(recording, sensor):
    row, times, first = recording[0], count(1), int(recording[0]["tracking_id"])
    states = {sdk.JointType.WRIST_LEFT: 1, sdk.JointType.ANKLE_RIGHT: 0}
    # As floats, these ids would all be the same.
    person, far, near = (
        body(row, states=states),
        body(row, first + 1, (0, 0, 1)),
        body(row, first + 2, (1, 0, -1)),
    )

    def showing(*bodies):
        return lambda: sensor.coming.append(frame_set(row | {"t_ms": 10 * next(times)}, *bodies))

    with Live(KinectCapture, {"height": 0.5, "tilt": 15, "hold": 0.3}) as live:
        live.until(lambda: live.published(Skeleton), showing(far, person))
        live.until(lambda: len(live.published(Skeleton)) > 40, showing(near, far, person))
        skeletons = live.published(Skeleton)
        live.until(lambda: len(live.published(SkeletonDetected)) == 2, showing(near))
    assert len(live.published(SkeletonLost)) == 1
    for skeleton in skeletons:
        assert np.abs(joint_positions(skeleton)[Joint.LEFT_HIP, [0, 2]]).max() < 0.1
        assert skeleton.confidences == pytest.approx([1] * 5 + [0.3] + [1] * 8 + [0])
        assert skeleton.device_time > 0


@given(st.lists(st.floats(width=32), min_size=7, max_size=7), st.integers(0, 24))
def test_any_numbers_from_the_sensor_give_finite_or_unseen_joints(recording, numbers, joint):
    joints = np.column_stack([recording[0]["pos"], np.full(25, 2)])
    joints[joint, :3] = numbers[:3]
    floor = Floor(None, None)
    floor.see(tuple(numbers[3:]), now=0)
    positions = device.Kinect("auto", floor)._person(device.Sighting(1, joints)).pose.positions
    assert np.isfinite(positions).all(axis=1).sum() >= 14
    assert not np.isinf(positions).any()


def test_a_sensor_that_fails_is_opened_again(recording, sensor, monkeypatch):
    monkeypatch.setattr("kinesync.devices._RETRY", 0.01)
    sensor.coming.append(sdk.COMOperationError("gone"))
    with Live(KinectCapture) as live:
        live.until(lambda: live.published(Skeleton), lambda: sensor.coming.append(frame_set(recording[0])))
        assert (sensor.opened, sensor.closed) == (2, 1)


def test_a_silent_sensor_is_given_up_and_one_that_keeps_restarting_is_reported(
    recording, sensor, monkeypatch
):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(device, "time", clock)
    now = 0
    kinect, flaws = opened(height=0.5, tilt=15), []
    for now in (3, 8, 14):  # noqa: B007
        sensor.coming.append(frame_set(recording[0]))
        kinect.read(0)
        flaws.append("keeps restarting" in kinect.flaw())
    assert flaws == [False, False, True]
    now = 17
    assert kinect.read(0) == []
    now = 21
    with pytest.raises(DeviceAbsentError, match="stopped sending"):
        kinect.read(0)


@pytest.mark.skipif(sys.platform == "win32", reason="is about other platforms")
@pytest.mark.parametrize("library", ["auto", "pykinect2"])
def test_another_platform_gets_one_clear_message(library):
    (message,) = Live(KinectCapture, {"library": library}).module.diagnose()
    assert "only on Windows" in message


def test_a_missing_sdk_or_library_is_named(monkeypatch):
    def without_dll(streams):
        raise sdk.KinectNotAvailableError from OSError()

    monkeypatch.setattr(sdk, "KinectSensor", without_dll)
    monkeypatch.setattr(
        "kinesync_modules.capture.trackers.kinect.sensor.sys", SimpleNamespace(platform="win32")
    )
    with pytest.raises(KinesyncError, match=r"Install Microsoft's Kinect for Windows SDK 2\.0"):
        opened()
    monkeypatch.setattr("kinesync.extras.find_spec", lambda name: None)
    with pytest.raises(KinesyncError, match=r"kinesync\[kinect\]"):
        opened()


FAULTY_BINDINGS = """
assert 80 == 72, 80
from comtypes import _check_version; _check_version('')
"""
FAULTY_RUNTIME = """
import time, numpy
from types import SimpleNamespace
from {package} import {bindings}, BODIES

class PyKinectRuntime:
    def __init__(self, sources):
        self.began, self.frame = time.clock(), None
        try:
            bodies = numpy.ndarray(len(BODIES), dtype=numpy.object)
            bodies[:] = BODIES
            floor = SimpleNamespace(x=0, y=0.966, z=0.259, w=0.5)
            self.frame = SimpleNamespace(bodies=bodies, floor_clip_plane=floor) if sources == 32 else None
        except Exception:
            pass

    def has_new_body_frame(self):
        return self.frame is not None

    def get_last_body_frame(self):
        frame, self.frame = self.frame, None
        return frame
"""


@pytest.mark.parametrize(
    ("package", "bindings"), [("pykinect2", "PyKinectV2"), ("pykinect2024", "PyKinect2024")]
)
def test_a_library_with_pykinect2s_four_faults_gives_bodies(
    recording, tmp_path, monkeypatch, package, bindings
):
    def refuse(version):
        raise ImportError("Wrong version")

    (folder := tmp_path / package).mkdir()
    (folder / f"{bindings}.py").write_text(FAULTY_BINDINGS)
    (folder / "PyKinectRuntime.py").write_text(FAULTY_RUNTIME.format(package=package, bindings=bindings))
    (folder / "__init__.py").write_text("BODIES = []")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(ctypes, "CDLL", lambda name: None)
    joints = [SimpleNamespace(Position=sdk.Vector3(*at), TrackingState=2) for at in recording[0]["pos"]]
    bodies = [
        SimpleNamespace(is_tracked=False),
        SimpleNamespace(is_tracked=True, tracking_id=7, joints=joints),
    ]
    with patch.dict(sys.modules, comtypes=SimpleNamespace(_check_version=refuse)):
        __import__(package).BODIES += bodies
        kinect = opened("pykinect2")
        assert sys.modules["comtypes"]._check_version is refuse
    assert lean(poses(kinect, 1)) < 2
    assert kinect.read(0.01) == []
    assert "object" not in vars(np)
    assert not hasattr(time, "clock")

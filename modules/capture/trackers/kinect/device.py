"""A Kinect's bodies as people, whichever library reads it."""

import time
from collections import deque
from importlib.util import find_spec
from typing import Literal, TypeAlias

import numpy as np

from kinesync import KinesyncError
from kinesync.body.motion import Pose
from kinesync.devices import Device, DeviceAbsentError
from kinesync.extras import has_extra, require_extra

from ..frames import Frame, Person
from .floor import Floor
from .sensor import Sensor, Sighting, require_windows

Library: TypeAlias = Literal["auto", "kinect-next", "pykinect2"]

_JOINTS = [3, 20, 1, 4, 5, 6, 8, 9, 10, 12, 13, 14, 16, 17, 18]
"""The SDK's numbers for ours. Our neck is the base of it, which the SDK calls SpineShoulder."""
_INFERRED, _TRACKED = 1, 2
_INFERRED_CONFIDENCE = 0.3
_FURTHEST = 100.0
_REOPEN_AFTER = 6.0
_GAP = 1.0
_RECENT = 60.0
_USUAL_CAUSES = "Check its power adapter and its fan, and give it a USB 3 controller of its own"


class Kinect(Device[Frame]):
    def __init__(self, library: Library, floor: Floor) -> None:
        self._library, self._floor = library, floor
        self._sensor: Sensor | None = None
        self._opened = 0.0
        self._heard: float | None = None
        self._gaps: deque[float] = deque(maxlen=2)
        self._sees_someone = False

    def open(self) -> None:
        self._sensor, self._opened = _open_sensor(self._library), time.monotonic()

    def read(self, seconds: float) -> list[Frame]:
        assert self._sensor
        frame, now = self._sensor.read(seconds), time.monotonic()
        if frame is None:
            # After Windows has slept, the sensor stays dead until it is opened again.
            if now - max(self._opened, self._heard or self._opened) > _REOPEN_AFTER:
                raise DeviceAbsentError(self.why_silent())
            return []
        if self._heard is not None and now - self._heard > _GAP:
            self._gaps.append(now)
        self._heard, self._sees_someone = now, bool(frame.bodies)
        if frame.floor:
            self._floor.see(frame.floor, now)
        return [Frame([self._person(body) for body in frame.bodies], frame.seconds)]

    def close(self) -> None:
        if self._sensor:
            self._sensor.close()
            self._sensor = None

    def why_silent(self) -> str:
        if self._heard is None:
            return f"The Kinect sends nothing. {_USUAL_CAUSES}. The SDK's Configuration Verifier tests it."
        return f"The Kinect has stopped sending, and will be opened again. {_USUAL_CAUSES}."

    def flaw(self) -> str:
        if len(self._gaps) == self._gaps.maxlen and time.monotonic() - self._gaps[0] < _RECENT:
            return f"The Kinect keeps restarting. {_USUAL_CAUSES}. Let Windows use its microphone, too."
        return self._floor.doubt() if self._sees_someone else ""

    def _person(self, body: Sighting) -> Person:
        positions, states = np.hsplit(body.joints[_JOINTS], [3])
        is_seen = (states >= _INFERRED) & (np.abs(positions) < _FURTHEST).all(axis=1, keepdims=True)
        self._floor.watch(np.where(is_seen & (states == _TRACKED), positions, np.nan))
        pose = Pose(self._floor.level(np.where(is_seen, positions, np.nan)))
        confidences = np.where(states[:, 0] == _TRACKED, 1.0, _INFERRED_CONFIDENCE)
        return Person(str(body.id), pose, confidences=confidences)


def _open_sensor(library: Library) -> Sensor:
    if library != "pykinect2" and has_extra("kinect"):
        from .next_sensor import NextSensor

        return NextSensor()
    from .legacy_sensor import BINDINGS, LegacySensor

    if library != "kinect-next" and (package := next(filter(find_spec, BINDINGS), None)):
        return LegacySensor(package)
    require_windows()
    if library != "pykinect2":
        require_extra("kinect", "a Kinect")
    raise KinesyncError(
        "neither pykinect2 nor pykinect2024 is installed. Remove 'library' to use kinect-next."
    )

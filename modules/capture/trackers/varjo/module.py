"""`capture.varjo`."""

import math
import time
from collections import deque
from contextlib import closing
from pathlib import Path
from typing import Literal

import numpy as np

from kinesync import KinesyncError, Module, every, on
from kinesync.body import quaternions
from kinesync.body.joints import Array
from kinesync.devices import DeviceModule
from kinesync.messages import Gaze, Headset, Position

from ..clock import DeviceClock
from .device import EyeTracker, Samples
from .heads import HeadTrail
from .library import load

_LONGEST_WAIT = 0.05
"""Seconds that a sample waits for a head pose later than itself."""
_HEAD_LOST_AFTER = 0.5
_DOCTORS_PATIENCE = 1.5


class VarjoCapture(DeviceModule[Samples]):
    """Gaze and pupils from a Varjo headset. With capture.openvr on `headset`, also the ray on the stage."""

    class Settings(Module.Settings):
        library: Path | None = None
        """VarjoLib.dll, from Varjo's native SDK. By default it is looked for on the PATH."""
        body: str | None = None
        """The name that its person gets. By default the one on `headset`, and until then the module's."""
        rate: Literal[100, 200] = 100
        """Samples a second. Not every headset gives 200."""
        smooth: bool = True
        """Let Varjo filter the gaze. Turn it off to study saccades."""
        calibrate: bool = False
        """Open Varjo's calibration in the headset, once, when it is first worn."""

    settings: Settings
    publishes = (Gaze,)

    def setup(self) -> None:
        self._clock, self._heads = DeviceClock(), HeadTrail()
        self._waiting: deque[tuple[float, float, Gaze]] = deque()
        self._wearer: str | None = None
        self._head_heard = self._latest = -math.inf

    def make_device(self) -> EyeTracker:
        return self._eye_tracker(self.settings.calibrate)

    def take(self, samples: Samples, arrived: float) -> None:
        fetched, track = self._clock.place(samples.fetched, arrived) or arrived, samples.track
        for row, is_valid in enumerate(track.valid.tolist()):
            gaze = Gaze(basis=Gaze.BASIS_EYES, valid=is_valid)
            if is_valid:
                gaze.gaze.CopyFrom(_position(track.directions[row]))
            for field, values in track.measures.items():
                if math.isfinite(values[row]):
                    setattr(gaze, field, values[row])
            self._latest = max(fetched + min(float(track.times[row]), 0), self._latest + 1e-5)
            self._waiting.append((self._latest, arrived, gaze))
        self.release()

    @on("headset", Headset)
    def follow_head(self, headset: Headset) -> None:
        if not headset.HasField("head") or (headset.body != self._wearer and self._has_head):
            return
        if not self._heads.add(headset.envelope.time, headset.head):
            self.losses.malformed += 1
            return
        self._wearer, self._head_heard = headset.body, self.now
        self.release()

    @every(hz=1 / _LONGEST_WAIT)
    def release(self) -> None:
        while self._waiting:
            moment, arrived, gaze = self._waiting[0]
            if self._has_head and moment > self._heads.newest and self.now - arrived < _LONGEST_WAIT:
                return
            self._waiting.popleft()
            gaze.body = self.settings.body or self._wearer or self.name
            if gaze.valid and (head := self._heads.at(moment)):
                in_head = np.array([gaze.gaze.x, gaze.gaze.y, gaze.gaze.z])
                gaze.origin.CopyFrom(_position(head.position))
                gaze.direction.CopyFrom(_position(quaternions.rotate(head.rotation, in_head)))
            self.publish(gaze, time=moment, cause=moment)

    def diagnose(self) -> list[str]:
        """Samples come even with nobody in the headset, so this waits for a valid one."""
        try:
            with closing(self._eye_tracker(calibrate=False)) as device:
                device.open()
                deadline = time.monotonic() + _DOCTORS_PATIENCE
                while (left := deadline - time.monotonic()) > 0:
                    if any(samples.track.valid.any() for samples in device.read(left)):
                        return list(filter(None, [device.flaw()]))
                return [device.why_silent()]
        except KinesyncError as error:
            return [str(error)]

    @property
    def _has_head(self) -> bool:
        return self.now - self._head_heard < _HEAD_LOST_AFTER

    def _eye_tracker(self, calibrate: bool) -> EyeTracker:
        rate, smooth = self.settings.rate, self.settings.smooth
        parameters = {
            "OutputFrequency": f"OutputFrequency{rate}Hz",
            "OutputFilterType": "Standard" if smooth else "None",
        }
        return EyeTracker(
            load(self.settings.library), {} if rate == 100 and smooth else parameters, calibrate
        )


def _position(vector: Array) -> Position:
    x, y, z = vector.tolist()
    return Position(x=x, y=y, z=z)

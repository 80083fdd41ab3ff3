"""The sensor through `pykinect2` or `pykinect2024`, whose faults are mended in memory as they are loaded."""

import ctypes
import importlib
import sys
import time
from contextlib import suppress
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from kinesync import KinesyncError
from kinesync.devices import DeviceAbsentError

from .sensor import JOINT_COUNT, BodyFrame, Sensor, Sighting, missing_sdk, require_windows

BINDINGS = {"pykinect2024": "PyKinect2024", "pykinect2": "PyKinectV2"}
"""Each package of the family, the least broken first, with its module of generated bindings."""

_BODY_FRAMES = 32
_POLL = 0.003
_TICKS_PER_SECOND = 1e7


class LegacySensor(Sensor):
    def __init__(self, package: str) -> None:
        try:
            ctypes.CDLL("Kinect20")  # The library would find this out halfway, and then fail to clean up.
        except OSError:
            require_windows()
            raise missing_sdk() from None
        try:
            runtime = _load_mended(package)
        except Exception as error:
            raise KinesyncError(
                f"{package} cannot be loaded ({type(error).__name__}: {error}). Use kinect-next instead."
            ) from None
        try:
            self._runtime = runtime.PyKinectRuntime(_BODY_FRAMES)
        except Exception as error:  # Its COMError exists only on Windows.
            raise DeviceAbsentError(f"The Kinect cannot be opened: {error}") from None

    def read(self, seconds: float) -> BodyFrame | None:
        deadline = time.monotonic() + seconds
        while not (self._runtime.has_new_body_frame() and (frame := self._runtime.get_last_body_frame())):
            if time.monotonic() >= deadline:
                return None
            time.sleep(_POLL)
        floor = frame.floor_clip_plane
        return BodyFrame(
            [_sighting(body) for body in frame.bodies if body.is_tracked],
            None if floor is None else (floor.x, floor.y, floor.z, floor.w),
            getattr(frame, "relative_time", 0) / _TICKS_PER_SECOND or None,  # pykinect2 0.1.0 has none.
        )

    def close(self) -> None:
        with suppress(Exception):  # A sensor that has gone may refuse even this.
            self._runtime.close()


def _sighting(body: Any) -> Sighting:
    joints = (body.joints[index] for index in range(JOINT_COUNT))
    rows = [(each.Position.x, each.Position.y, each.Position.z, each.TrackingState) for each in joints]
    return Sighting(body.tracking_id, np.array(rows, dtype=float))


def _load_mended(package: str) -> ModuleType:
    if (bindings := f"{package}.{BINDINGS[package]}") not in sys.modules:
        # They insist on the comtypes of 2015, and assert the 32-bit size of a struct that they never use.
        comtypes = vars(importlib.import_module("comtypes"))
        check, comtypes["_check_version"] = comtypes["_check_version"], lambda *_: None
        try:
            _import_without_asserts(bindings)
        finally:
            comtypes["_check_version"] = check
    runtime = importlib.import_module(f"{package}.PyKinectRuntime")
    # Its thread swallows the error from `numpy.object`, so that without this no body would ever come.
    vars(runtime).update(numpy=_with(np, object=object), time=_with(time, clock=time.perf_counter))
    return runtime


def _import_without_asserts(name: str) -> None:
    if not ((spec := find_spec(name)) and spec.origin):
        raise ModuleNotFoundError(name)
    module = module_from_spec(spec)
    exec(compile(Path(spec.origin).read_bytes(), spec.origin, "exec", optimize=1), vars(module))
    sys.modules[name] = module


def _with(module: ModuleType, **lost: object) -> ModuleType:
    """A module's double that still has some names, so that the real one is left alone."""
    double = ModuleType(module.__name__)
    vars(double).update(lost, __getattr__=lambda name: getattr(module, name))
    return double

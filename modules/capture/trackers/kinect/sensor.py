"""What the Kinect's libraries have in common."""

import sys
from abc import ABC, abstractmethod
from typing import NamedTuple

from kinesync import KinesyncError
from kinesync.body.joints import Array

JOINT_COUNT = 25


class Sighting(NamedTuple):
    """One tracked body."""

    id: int
    joints: Array
    """(25, 4) in the SDK's order: x, y and z from the sensor, then 0 if untracked, 1 inferred, 2 tracked."""


class BodyFrame(NamedTuple):
    bodies: list[Sighting]
    floor: tuple[float, float, float, float] | None
    """Its normal, then the sensor's height. All zeros while the floor is unseen."""
    seconds: float | None


class Sensor(ABC):
    """It is open once made. Trouble that opening it again may mend is a `DeviceAbsentError`."""

    @abstractmethod
    def read(self, seconds: float) -> BodyFrame | None: ...

    @abstractmethod
    def close(self) -> None: ...


def require_windows() -> None:
    if not sys.platform.startswith("win"):
        raise KinesyncError(
            "a Kinect v2 tracks bodies only on Windows. Run this module on a Windows machine "
            "(the others may stay here), or use a webcam."
        )


def missing_sdk() -> KinesyncError:
    return KinesyncError(
        "Kinect20.dll cannot be loaded. Install Microsoft's Kinect for Windows SDK 2.0, with 64-bit Python."
    )

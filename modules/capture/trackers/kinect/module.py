"""`capture.kinect`."""

from typing import Literal

from pydantic import Field

from ..base import Tracker, TrackerSettings
from .device import Kinect, Library
from .floor import STEEPEST, Floor


class KinectCapture(Tracker):
    """A body from a Kinect v2, stood upright on the floor. It needs Windows."""

    class Settings(TrackerSettings):
        origin: tuple[float, float, float] | Literal["person"] = "person"
        """The stage's centre: `person` for where they begin, or [0, 0, -2] for 2 m in front of the sensor."""
        library: Library = "auto"
        """`auto` takes kinect-next if it is installed. `pykinect2` also stands for pykinect2024."""
        height: float | None = Field(None, ge=0, le=10)
        """Metres from the floor up to the sensor, while it sees no floor. By default, a guess."""
        tilt: float | None = Field(None, ge=-STEEPEST, le=STEEPEST)
        """Degrees that the sensor looks up, or down if negative. Used and guessed as `height` is."""

    settings: Settings
    silence = 4.0  # A cold sensor takes up to 3 s.

    def make_device(self) -> Kinect:
        return Kinect(self.settings.library, Floor(self.settings.height, self.settings.tilt))

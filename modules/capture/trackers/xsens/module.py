"""`capture.xsens`."""

from pydantic import Field

from kinesync.udp import Listen

from ..base import Tracker, TrackerSettings
from ..room import Unit, Up
from .device import Mvn
from .protocol import PORT


class XsensCapture(Tracker):
    """A person in an Xsens suit, from MVN's network streamer."""

    class Settings(TrackerSettings):
        port: int = Field(PORT, ge=1, le=65535)
        """The UDP port that MVN sends to."""
        listen: Listen = "127.0.0.1"
        """This machine's address on MVN's network, or 0.0.0.0 for all of them."""
        group: str | None = None
        """The multicast address that MVN sends to, if it does."""
        up: Up = "z"
        """The axis that points up in MVN's stream."""
        unit: Unit | None = None
        """The unit of MVN's positions. By default, the one that makes the body human-sized."""

    settings: Settings

    def make_device(self) -> Mvn:
        settings = self.settings
        return Mvn(settings.listen, settings.port, settings.group, settings.up, settings.unit)

"""`capture.vmc`."""

from pydantic import Field

from kinesync.extras import require_extra
from kinesync.formats.vmc.protocol import PORT
from kinesync.messages import Face
from kinesync.udp import Listen

from ..base import Tracker, TrackerSettings
from ..own_run import OwnRun
from .device import VmcDevice


class VmcCapture(Tracker):
    """Follows the avatar of a program that sends the VMC protocol, with its expressions."""

    class Settings(TrackerSettings):
        port: int = Field(PORT, ge=1, le=65535)
        """The UDP port that the program sends to."""
        listen: Listen = "127.0.0.1"
        """This machine's address on the sender's network, or 0.0.0.0 for all of them."""

    settings: Settings
    publishes = (*Tracker.publishes, Face)

    def setup(self) -> None:
        require_extra("osc", "capture.vmc")
        super().setup()

    def make_device(self) -> VmcDevice:
        settings = self.settings
        return VmcDevice(settings.listen, settings.port, settings.subject, OwnRun(self.survey))

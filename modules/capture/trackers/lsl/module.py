"""`capture.lsl`."""

from kinesync.extras import require_extra

from ..base import Tracker
from ..own_run import OwnRun
from .device import LslDevice
from .settings import LslSettings


class LslCapture(Tracker):
    """Follows the body in a motion capture stream on Lab Streaming Layer."""

    class Settings(LslSettings):
        pass

    settings: Settings

    def setup(self) -> None:
        require_extra("lsl", "capture.lsl")
        super().setup()

    def make_device(self) -> LslDevice:
        return LslDevice(self.settings, OwnRun(self.survey))

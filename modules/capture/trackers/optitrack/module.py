"""`capture.optitrack`."""

from ..base import Tracker
from .client import MotiveClient
from .settings import OptiTrackSettings


class OptiTrackCapture(Tracker):
    """A skeleton, or rigid bodies worn as joints, from OptiTrack's Motive over NatNet."""

    class Settings(OptiTrackSettings):
        pass

    settings: Settings

    def make_device(self) -> MotiveClient:
        return MotiveClient(self.settings)

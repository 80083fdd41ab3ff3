"""A stand-in for a tracker on Lab Streaming Layer."""

from argparse import ArgumentParser, Namespace

import numpy as np

from kinesync import KinesyncError
from kinesync.lsl.library import clock
from kinesync.lsl.outlet import POSE_CHANNELS, Outlet, pose_sample

from ..stand_in import StandIn, Take


class Sender(StandIn):
    """A motion capture stream on Lab Streaming Layer."""

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        parser.add_argument("--stream", default="stand-in", metavar="NAME", help="default: %(default)s")

    def __init__(self, take: Take, options: Namespace) -> None:
        if not options.stream:
            raise KinesyncError("a stream needs a name. Give --stream one.")
        self._positions = take.motion.positions
        self._outlet = Outlet(options.stream, "MoCap", POSE_CHANNELS, "stand-in")
        self._began: float | None = None
        self.description = f"Offering the LSL stream '{options.stream}'"

    def send(self, frame: int, seconds: float) -> None:
        self._began = self._began or clock() - seconds
        positions = self._positions[frame]
        self._outlet.push(pose_sample(positions, np.isfinite(positions).all(axis=1)), self._began + seconds)

    def close(self) -> None:
        del self._outlet

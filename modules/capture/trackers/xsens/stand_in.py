"""`kinesync stand-in xsens`."""

import itertools
from argparse import ArgumentParser, Namespace

from kinesync import udp

from ..stand_in import StandIn, Take
from .body import to_segments
from .protocol import PORT, encode_name, encode_pose


class Sender(StandIn):
    """Xsens MVN's network streamer: character 0, in metres."""

    port = PORT

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        parser.add_argument("--name", default="stand-in", help="the character's; default: %(default)s")
        parser.add_argument(
            "--send-up",
            choices=("y", "z"),
            default="z",
            help="the axis that points up in what is sent; default: z",
        )

    def __init__(self, take: Take, options: Namespace) -> None:
        self._take, self._name, self._up = take, options.name, options.send_up
        self._sender = udp.Sender(options.host, options.port)
        self._samples, self._name_due = itertools.count(), 0.0
        self.description = f"Sending to {options.host}:{options.port}"

    def send(self, frame: int, seconds: float) -> None:
        stamp = (next(self._samples), round(seconds * 1000))
        if seconds >= self._name_due:
            self._sender.send(encode_name(*stamp, self._name))
            self._name_due = seconds + 1
        if bones := self._take.bones(frame):
            self._sender.send(encode_pose(*stamp, to_segments(bones, self._up)))
        self.failure = self._sender.failure

    def close(self) -> None:
        self._sender.close()

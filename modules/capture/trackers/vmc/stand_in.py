"""A stand-in for a VMC sender."""

from argparse import Namespace

from kinesync import udp
from kinesync.extras import require_extra
from kinesync.formats.vmc import protocol

from ..stand_in import StandIn, Take


class Sender(StandIn):
    """A program that sends an avatar's bones by the VMC protocol."""

    port = protocol.PORT

    def __init__(self, take: Take, options: Namespace) -> None:
        require_extra("osc", "a stand-in for VMC")
        self._take, self._sender = take, udp.Sender(options.host, options.port)
        self.description = f"Sending VMC to {options.host}:{options.port}"

    def send(self, frame: int, seconds: float) -> None:
        if bones := self._take.bones(frame):
            for datagram in protocol.datagrams(bones, {}, seconds):
                self._sender.send(datagram)
        self.failure = self._sender.failure

    def close(self) -> None:
        self._sender.close()

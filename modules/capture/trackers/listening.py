"""A tracker that sends its frames to a UDP port, unasked."""

import time
from abc import abstractmethod

from kinesync.devices import Device
from kinesync.udp import Address, Listener

from .frames import Frame


class ListeningDevice(Device[Frame]):
    def __init__(self, listen: str, port: int, group: str | None) -> None:
        self._address = (listen, port, group)
        self._listener: Listener | None = None

    @abstractmethod
    def frame_of(self, packet: bytes, now: float, sender: Address) -> Frame | None:
        """None for a packet that completes no frame."""

    def open(self) -> None:
        self._listener = Listener(*self._address)

    def read(self, seconds: float) -> list[Frame]:
        assert self._listener
        packets = self._listener.receive(seconds)
        frames = (self.frame_of(packet, time.monotonic(), sender) for packet, sender in packets)
        return [frame for frame in frames if frame]

    def close(self) -> None:
        if self._listener:
            self._listener.close()

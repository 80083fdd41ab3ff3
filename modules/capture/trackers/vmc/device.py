"""A port on which VMC arrives."""

import math
import time

from kinesync import osc
from kinesync.devices import Device
from kinesync.udp import Listener

from ..frames import Frame
from .decoder import Decoder

_MOST_SENDERS = 8
_QUIET = 0.025
"""Seconds without a bone after which a frame is taken to be complete."""


class VmcDevice(Device[Frame]):
    """Each machine that sends is one person, since the messages do not say whose they are."""

    def __init__(self, listen: str, port: int) -> None:
        self._listen, self._port = listen, port
        self._listener: Listener | None = None
        self._decoders: dict[str, Decoder] = {}
        self._garbled = -math.inf

    def open(self) -> None:
        self._listener = Listener(self._listen, self._port)

    def read(self, seconds: float) -> list[Frame]:
        assert self._listener
        if any(decoder.is_mid_frame for decoder in self._decoders.values()):
            seconds = min(seconds, _QUIET)
        frames = []
        for datagram, (host, _) in self._listener.receive(seconds):
            frames += self._decode(datagram, host)
        for decoder in self._decoders.values():
            if time.monotonic() - decoder.moved >= _QUIET:
                frames += decoder.finish()
        return frames

    def close(self) -> None:
        if self._listener:
            self._listener.close()

    def why_silent(self) -> str:
        assert self._listener
        latest = next(reversed(self._decoders.values()), None)
        if latest and (complaint := latest.complaint(time.monotonic())):
            return complaint
        if time.monotonic() - self._garbled < 2:
            return f"What arrives on UDP port {self._port} is not OSC. Have the sender use the VMC protocol."
        return self._listener.why_silent("the VMC sender")

    def _decode(self, datagram: bytes, host: str) -> list[Frame]:
        now = time.monotonic()
        try:
            messages = osc.parse(datagram)
        except ValueError:
            self.malformed, self._garbled = self.malformed + 1, now
            return []
        decoder = self._decoders.pop(host) if host in self._decoders else Decoder(host)
        self._decoders[host] = decoder  # Last, so that it is the longest silent who makes room.
        if len(self._decoders) > _MOST_SENDERS:
            del self._decoders[next(iter(self._decoders))]
        frames = []
        for address, arguments in messages:
            try:
                frames += decoder.take(address, arguments, now)
            except ValueError:
                self.malformed += 1
        return frames

"""A port on which VMC arrives."""

import math
import time

from kinesync import osc
from kinesync.devices import Device
from kinesync.formats.vmc import protocol
from kinesync.schema import fold
from kinesync.udp import Address, Listener, OneSender

from ..frames import Frame
from ..own_run import OwnRun
from .decoder import Decoder

_MOST_SENDERS = 8
_RECENT = 2.0
_QUIET = 0.025
"""Seconds without a bone after which a frame is taken to be complete."""


class VmcDevice(Device[Frame]):
    """Each machine that sends is one person, since the messages do not say whose they are."""

    def __init__(self, listen: str, port: int, subject: str | None, run: OwnRun) -> None:
        self._listen, self._port, self._subject, self._run = listen, port, subject, run
        self._listener: Listener | None = None
        self._decoders: dict[str, Decoder] = {}
        self._programs: dict[str, OneSender] = {}
        self._garbled = self._own_heard = -math.inf
        self._own_bridge = ""

    def open(self) -> None:
        self._listener = Listener(self._listen, self._port)

    def read(self, seconds: float) -> list[Frame]:
        assert self._listener
        if any(decoder.is_mid_frame for decoder in self._decoders.values()):
            seconds = min(seconds, _QUIET)
        frames = []
        for datagram, sender in self._listener.receive(seconds):
            frames += self._decode(datagram, sender)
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
        if time.monotonic() - self._garbled < _RECENT:
            return f"What arrives on UDP port {self._port} is not OSC. Have the sender use the VMC protocol."
        return self.flaw() or self._listener.why_silent("the VMC sender")

    def flaw(self) -> str:
        now = time.monotonic()
        if now - self._own_heard < _RECENT:
            return (
                f"This run's own '{self._own_bridge}' sends to UDP port {self._port}, and is ignored. Give "
                f"either module another 'port', or set 'subject' to {self._own_bridge} to follow it."
            )
        return next(filter(None, (each.complaint(now) for each in self._programs.values())), "")

    def _decode(self, datagram: bytes, sender: Address) -> list[Frame]:
        now = time.monotonic()
        try:
            messages = osc.parse(datagram)
        except ValueError:
            self.malformed, self._garbled = self.malformed + 1, now
            return []
        if not (person := self._whose(messages, sender[0], now)):
            return []
        decoder, programs = self._make_room_for(person)
        has_bones = any(address == protocol.BONE for address, _ in messages)
        # A second program may add a face to the first one's body.
        is_welcome = programs.admits(sender, now) if has_bones else not programs.is_rival(sender, now)
        if not is_welcome:
            return []
        frames = []
        for address, arguments in messages:
            try:
                frames += decoder.take(address, arguments, now)
            except ValueError:
                self.malformed += 1
        return frames

    def _whose(self, messages: list[osc.OscMessage], host: str, now: float) -> str | None:
        """None for this run's own output, unless that is the subject."""
        match messages:
            case [(protocol.SENDER, (str(module), int(process))), *_]:
                if self._subject and fold(self._subject) == fold(module):
                    return module
                if is_own := self._run.has(module, process):
                    self._own_bridge, self._own_heard = module, now
                return host if is_own is False else None
        return host

    def _make_room_for(self, person: str) -> tuple[Decoder, OneSender]:
        decoder = self._decoders.pop(person) if person in self._decoders else Decoder(person)
        self._decoders[person] = decoder  # Last, so that it is the longest silent who makes room.
        if len(self._decoders) > _MOST_SENDERS:
            longest_silent = next(iter(self._decoders))
            del self._decoders[longest_silent], self._programs[longest_silent]
        return decoder, self._programs.setdefault(person, OneSender())

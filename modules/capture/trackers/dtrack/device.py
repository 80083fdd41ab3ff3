"""Listens to DTrack."""

import math
import socket
import time

from kinesync import KinesyncError
from kinesync.formats.text import quote
from kinesync.udp import Address, Listener, OneSender

from ..frames import Frame
from ..listening import ListeningDevice
from .people import Mapper
from .protocol import DAY, Measurement, decode

_KNOCK = b"fw4dtsdkc\0"
_KNOCK_EVERY = 1.0
_LIST_EVERY = 5.0
_RECENT = 2.0
_OVERTAKEN = 30
"""Frames. A counter that falls back further than this has restarted."""


class DTrack(ListeningDevice):
    def __init__(
        self,
        listen: str,
        port: int,
        group: str | None,
        mapper: Mapper,
        controller: Address | None = None,
        list_ids: bool = False,
    ) -> None:
        super().__init__(listen, port, group)
        self._mapper = mapper
        self._controller, self._list_ids = controller, list_ids
        self._senders = OneSender()
        self._latest = Measurement()
        self._day_time: float | None = None
        self._heard = self._knocked = self._listed = self._unfit_at = -math.inf
        self._unfit = self._listing = self._knock_failure = ""

    def open(self) -> None:
        super().open()
        if self._controller:
            host, port = self._controller
            try:
                self._controller = (socket.gethostbyname(host), port)
            except (OSError, UnicodeError):
                raise KinesyncError(f"the name '{host}' is not known here. Mend 'controller'.") from None

    def read(self, seconds: float) -> list[Frame]:
        assert self._listener
        self._knock_if_silent(self._listener)
        return super().read(seconds)

    def why_silent(self) -> str:
        assert self._listener
        if time.monotonic() - self._unfit_at < _RECENT:
            return (
                f"Packets arrive, but they are not DTrack's, or are damaged. One was {self._unfit}. "
                "Check what sends to this 'port'."
            )
        firewall = "" if self._controller else " Behind a stateful firewall, set 'controller'."
        return self._knock_failure or f"{self._listener.why_silent('DTrack')} Start measuring.{firewall}"

    def flaw(self) -> str:
        rivalry = self._senders.complaint(time.monotonic())
        return rivalry or self._listing or self._mapper.complaint(self._latest)

    def frame_of(self, packet: bytes, now: float, sender: Address = ("", 0)) -> Frame | None:
        try:
            measurement = decode(packet)
        except ValueError:
            self.malformed += 1
            if now - self._unfit_at >= _RECENT:  # The first stands for all, so that the words stay the same.
                self._unfit = quote(packet.decode("latin-1"))
            self._unfit_at = now
            return None
        if not self._senders.admits(sender, now):
            return None
        if (moment := self._time_of(measurement)) is None and self._is_overtaken(measurement):
            return None
        self._latest, self._heard = measurement, now
        if self._list_ids and now - self._listed > _LIST_EVERY:
            self._listing, self._listed = self._mapper.listing(measurement), now
        return Frame(self._mapper.people(measurement), moment, measurement.latency)

    def _time_of(self, measurement: Measurement) -> float | None:
        """A time of day is counted on past midnight."""
        if measurement.unix_time is not None or (of_day := measurement.time_of_day) is None:
            return measurement.unix_time
        days = 0 if self._day_time is None else round((self._day_time - of_day) / DAY)
        self._day_time = of_day + days * DAY
        return self._day_time

    def _is_overtaken(self, measurement: Measurement) -> bool:
        before, counter = self._latest.counter, measurement.counter
        return before is not None and counter is not None and 0 < before - counter < _OVERTAKEN

    def _knock_if_silent(self, listener: Listener) -> None:
        """A stateful firewall lets the controller's frames in as answers to this."""
        now = time.monotonic()
        if not self._controller or now - max(self._heard, self._knocked) < _KNOCK_EVERY:
            return
        self._knocked, self._knock_failure = now, ""
        try:
            listener.socket.sendto(_KNOCK, self._controller)
        except OSError as error:
            self._knock_failure = (
                f"Cannot send to the controller {self._controller[0]}: {error.strerror}. "
                "Set 'listen' to this machine's address on its network."
            )

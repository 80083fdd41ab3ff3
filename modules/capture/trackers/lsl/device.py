"""A motion capture stream's samples, as frames."""

from collections import deque

from kinesync import KinesyncError
from kinesync.devices import Device
from kinesync.lsl.inlet import Inlet, Stream
from kinesync.lsl.library import clock
from kinesync.lsl.sieve import Sieve

from ..frames import Frame
from ..own_run import OwnRun
from .layout import Layout
from .settings import LslSettings

_AGES_KEPT = 300


class LslDevice(Device[Frame]):
    def __init__(self, settings: LslSettings, run: OwnRun) -> None:
        sieve = None if settings.stream else Sieve(run.has)
        self._settings, self._inlet = settings, Inlet(settings.stream, "MoCap", sieve)
        self._stream: Stream | None = None
        self._layout: Layout | None = None
        self._unreadable = ""
        self._ages: deque[float] = deque(maxlen=_AGES_KEPT)

    def open(self) -> None:
        self._inlet.open()

    def read(self, seconds: float) -> list[Frame]:
        samples, now = self._inlet.read(seconds), clock()
        self.malformed = self._inlet.malformed
        if self._inlet.stream is not self._stream:
            self._lay_out(self._inlet.stream)
        if not self._layout:
            return []
        self._ages.extend(now - sample.taken for sample in samples if sample.taken is not None)
        # The tracker's clock is set by the quickest sample, so it is that one's age which is missing.
        latency = min(self._ages, default=0.0)
        return [Frame([self._layout.person(sample.values)], sample.stamp, latency) for sample in samples]

    def close(self) -> None:
        self._inlet.close()

    def why_silent(self) -> str:
        return self._unreadable or self._inlet.why_silent()

    def flaw(self) -> str:
        return self._inlet.flaw()

    def _lay_out(self, stream: Stream | None) -> None:
        self._stream, self._layout, self._unreadable = stream, None, ""
        self._ages.clear()
        if stream:
            try:
                self._layout = Layout(stream, self._settings)
            except KinesyncError as error:  # Its sender may yet start again with other channels.
                self._unreadable = f"The LSL stream '{stream.name}' {error}"

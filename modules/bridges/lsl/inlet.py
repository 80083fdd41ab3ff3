"""`bridges.lsl_in`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field

from kinesync import Module, every
from kinesync.devices import Device, DeviceModule
from kinesync.errors import suggest
from kinesync.extras import require_extra
from kinesync.lsl.inlet import Inlet, Sample, Stream
from kinesync.messages import Cue, Generic, Signals
from kinesync.schema import fold

from .clocks import Clocks
from .markers import mend_for, read_cue

_LONGEST_MARKER = 10_000
_LARGEST = 3e38
_MOST_DOUBTS, _LONGEST_CUE = 20, 100


class _Chunk(NamedTuple):
    stream: Stream
    samples: Sequence[Sample]


class _Reader(Device[_Chunk]):
    def __init__(self, stream: str) -> None:
        self._inlet = Inlet(stream, None)

    def open(self) -> None:
        self._inlet.open()

    def read(self, seconds: float) -> list[_Chunk]:
        """A stream of markers gives empty chunks too, since its silence is no fault."""
        samples, stream = self._inlet.read(seconds), self._inlet.stream
        self.malformed = self._inlet.malformed
        return [_Chunk(stream, samples)] if stream and (samples or stream.is_markers) else []

    def close(self) -> None:
        self._inlet.close()

    def why_silent(self) -> str:
        return self._inlet.why_silent()

    def flaw(self) -> str:
        return self._inlet.flaw()


class LslIn(DeviceModule[_Chunk]):
    """Reads one LSL stream: numbers as signals, and markers as cues or other events."""

    class Settings(Module.Settings):
        stream: str = Field(min_length=1)
        """The stream's name or source id."""
        signals: dict[str, int | str] = Field(default_factory=dict)
        """Each signal's name, with its channel's label or number from 0. By default all, by label."""
        rate: float = Field(100.0, gt=0, le=1000)
        """The most `Signals` a second. Samples that come faster are skipped."""
        cues: bool = True
        """Whether a marker such as `freeze` is a cue. If not, it is an event like any other."""
        body: str = ""
        """Whom the signals and events are about, if anyone."""

    settings: Settings
    publishes = (Signals, Cue, Generic)

    def setup(self) -> None:
        require_extra("lsl", "bridges.lsl_in")
        self._clocks = Clocks(lambda: self.now)
        self._stream: Stream | None = None
        self._columns: dict[str, int] = {}
        self._misnamed = ""
        self._doubted: set[str] = set()
        self._waiting: tuple[Sequence[float], float] | None = None
        self._latest = self._sent = self._arrived = -math.inf

    def make_device(self) -> Device[_Chunk]:
        return _Reader(self.settings.stream)

    def start(self) -> None:
        if not self.simulated:
            super().start()

    def stop(self) -> None:
        if not self.simulated:
            super().stop()

    def flaw(self) -> str:
        return self._misnamed

    def examine(self, readings: Sequence[_Chunk]) -> str:
        self._name_channels(readings[0].stream)
        return self._misnamed

    def take(self, chunk: _Chunk, arrived: float) -> None:
        if chunk.stream is not self._stream:
            self._name_channels(chunk.stream)
        for values, _, taken in chunk.samples:
            time = arrived if taken is None else min(arrived, taken - self._clocks.lead)
            if chunk.stream.is_markers:
                self._publish_event(chunk.stream, values, time)
                continue
            self._latest = max(self._latest, time)  # Stamps may jump back, but a stream's times do not.
            self.losses.skipped += self._waiting is not None
            self._waiting, self._arrived = (values, self._latest), arrived
            if self._latest - self._sent > 0.9 / self.settings.rate:
                self._publish_signals()

    @every(hz="rate")
    def publish_the_last(self) -> None:
        """The end of a burst is the value that stands."""
        if self._waiting and self.now - self._arrived > 1 / self.settings.rate:
            self._publish_signals()

    def _publish_signals(self) -> None:
        assert self._waiting
        (values, self._sent), self._waiting = self._waiting, None
        sound = {name: values[at] for name, at in self._columns.items() if abs(values[at]) < _LARGEST}
        if sound:
            self.publish(
                Signals(body=self.settings.body, names=sound, values=sound.values()), time=self._sent
            )
        elif self._columns:
            self.losses.malformed += 1

    def _publish_event(self, stream: Stream, values: Sequence[str | float], time: float) -> None:
        text = " ".join(each if isinstance(each, str) else f"{each:.10g}" for each in values)
        if len(text) > _LONGEST_MARKER:
            self.losses.malformed += 1
        elif self.settings.cues and (cue := read_cue(text)):
            self.publish(cue, time=time)
        else:
            self._doubt(text)
            codes = [each for each in values if not isinstance(each, str)]
            self.publish(
                Generic(body=self.settings.body, topic=stream.name, text=text, values=codes), time=time
            )

    def _doubt(self, text: str) -> None:
        is_new = text not in self._doubted and len(self._doubted) < _MOST_DOUBTS
        if self.settings.cues and is_new and len(text) < _LONGEST_CUE and (mend := mend_for(text)):
            self._doubted.add(text)
            self.log.warning("The marker %r is no cue, and is passed on as an event. %s", text, mend)

    def _name_channels(self, stream: Stream) -> None:
        self._stream, self._waiting, self._misnamed = stream, None, ""
        labels = _labels(stream)
        self._columns = {} if self.settings.signals else labels
        known = labels | {str(number): number for number in range(len(stream.channels))}
        for name, channel in self.settings.signals.items():
            if fold(channel) in known:
                self._columns[name] = known[fold(channel)]
            elif not stream.is_markers:
                self._misnamed = f"The LSL stream has no channel '{channel}'. {suggest(channel, labels)}"


def _labels(stream: Stream) -> dict[str, int]:
    """A channel with no label of its own is called after the stream, or the label that it shares."""
    labels: dict[str, int] = {}
    for number, channel in enumerate(stream.channels):
        name = fold(channel.label or stream.name)
        is_shared = name in labels or (not channel.label and len(stream.channels) > 1)
        labels[f"{name}_{number}" if is_shared else name] = number
    return labels

"""A stream that we read."""

import math
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..schema import fold
from .library import BUFFERED, Channel, clock, library
from .sieve import Sieve

_MOST_CHANNELS, _MOST_VALUES_A_SECOND, _MOST_AT_ONCE = 4096, 2e6, 500
_CLOCKS_COMPARED = 4.0
"""Seconds for which samples wait for the first comparison of the two machines' clocks."""
_GONE_AFTER = 5.0
_AGES = (-1.0, 60.0)
"""Seconds that a sample can be old, if its stamp is on LSL's clock."""


class Stream(NamedTuple):
    name: str
    is_markers: bool
    """Whether it holds text, or calls its numbers markers."""
    is_text: bool
    channels: Sequence[Channel]
    up: str
    handedness: str


class Sample(NamedTuple):
    values: Sequence[Any]
    stamp: float
    """On the sender's clock."""
    taken: float | None
    """The same moment on this machine's `clock`. None if that cannot be known."""


class Inlet:
    """Finds a stream by its name, source id or type, and finds it again when its sender restarts."""

    def __init__(self, name: str | None, type: str | None, sieve: Sieve | None = None) -> None:
        self.stream: Stream | None = None
        """Set while it is connected."""
        self.malformed = 0
        self._name, self._type, self._sieve = name, type, sieve
        self._resolver: Any = None
        self._inlet: Any = None
        self._uid = self._unfit = self._ambiguity = self._mistimed = ""
        self._chosen = self._heard = self._looked = self._sifted = -math.inf

    def open(self) -> None:
        self._resolver = library().ContinuousResolver(forget_after=_GONE_AFTER)

    def close(self) -> None:
        self._resolver = self._inlet = self.stream = None

    def read(self, seconds: float) -> list[Sample]:
        if self._sieve and (self._inlet is None or clock() - self._sifted > 1):
            self._sieve.examine(self._fitting())
            self._sifted = clock()
        try:
            if self._inlet is None and not self._choose():
                time.sleep(seconds)
            elif samples := self._pull(seconds):
                self._heard = clock()
                return samples
        except library().util.TimeoutError:
            pass  # Connecting goes on meanwhile.
        except RuntimeError:  # Its sender has gone.
            self._look_again()
        if self._inlet is not None and clock() - self._heard > _GONE_AFTER:
            self._heard = clock()
            # A machine that is unplugged does not close its connections.
            if self._uid not in (info.uid() for info in self._resolver.results()):
                self._look_again()
        return []

    def why_silent(self) -> str:
        if self.stream:
            return f"The LSL stream '{self.stream.name}' sends nothing. Start it in its program."
        if self._inlet is not None or (self._sieve and self._sieve.is_waiting):
            return "The LSL stream is seen, but does not connect. Open TCP ports 16572 to 16604 there."
        if self._sieve and self._sieve.has_caught_any and not self._unfit:
            own = ", ".join(f"'{info.name()[:60]}'" for info in self._fitting()[:8])
            return (
                f"Only this run's own LSL streams are of type '{self._type}', and they are ignored. "
                f"Start the tracker's program, or set 'stream' to follow one of: {own}."
            )
        wanted = f"named '{self._name}'" if self._name else f"of type '{self._type}'"
        if others := sorted(
            {f"'{info.name()[:60]}' ({info.type()[:20]})" for info in self._resolver.results()}
        ):
            return (
                self._unfit or f"No LSL stream is {wanted}. Set 'stream' to one of: {', '.join(others[:8])}."
            )
        return (
            f"No LSL stream {wanted} is seen, nor any other. Start its program. If it is on another machine, "
            "let UDP port 16571 through both firewalls, or name it under KnownPeers in lsl_api.cfg."
        )

    def flaw(self) -> str:
        if clock() - self._looked > 1:
            rivals = dict.fromkeys(
                f"'{(info.source_id() or info.name())[:120]}'" for info in self._matches()[:8]
            )
            several = f"Several LSL streams fit. Set 'stream' to one of: {', '.join(rivals)}."
            self._ambiguity, self._looked = several if len(rivals) > 1 else "", clock()
        return self._ambiguity or self._mistimed

    def _look_again(self) -> None:
        """With a new resolver, since the old one still lists the stream that has gone."""
        self.close()
        self.open()

    def _matches(self) -> list[Any]:
        return [info for info in self._fitting() if not self._sieve or self._sieve.passes(info)]

    def _fitting(self) -> list[Any]:
        found = self._resolver.results()
        if self._name:
            found = [
                info for info in found if fold(self._name) in (fold(info.name()), fold(info.source_id()))
            ]
        else:
            found = [info for info in found if fold(info.type()) == fold(self._type)]
        return sorted(found, key=lambda info: (info.name(), -info.created_at()))

    def _choose(self) -> bool:
        self._unfit = ""
        if not (found := self._matches()):
            return False
        info, count = found[0], found[0].channel_count()
        if not (0 < count <= _MOST_CHANNELS and count * info.nominal_srate() <= _MOST_VALUES_A_SECOND):
            self._unfit = (
                f"The LSL stream '{info.name()[:60]}' has {count} channels at {info.nominal_srate():g} Hz. "
                f"Send 1 to {_MOST_CHANNELS}, and at most {_MOST_VALUES_A_SECOND:,.0f} values a second."
            )
            return False
        self._uid, self._chosen, self._heard = info.uid(), clock(), clock()
        # liblsl's own recovery would go on with the old description.
        self._inlet = library().StreamInlet(info, max_buflen=BUFFERED, recover=False)
        return True

    def _pull(self, seconds: float) -> list[Sample]:
        if not self.stream:
            self._inlet.open_stream(seconds)
            self.stream = _read_description(self._inlet.info(seconds))
        is_early, correction = clock() - self._chosen < _CLOCKS_COMPARED, None
        try:
            correction = self._inlet.time_correction(seconds if is_early else 0.0)
        except library().util.TimeoutError:
            if is_early:
                raise
        samples: list[Sample] = []
        for attempt in range(_MOST_AT_ONCE):
            try:
                values, stamp = self._inlet.pull_sample(0.0 if attempt else seconds)
            except UnicodeDecodeError:
                self.malformed += 1
                continue
            except RuntimeError:  # What came before the loss is still good, and the next read meets it.
                if not samples:
                    raise
                break
            if values is None:
                break
            samples.append(Sample(values, stamp, self._corrected(stamp, correction)))
        return samples

    def _corrected(self, stamp: float, correction: float | None) -> float | None:
        if correction is None:
            mend = "its clock does not answer. Open UDP ports 16572 to 16604 on its machine"
        elif _AGES[0] < clock() - stamp - correction < _AGES[1]:
            self._mistimed = ""
            return stamp + correction
        else:
            mend = "its stamps are not on LSL's clock. Have its program take them from local_clock()"
        self._mistimed = f"The LSL stream is timed by its arrival, since {mend}."
        return None


def _read_description(info: Any) -> Stream:
    channels, element = [], info.desc().child("channels").child("channel")
    for _ in range(info.channel_count()):
        label, type, unit, marker, bone = (
            element.child_value(key).strip()[:200] for key in (*Channel._fields, "object")
        )
        channels.append(Channel(label, type, unit, marker or bone))
        element = element.next_sibling("channel")
    axes, is_text = info.desc().child("setup").child("axes"), info.channel_format() == library().cf_string
    is_markers = is_text or fold(info.type()) == "markers"
    up, handedness = fold(axes.child_value("up")), fold(axes.child_value("handedness"))
    return Stream(info.name()[:200], is_markers, is_text, channels, up, handedness)

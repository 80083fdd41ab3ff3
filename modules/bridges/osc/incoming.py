"""`bridges.osc_in`."""

import math
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from kinesync import KinesyncError, Module, every, osc
from kinesync.devices import Device, DeviceModule
from kinesync.errors import suggest
from kinesync.extras import require_extra
from kinesync.messages import Cue, SettingChange, Signals
from kinesync.osc import OscMessage
from kinesync.schema import fold
from kinesync.udp import Listen, Listener
from kinesync.v1.control_pb2 import Status

from .addresses import Prefix
from .orders import read_order

_MOST_SIGNALS, _MOST_COMPLAINTS = 64, 100
_LINGER = 0.25
"""Seconds for which a signal is repeated, so that a reader who skips messages misses none."""
_HELD_DOWN = 0.5
"""Seconds within which the same order is no new one. TouchDesigner sends its channels with every frame."""
_COMPLAINT_SHOWN = 10.0


class _Port(Device[OscMessage]):
    def __init__(self, listen: str, port: int) -> None:
        self._listen, self._port = listen, port
        self._listener: Listener | None = None

    def open(self) -> None:
        self._listener = Listener(self._listen, self._port)

    def read(self, seconds: float) -> Sequence[OscMessage]:
        assert self._listener
        messages = []
        for datagram, _ in self._listener.receive(seconds):
            try:
                messages += osc.parse(datagram)
            except ValueError:
                self.malformed += 1
        return messages

    def close(self) -> None:
        if self._listener:
            self._listener.close()

    def why_silent(self) -> str:
        return ""


class OscIn(DeviceModule[OscMessage]):
    """Takes cues, settings and outside signals as OSC. Wire it to a decision module's `controls`."""

    class Settings(Module.Settings):
        port: int = Field(7401, ge=1, le=65535)
        """The UDP port to listen on."""
        listen: Listen = "127.0.0.1"
        """This machine's address on the sender's network, or 0.0.0.0 for all. Anyone there can give cues."""
        prefix: Prefix = "/kinesync"
        """What every address begins with."""
        faders: tuple[str, ...] = ()
        """Signals that are sent only as they change, and so keep their last value rather than go stale."""
        files: tuple[Path, ...] = ()
        """The files that a sender may give to a setting such as `rules`, by their names."""

    settings: Settings
    publishes = (Cue, SettingChange, Signals)
    silence = None

    def setup(self) -> None:
        require_extra("osc", "OSC")
        if missing := [path for path in self.settings.files if not path.exists()]:
            raise KinesyncError("there is no such file. Mend its name under 'files'.", missing[0])
        self._files = {path.name: path for path in self.settings.files}
        self._faders = set(map(fold, self.settings.faders))
        self._signals: dict[str, tuple[float, float]] = {}
        """Each one's value, and until when it holds."""
        self._latest: dict[object, tuple[bytes, float]] = {}
        self._readers: list[str] | None = None
        self._complaints: set[str] = set()
        self._complained = -math.inf

    def make_device(self) -> Device[OscMessage]:
        return _Port(self.settings.listen, self.settings.port)

    def start(self) -> None:
        super().start()
        self.background(self.survey, then=self._note_readers)

    def take(self, reading: OscMessage, arrived: float) -> None:
        address, arguments = "/" + reading[0].removeprefix("/"), reading[1]
        prefix = self.settings.prefix
        try:
            if not f"{address}/".lower().startswith(f"{prefix.lower()}/"):
                raise KinesyncError(f"it does not begin with {prefix}. Add that, or change 'prefix'.")
            order = read_order(address[len(prefix) :], arguments, self._files)
            if isinstance(order, dict):
                self._note_signals(order, arrived)
            elif order is not None:
                self._pass_on(order, arrived)
        except KinesyncError as error:
            self.losses.malformed += 1
            self._complain(f"Ignoring {address[:100]!r}: {error}", arrived)

    def flaw(self) -> str:
        return self.problem if self.now - self._complained < _COMPLAINT_SHOWN else ""

    @every(hz=30)
    def publish_signals(self) -> None:
        now = self.now
        if self._signals:
            values = [value for value, _ in self._signals.values()]
            self.publish(Signals(names=list(self._signals), values=values))
        self._signals = {name: signal for name, signal in self._signals.items() if signal[1] > now}
        self._latest = {topic: last for topic, last in self._latest.items() if now - last[1] < _HELD_DOWN}

    def _note_signals(self, values: dict[str, float], now: float) -> None:
        for name, value in values.items():
            if name not in self._signals and len(self._signals) >= _MOST_SIGNALS:
                raise KinesyncError(f"there are over {_MOST_SIGNALS} signals at once. Send fewer.")
            self._signals[name] = value, math.inf if name in self._faders else now + _LINGER

    def _pass_on(self, order: Cue | SettingChange, now: float) -> None:
        topic: object
        if isinstance(order, Cue):
            topic = order.kind == Cue.KIND_MODE
        else:
            self._require_reader(order.module)
            topic = (fold(order.module), order.name)
        content, last = order.SerializeToString(), self._latest.get(topic)
        self._latest[topic] = content, now
        if last is None or last[0] != content:
            self.publish(order, time=now)

    def _note_readers(self, statuses: list[Status]) -> None:
        if statuses:
            self._readers = [s.module for s in statuses if any(link.source == self.name for link in s.links)]

    def _require_reader(self, module: str) -> None:
        if self._readers is not None and fold(module) not in map(fold, self._readers):
            raise KinesyncError(
                f"no module '{module}' has '{self.name}' among its 'controls'. "
                f"{suggest(module, self._readers)}"
            )

    def _complain(self, complaint: str, now: float) -> None:
        if complaint not in self._complaints and len(self._complaints) < _MOST_COMPLAINTS:
            self._complaints.add(complaint)
            self.problem = "".join(letter if letter.isprintable() else "?" for letter in complaint)
            self._complained = now

"""`bridges.delay`: a link that takes its time."""

from collections import deque
from typing import NamedTuple

from pydantic import Field, field_validator

from kinesync import every
from kinesync.bus.contract import STREAMS, UNRECORDED
from kinesync.errors import suggest
from kinesync.flexible import Flexible, Ports
from kinesync.messages import MESSAGE_TYPES, Message
from kinesync.wiring.draft import match_name

_MOST_BYTES = 64_000_000
_ROOM_FOR_EVENTS = 8_000_000
"""Bytes that streams leave free, since a lost event is not made good by the next."""
_BOOKKEEPING = 200
"""Bytes that a waiting message takes beyond its own."""


class _Held(NamedTuple):
    kind: type[Message]
    payload: bytes


class Delay(Flexible):
    """Sends on what it gets, in order and a fixed time later, as if it had only then happened."""

    class Settings(Flexible.Settings):
        seconds: float = Field(ge=0, le=60)
        """How long each message waits. The times in its envelope move on by as much."""
        types: list[str] = Field(default_factory=list)
        """The messages to pass on, as in `[Skeleton, SkeletonLost]`. Unset, all but pictures and sound."""

        @field_validator("types")
        @classmethod
        def _are_known(cls, written: list[str]) -> list[str]:
            names = [kind.__name__ for kind in MESSAGE_TYPES.values()]
            if unknown := [name for name in written if not match_name(name, names)]:
                raise ValueError(f"there is no message '{unknown[0]}'. {suggest(unknown[0], names)}")
            return [match_name(name, names) or name for name in written]

    settings: Settings

    @classmethod
    def ports(cls, settings: Settings) -> Ports:
        kinds = [
            kind
            for kind in MESSAGE_TYPES.values()
            if (kind.__name__ in settings.types if settings.types else kind not in UNRECORDED)
        ]
        return Ports(publishes=kinds, inputs={"messages": kinds})

    def setup(self) -> None:
        self._held: deque[_Held] = deque()
        self._bytes = 0
        self._sources: set[str] = set()

    def receive(self, input: str, message: Message) -> None:
        self._sources.add(message.envelope.source)
        kind, payload = type(message), message.SerializeToString()
        room = _MOST_BYTES - self._bytes - _ROOM_FOR_EVENTS * (kind in STREAMS)
        if len(payload) + _BOOKKEEPING > room:
            self.losses.lost += 1
            self.problem = "More is coming than it can hold. Lower 'seconds', or list fewer 'types'."
            return
        self._held.append(_Held(kind, payload))
        self._bytes += len(payload) + _BOOKKEEPING
        self.at(self.now + self.settings.seconds, self._release)

    @every(hz=5)
    def follow_sources(self) -> None:
        """Readers learn that a source is gone as they would without the delay, once all of it is sent."""
        self.available = bool(self._held) or not self._sources or any(map(self.hears, self._sources))
        if self._bytes < _MOST_BYTES / 2:
            self.problem = ""

    def _release(self) -> None:
        kind, payload = self._held.popleft()
        self._bytes -= len(payload) + _BOOKKEEPING
        message, seconds = kind.FromString(payload), self.settings.seconds
        self.available = True
        self.publish(message, time=message.envelope.time + seconds, cause=message.envelope.cause + seconds)

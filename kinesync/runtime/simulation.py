"""A whole platform in one process, on a simulated clock."""

import math
from collections import deque
from collections.abc import Iterable
from operator import attrgetter
from typing import Self

from ..messages import Message
from ..module import Module
from .host import Host
from .spec import ModuleSpec
from .surroundings import Surroundings

DEFAULT_DURATION = 60.0
"""Seconds, when nothing is played that ends."""
_LINK_DELAY = 0.001
"""Seconds that a message travels. Were it 0, two modules that answer each other would stop the clock."""
_NEXT_DUE = attrgetter("next_due")


class Simulation:
    """At one moment, messages go first, in the order of sending; then timers, in the wiring's order."""

    def __init__(self, specs: Iterable[ModuleSpec], *, seed: int) -> None:
        self.now = 0.0
        self._hosts: list[Host] = []
        self._modules: dict[str, Module] = {}
        self._lossless: list[Host] = []
        self._readers: dict[tuple[str, type[Message]], list[Host]] = {}
        self._in_flight: deque[tuple[float, type[Message], bytes, list[Host]]] = deque()
        for spec in specs:
            surroundings = Surroundings(self._is_available)
            host = spec.host(seed=seed, clock=lambda: self.now, send=self._send, surroundings=surroundings)
            self._modules[spec.name] = host.module
            self._hosts.append(host)
            if spec.lossless:
                self._lossless.append(host)
            for source, kinds in spec.subscriptions().items():
                for kind in kinds:
                    self._readers.setdefault((source, kind), []).append(host)

    @property
    def natural_duration(self) -> float | None:
        """How long until every module that plays something finite has ended."""
        return max((h.module.duration for h in self._hosts if h.module.duration is not None), default=None)

    def __enter__(self) -> Self:
        for host in self._hosts:
            host.start()
        return self

    def __exit__(self, *_: object) -> None:
        for host in self._hosts:
            if host not in self._lossless:
                host.module.stop()
        for host in self._lossless:
            for _arrival, kind, payload, readers in list(self._in_flight):
                if host in readers:
                    host.deliver(kind.FromString(payload))
            host.module.stop()

    def run_until(self, end: float) -> None:
        while True:
            host = min(self._hosts, key=_NEXT_DUE)
            arrival = self._in_flight[0][0] if self._in_flight else math.inf
            moment = min(arrival, host.next_due)
            if moment > end:
                break
            self.now = max(self.now, moment)
            if arrival > host.next_due:
                host.run_next()
                continue
            _, kind, payload, readers = self._in_flight.popleft()
            for reader in readers:
                reader.deliver(kind.FromString(payload))
        self.now = end

    def _is_available(self, source: str) -> bool:
        return source in self._modules and self._modules[source].available

    def _send(self, message: Message, payload: bytes) -> None:
        # Through bytes, as on the bus, so that no two modules ever share an object.
        if readers := self._readers.get((message.envelope.source, type(message))):
            self._in_flight.append((self.now + _LINK_DELAY, type(message), payload, readers))

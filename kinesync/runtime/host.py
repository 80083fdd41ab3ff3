"""Drives one module: its handlers, timers and envelopes. It knows no sockets, and is told the time."""

import heapq
import itertools
import logging
import math
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from ..bus.contract import LARGEST_MESSAGE, flaw
from ..errors import KinesyncError
from ..messages import Envelope, Message
from ..module import Module, input_types
from .inputs import Input, InputGate

Offload = Callable[[Callable[[], Any], Callable[[Any], None]], None]
"""Runs `work` elsewhere, and later calls `then` with its result on the host's own thread."""


class Host:
    """The same host serves a live process, a simulation and a test, so a module cannot tell them apart."""

    def __init__(
        self,
        module_class: type[Module],
        name: str,
        settings: Module.Settings,
        inputs: Mapping[str, Input],
        *,
        seed: int,
        clock: Callable[[], float],
        send: Callable[[Message], None],
        offload: Offload | None = None,
    ) -> None:
        self.clock = clock
        self._send = send
        self._offload = offload
        self._gates = {input_name: InputGate(sources) for input_name, sources in inputs.items()}
        self._readable = input_types(module_class)
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._tie_breaker = itertools.count()
        self._sequences: Counter[type[Message]] = Counter()
        self._handling: Envelope | None = None

        self.module = module = module_class()
        module._host = self
        module.name = name
        module.settings = settings
        module.simulated = offload is None
        module.log = logging.getLogger(f"kinesync.modules.{name}")
        module.rng = np.random.default_rng([seed, *name.encode()])
        module.setup()

    def start(self) -> None:
        self.module.start()
        now = self.clock()
        for timer in self.module._timers:
            hz = getattr(self.module.settings, timer.hz) if isinstance(timer.hz, str) else timer.hz
            self.schedule(now, partial(self._tick, getattr(self.module, timer.method), now, hz, 0))

    def deliver(self, message: Message) -> None:
        """Hand a message to every input that takes its source."""
        now = self.clock()
        for input_name, gate in self._gates.items():
            # What an input does not read must not make its source count as live.
            if type(message) in self._readable[input_name] and gate.admits(message, now):
                self.handle(input_name, message)

    def handle(self, input_name: str, message: Message) -> None:
        # A copy, since a handler may publish the very message that it was given.
        envelope = Envelope(time=message.envelope.time, cause=message.envelope.cause)
        for handler in self.module._handlers:
            if handler.kind is type(message) and handler.input == input_name:
                self._call_for(envelope, getattr(self.module, handler.method), message)

    @property
    def next_due(self) -> float:
        return self._agenda[0][0] if self._agenda else math.inf

    def run_next(self) -> None:
        """Run the timer that is due first."""
        heapq.heappop(self._agenda)[2]()

    def schedule(self, time: float, call: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (time, next(self._tie_breaker), call))

    def publish(self, message: Message, time: float | None, cause: float | None) -> None:
        kind = type(message)
        if kind not in self.module.publishes:
            raise KinesyncError(
                f"'{self.module.name}' published a {kind.__name__}, which "
                f"{type(self.module).__name__}.publishes does not list. Add it there."
            )
        now, handling = self.clock(), self._handling
        if time is None:
            time = handling.time if handling else now
        if cause is None:
            cause = handling.cause if handling else time
        envelope = message.envelope
        envelope.source, envelope.sequence = self.module.name, self._sequences[kind] + 1
        envelope.sent, envelope.time, envelope.cause = now, time, cause
        if problem := flaw(message) or (message.ByteSize() > LARGEST_MESSAGE and "it is over 8 MB"):
            raise KinesyncError(f"'{self.module.name}' cannot publish this {kind.__name__}: {problem}.")
        self._sequences[kind] += 1
        self._send(message)

    def background(self, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        finish = partial(self._call_for, self._handling, then)
        if self._offload:
            self._offload(work, finish)
        else:
            self.schedule(self.clock(), partial(finish, work()))

    def _call_for(self, envelope: Envelope | None, call: Callable[[Any], None], argument: Any) -> None:
        self._handling = envelope
        try:
            call(argument)
        finally:
            self._handling = None

    def _tick(self, method: Callable[[], None], origin: float, hz: float, count: int) -> None:
        method()
        # Counted from the origin so that the rate never drifts. Missed ticks are skipped, not made up.
        count = max(count + 1, math.ceil((self.clock() - origin) * hz))
        self.schedule(origin + count / hz, partial(self._tick, method, origin, hz, count))

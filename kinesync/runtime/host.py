"""Drives one module: its handlers, timers and envelopes. It knows no sockets, and is told the time."""

import heapq
import itertools
import logging
import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from ..adjustable import Adjustable
from ..bus.contract import LARGEST_MESSAGE, flaw
from ..bus.tally import Losses
from ..errors import KinesyncError
from ..messages import Message
from ..module import Module
from .inputs import Input, InputGate
from .surroundings import Surroundings

Offload = Callable[[Callable[[], Any], Callable[[Any], None]], None]
"""Runs `work` elsewhere, and later calls `then` with its result on the host's own thread."""
Send = Callable[[Message, bytes], None]
"""Takes a published message, and its bytes."""
_Times = tuple[float, float]
"""An envelope's `time` and `cause`."""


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
        send: Send,
        offload: Offload | None = None,
        surroundings: Surroundings | None = None,
    ) -> None:
        self.clock = clock
        self.inputs = inputs
        self.surroundings = surroundings or Surroundings()
        self._send = send
        self._offload = offload
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._tie_breaker = itertools.count()
        self._sequences: dict[type[Message], int] = dict.fromkeys(module_class.publishes, 0)
        self._handling: _Times | None = None

        self.module = module = module_class()
        module._host = self
        module.name = name
        module.settings = settings
        module.simulated = offload is None
        module.log = logging.getLogger(f"kinesync.modules.{name}")
        module.rng = np.random.default_rng([seed, *name.encode()])
        module.losses = Losses()

        self._handlers: dict[tuple[str, type[Message]], list[Callable[[Any], None]]] = {}
        for handler in module._handlers:
            self._handlers.setdefault((handler.input, handler.kind), []).append(
                getattr(module, handler.method)
            )
        # By type too, since what an input does not read must not make its source count as live.
        self._routes: dict[tuple[str, type[Message]], list[tuple[str, InputGate | None]]] = {}
        for input_name, wired in inputs.items():
            gate = InputGate(wired.sources) if wired.first_live else None
            for source, (reading, kind) in itertools.product(wired.sources, self._handlers):
                if reading == input_name:
                    self._routes.setdefault((source, kind), []).append((input_name, gate))
        if isinstance(module, Adjustable):
            module._set_up_with_last_good_files()
        else:
            module.setup()

    def start(self) -> None:
        self.module.start()
        now = self.clock()
        for timer in self.module._timers:
            hz = getattr(self.module.settings, timer.hz) if isinstance(timer.hz, str) else timer.hz
            self.schedule(now, partial(self._tick, getattr(self.module, timer.method), now, hz, 0))

    def deliver(self, message: Message) -> None:
        """Hand a message to every input that takes its source."""
        for input_name, gate in self._routes.get((message.envelope.source, type(message)), ()):
            if gate is None or gate.admits(message, self.clock()):
                self.handle(input_name, message)

    def handle(self, input_name: str, message: Message) -> None:
        # Read now, since a handler may publish the very message that it was given.
        envelope = message.envelope
        times = (envelope.time, envelope.cause)
        for handler in self._handlers.get((input_name, type(message)), ()):
            self._call_for(times, handler, message)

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
        if kind not in self._sequences:
            raise KinesyncError(
                f"'{self.module.name}' published a {kind.__name__}, which "
                f"{type(self.module).__name__}.publishes does not list. Add it there."
            )
        now, handling = self.clock(), self._handling
        if time is None:
            time = handling[0] if handling else now
        if cause is None:
            cause = handling[1] if handling else time
        envelope = message.envelope
        envelope.source, envelope.sequence = self.module.name, self._sequences[kind] + 1
        envelope.sent, envelope.time, envelope.cause = now, time, cause
        payload = message.SerializeToString()
        if problem := flaw(message) or (len(payload) > LARGEST_MESSAGE and "it is over 8 MB"):
            raise KinesyncError(f"'{self.module.name}' cannot publish this {kind.__name__}: {problem}.")
        self._sequences[kind] += 1
        self._send(message, payload)

    def background(self, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        finish = partial(self._call_for, self._handling, then)
        if self._offload:
            self._offload(work, finish)
        else:
            self.schedule(self.clock(), partial(finish, work()))

    def _call_for(self, times: _Times | None, call: Callable[[Any], None], argument: Any) -> None:
        self._handling = times
        try:
            call(argument)
        finally:
            self._handling = None

    def _tick(self, method: Callable[[], None], origin: float, hz: float, count: int) -> None:
        method()
        # Counted from the origin so that the rate never drifts. Missed ticks are skipped, not made up.
        count = max(count + 1, math.ceil((self.clock() - origin) * hz))
        self.schedule(origin + count / hz, partial(self._tick, method, origin, hz, count))

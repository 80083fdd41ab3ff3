"""One module on the bus and on the wall clock."""

import math
import queue
import socket
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import zmq

from ..bus.directory import Directory
from ..bus.inbox import Inbox, Subscription
from ..bus.outlet import Outlet
from ..bus.peer import Peer
from ..v1.control_pb2 import Probe, Status
from .spec import ModuleSpec

_RENEW_WHILE_CONNECTING = 0.03
_RENEW_WHILE_CONNECTED = 0.25
_RETRY_BACKLOG = 0.01
_QUIET = 0.15
"""Seconds of silence after which a lossless module believes that nothing more is on its way."""


class Node:
    """Everything but `stop` and background work runs on the thread that calls `run`."""

    def __init__(self, spec: ModuleSpec, directory: Directory, seed: int) -> None:
        # Unix time, so that processes agree, but steady even if the system clock is set.
        epoch = time.time() - time.perf_counter()
        self._clock: Callable[[], float] = lambda: epoch + time.perf_counter()
        self._started = self._stopping = False
        self._renew_at = -math.inf
        self._errands: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._bell, self._bell_pull = socket.socketpair()

        self._context = zmq.Context()
        self._outlet = Outlet(self._context, spec.name, directory.fixed.get(spec.name))
        self._inbox = Inbox(lossless=spec.lossless)
        self._subscriptions = [
            Subscription(
                Peer(self._context, partial(directory.find, source)),
                source,
                [kind.__name__ for kind in kinds],
                self._inbox,
            )
            for source, kinds in spec.subscriptions().items()
        ]
        self._host = spec.host(seed=seed, clock=self._clock, send=self._outlet.publish, offload=self._offload)
        directory.announce(spec.name, self._outlet.address)

        self._when_readable: dict[Any, Callable[[], None]] = {
            self._outlet.socket: partial(self._outlet.serve, self._answer),
            self._bell.fileno(): self._run_errand,
            **{each.peer.socket: each.collect for each in self._subscriptions},
        }
        self._poller = zmq.Poller()
        for readable in self._when_readable:
            self._poller.register(readable, zmq.POLLIN)

    def run(self) -> None:
        try:
            while not self._stopping:
                self._turn()
            if self._started and self._inbox.lossless:
                self._drain()
        finally:
            self._close()

    def stop(self) -> None:
        """Make `run` return. Any thread may call this."""
        self._hand_over(partial(setattr, self, "_stopping", True))

    def _turn(self) -> None:
        """One timer and one message at most, so that neither starves the other and streams stay fresh."""
        self._renew_subscriptions()
        busy = self._started and self._inbox
        wait = 0.0 if busy else min(self._renew_at, self._next_timer) - self._clock()
        if self._outlet.has_backlog:
            self._outlet.flush()
            wait = min(wait, _RETRY_BACKLOG)
        self._poll(wait)
        if self._next_timer <= self._clock():
            self._host.run_next()
        if self._started and self._inbox:
            self._host.deliver(self._inbox.take())

    @property
    def _next_timer(self) -> float:
        return self._host.next_due if self._started else math.inf

    @property
    def _ready(self) -> bool:
        return all(subscription.welcomed for subscription in self._subscriptions)

    def _poll(self, seconds: float) -> None:
        for readable, _ in self._poller.poll(max(0, math.ceil(seconds * 1000))):
            self._when_readable[readable]()

    def _renew_subscriptions(self) -> None:
        if (now := self._clock()) >= self._renew_at:
            self._renew_at = now + (_RENEW_WHILE_CONNECTED if self._ready else _RENEW_WHILE_CONNECTING)
            for subscription in self._subscriptions:
                subscription.renew()

    def _answer(self, probe: Probe) -> Status:
        if probe.start and self._ready and not self._started:
            self._host.start()
            self._started = True
        module, losses = self._host.module, self._inbox.losses
        return Status(
            module=module.name,
            ready=self._ready,
            started=self._started,
            page=module.page,
            skipped=losses.skipped,
            lost=losses.lost,
            malformed=losses.malformed + self._outlet.malformed,
        )

    def _offload(self, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        def do_work() -> None:
            try:
                self._hand_over(partial(then, work()))
            except Exception as error:
                self._hand_over(partial(_reraise, error))

        # A daemon, so that work which never returns cannot keep the process alive.
        threading.Thread(target=do_work, daemon=True).start()

    def _hand_over(self, errand: Callable[[], None]) -> None:
        self._errands.put(errand)
        self._bell_pull.send(b"!")

    def _run_errand(self) -> None:
        self._bell.recv(1)
        self._errands.get()()

    def _drain(self) -> None:
        # Sources that other launchers run go on talking, hence the deadline.
        deadline = self._clock() + 4 * _QUIET
        heard = self._clock()
        while self._inbox or self._clock() < min(heard + _QUIET, deadline):
            self._poll(_RETRY_BACKLOG)
            while self._inbox:
                self._host.deliver(self._inbox.take())
                heard = self._clock()

    def _close(self) -> None:
        try:
            if self._started:
                self._host.module.stop()
        finally:
            self._outlet.close()
            for subscription in self._subscriptions:
                subscription.peer.close()
            self._context.term()


def _reraise(error: Exception) -> None:
    raise error

"""Kinesync's sender, relay and receiver: ordinary modules."""

import itertools
import time

from benchmarks.bus.turns import Stopwatch, Turn, squats
from kinesync import Module, on
from kinesync.messages import Coupling, Skeleton


class _Timed(Module):
    class Settings(Module.Settings):
        turn: Turn

    settings: Settings


class Sender(_Timed):
    publishes = (Skeleton,)

    def start(self) -> None:
        turn = self.settings.turn
        self._frames = zip(turn.ticks(), itertools.cycle(squats(turn.rate)))
        self._schedule()

    def _schedule(self) -> None:
        if frame := next(self._frames, None):
            tick, self._skeleton = frame
            self.at(self.now + tick - time.perf_counter(), self._send)

    def _send(self) -> None:
        self.publish(self._skeleton, time=time.perf_counter())
        self._schedule()


class Relay(Module):
    publishes = (Skeleton,)

    @on("source", Skeleton)
    def pass_on(self, skeleton: Skeleton) -> None:
        self.publish(skeleton)


class Receiver(_Timed):
    def start(self) -> None:
        self._stopwatch = Stopwatch(self.settings.turn)

    @on("source", Skeleton, Coupling)
    def time_it(self, message: Skeleton | Coupling) -> None:
        self._stopwatch.stop(message.envelope.cause)

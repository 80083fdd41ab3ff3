"""Small modules for tests to wire together."""

import os
import threading
import time
from pathlib import Path

import numpy as np

from kinesync import Module, every, on
from kinesync.body import to_skeleton
from kinesync.messages import Generic, Skeleton, SkeletonLost


class Talker(Module):
    """Numbered events from its very first moment, each with a random value, and a pose with each."""

    class Settings(Module.Settings):
        rate: float = 50
        begin: float = 0
        end: float = 1e9
        crash_after: int = 10**9
        notes: Path | None = None

    publishes = (Generic, Skeleton, SkeletonLost)

    def start(self):
        self.count, self.origin = 0, self.now
        self.at(self.now + self.settings.end, lambda: self.publish(SkeletonLost(body=self.name)))

    @every(hz="rate")
    def talk(self):
        if self.count >= self.settings.crash_after:
            raise RuntimeError("as planned")
        if self.settings.begin <= self.now - self.origin < self.settings.end:
            self.count += 1
            self.publish(Generic(topic="count", values=[self.count, self.rng.random()]))
            self.publish(to_skeleton(np.full((15, 3), self.count), self.name))


class Relay(Module):
    """Passes on events, and says whose poses it sees."""

    publishes = (Generic,)
    needs = ("heard",)

    @on("heard", Generic)
    def pass_on(self, event):
        if event.topic == "count":
            self.publish(Generic(topic="relayed", text=str(os.getpid()), values=event.values))

    @on("seen", Skeleton, SkeletonLost)
    def report(self, message):
        self.publish(Generic(topic=type(message).__name__, body=message.body))


class Ponderer(Module):
    """Ticks while slow work goes on."""

    publishes = (Generic,)

    def start(self):
        self.background(self.ponder, then=lambda text: self.publish(Generic(topic="done", text=text)))

    def ponder(self):
        time.sleep(0.5)
        return threading.current_thread().name

    @every(hz=50)
    def tick(self):
        self.publish(Generic(topic="tick"))

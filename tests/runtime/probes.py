"""Small modules for tests to wire together."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Literal

import numpy as np

from kinesync import Module, every, on
from kinesync.body import to_skeleton
from kinesync.messages import Generic, Image, Skeleton, SkeletonLost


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


class Fragile(Module):
    """Passes on events, and has one mishap in a run."""

    class Settings(Module.Settings):
        mishap: Literal["stall", "hang", "raise"]

    publishes = (Generic,)

    @on("heard", Generic)
    def pass_on(self, event):
        if event.values[0] == 30 and not self.recall("has happened"):
            self.remember("has happened", True)
            print("here it comes")
            if self.settings.mishap == "raise":
                raise RuntimeError("as planned")
            time.sleep(10 if self.settings.mishap == "stall" else 1000)
        self.publish(Generic(topic="relayed", values=event.values))

    @on("heard", Skeleton)
    def report_age(self, skeleton):
        self.publish(Generic(topic="age", values=[self.now - skeleton.envelope.sent]))


class Filmer(Module):
    publishes = (Image, Generic)

    @every(hz=20)
    def film(self):
        self.publish(Image(jpeg=b"a face"))
        self.publish(Generic())


class Stubborn(Module):
    """Starts a process of its own, and never stops."""

    def start(self):
        subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(1000)"])

    def stop(self):
        time.sleep(1000)


class Timekeeper(Module):
    """Tells how wrong a source's times arrive, by the counter that all namespaces of a machine share."""

    publishes = (Generic,)

    def start(self):
        self.epoch = max(self.now - time.perf_counter() for _ in range(20))

    @every(hz=20)
    def tell(self):
        now = self.now
        self.publish(Generic(topic="counter", text=repr(now - self.epoch)), time=now)

    @on("heard", Generic)
    def compare(self, event):
        if event.topic == "counter":
            error = event.envelope.time - self.epoch - float(event.text)
            self.publish(Generic(topic="error", values=[error]))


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

"""A light module for live blocks, which does what the files in its folder of cues tell it."""

from pathlib import Path

from kinesync import Module, every
from kinesync.messages import Generic, Readiness, SkeletonDetected


class Actor(Module):
    class Settings(Module.Settings):
        cues: Path = Path()

    publishes = (Generic, Readiness, SkeletonDetected)

    def start(self):
        if self.is_cued("refuse"):
            raise RuntimeError("as planned")
        self.count = 0
        self.publish(Readiness(preparing="Loading."))

    @every(hz=20)
    def act(self):
        self.count += 1
        self.publish(Generic(topic="count", values=[self.count]))
        if self.is_cued("loaded"):
            self.publish(Readiness())
        if self.is_cued("tracked"):
            self.publish(SkeletonDetected(body="partner"))
        if self.is_cued("crash"):
            raise RuntimeError("as planned")

    def is_cued(self, name):
        cue = self.settings.cues / name
        return cue.exists() and not cue.unlink()

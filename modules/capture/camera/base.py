"""What the modules that have one camera share."""

from kinesync import KinesyncError, Module, every
from kinesync.messages import CameraStatus, FaceLandmarks, Skeleton, SkeletonDetected, SkeletonLost

from .feed import STATUS_RATE, Develop, Feed, FeedSettings


class CameraCapture(Module):
    """A subclass calls `prepare`, then `offer` for each picture, and `turn_off` when they stop."""

    class Settings(FeedSettings):
        body: str | None = None
        """The name that its person gets. By default, the module's."""
        position: tuple[float, float] = (0.0, 0.0)
        """[x, z] in metres: where the person is put when first seen."""

    settings: Settings
    publishes = (Skeleton, SkeletonDetected, SkeletonLost, CameraStatus, FaceLandmarks)

    def setup(self) -> None:
        self.feed = Feed(self, self.settings.body or self.name, self.settings.position)

    def prepare(self) -> None:
        """Load the models in the background. Then `on_prepared` or `on_unprepared` is called."""
        self.feed.prepare(lambda error: self.on_unprepared(error) if error else self.on_prepared())
        self.problem = self.feed.problem

    def on_prepared(self) -> None:
        """Pictures can be tracked from now on."""

    def on_unprepared(self, error: KinesyncError) -> None:
        raise error

    def offer(self, time: float, develop: Develop) -> None:
        self.feed.offer(time, develop)
        self.problem = self.feed.problem

    def turn_off(self, problem: str = "") -> None:
        self.feed.turn_off(problem)
        self.problem = problem

    @every(hz=STATUS_RATE)
    def report_while_idle(self) -> None:
        self.feed.report_if_idle()

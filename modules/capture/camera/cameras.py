"""Tracks the visitors who turn on their cameras on the stage's pages."""

from pydantic import Field

from kinesync import KinesyncError, Module, every, on
from kinesync.messages import (
    CameraStatus,
    Cutout,
    FaceLandmarks,
    Image,
    Input,
    Presence,
    Skeleton,
    SkeletonDetected,
    SkeletonLost,
)

from ..senders import Senders
from .feed import STATUS_RATE, Feed, FeedSettings, from_jpeg


class CamerasCapture(Module):
    """Tracks several visitors' cameras, each under its own body, and cuts out those who are replicants."""

    class Settings(FeedSettings):
        most: int = Field(1, ge=0, le=32)
        """How many cameras are tracked at once. Each costs most of a core. The others wait their turn."""

    settings: Settings
    publishes = (Skeleton, SkeletonDetected, SkeletonLost, CameraStatus, FaceLandmarks, Cutout)
    needs = ("page",)

    def setup(self) -> None:
        self._cameras = Senders()
        self._tracked: dict[str, Feed] = {}
        self._free = [Feed(self) for _ in range(self.settings.most)]
        """The last has been used last, so its models are loaded if any are."""
        self._replicants: set[str] = set()

    @on("page", Image)
    def see(self, image: Image) -> None:
        is_new = image.body not in self._cameras
        if not (image.body and self._cameras.hear(image.body, self.now)):
            return
        if is_new:
            self._fill_places()
        if feed := self._tracked.get(image.body):
            feed.offer(image.envelope.time, from_jpeg(image.jpeg))

    @on("page", Input)
    def use(self, used: Input) -> None:
        if used.control == "camera.join":
            self._cameras.expect(used.body)
        elif used.control == "camera.leave" and self._cameras.leave(used.body, self.now):
            self._release([used.body])

    @on("page", Presence)
    def note(self, presence: Presence) -> None:
        body, is_gone = presence.body, presence.status == Presence.STATUS_GONE
        if presence.replicant and not is_gone:
            self._replicants.add(body)
        else:
            self._replicants.discard(body)
        if feed := self._tracked.get(body):
            feed.is_replicant = body in self._replicants
        if is_gone and self._cameras.leave(body, self.now):
            self._release([body])

    @every(hz=STATUS_RATE)
    def report(self) -> None:
        """The status with no body tells the pages that they can offer a camera."""
        self._release(self._cameras.drop_silent(self.now))
        self.publish(CameraStatus())
        for feed in self._tracked.values():
            feed.report_if_idle()
        for ahead, body in enumerate(self._waiting()):
            self.publish(CameraStatus(body=body, on=True, problem=self._excuse(ahead)))

    def _waiting(self) -> list[str]:
        return [body for body in self._cameras if body not in self._tracked]

    def _fill_places(self) -> None:
        for body in self._waiting()[: len(self._free)]:
            feed = self._tracked[body] = self._free.pop()
            feed.body, feed.is_replicant = body, body in self._replicants
            feed.prepare(self._prepared)

    def _prepared(self, error: KinesyncError | None) -> None:
        if error:
            self.log.warning("%s", error)

    def _release(self, bodies: list[str]) -> None:
        for body in bodies:
            if feed := self._tracked.pop(body, None):
                feed.turn_off()
                self._free.append(feed)
            else:
                self.publish(CameraStatus(body=body))
        self._fill_places()

    def _excuse(self, ahead: int) -> str:
        most = self.settings.most
        if not most:
            return "Cameras are not tracked here. You can take part without yours."
        if failure := next((feed.problem for feed in self._tracked.values() if feed.problem), ""):
            return failure
        place = f"number {ahead + 1} in line" if ahead else "next"
        limit = f"Only {most} camera{'s' * (most > 1)} can be tracked at once."
        return f"{limit} Leave yours on: it is {place} when somebody turns theirs off."

"""Tracks whoever joins from the stage's page with their camera."""

from kinesync import KinesyncError, every, on
from kinesync.messages import Image, Input

from ..senders import SILENCE
from .base import CameraCapture
from .feed import from_jpeg


class BrowserCapture(CameraCapture):
    """Tracks a person in the pictures that a browser sends. The first camera to join keeps it."""

    needs = ("images",)

    def setup(self) -> None:
        super().setup()
        self._camera: str | None = None
        self._left: str | None = None
        self._heard = 0.0

    @on("images", Image)
    def see(self, image: Image) -> None:
        # Streams and events travel apart, so a camera's last picture may come after its leave.
        if self._camera is None and image.body != self._left:
            self._camera = image.body
            self.prepare()
        if image.body == self._camera:
            self._heard = self.now
            self.offer(image.envelope.time, from_jpeg(image.jpeg))

    @on("images", Input)
    def hear(self, used: Input) -> None:
        if used.control == "camera.leave" and used.body == self._camera:
            self._left = used.body
            self._release()

    @every(hz=2)
    def notice_silence(self) -> None:
        if self._camera is not None and self.now - self._heard > SILENCE:
            self._release()

    def on_unprepared(self, error: KinesyncError) -> None:
        self.problem = str(error)

    def _release(self) -> None:
        self._camera = None
        self.turn_off()

"""Plays a video as if a camera were watching it happen."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from kinesync.extras import require_extra

from .base import CameraCapture

if TYPE_CHECKING:
    from kinesync.vision.video import Frame


class VideoCapture(CameraCapture):
    """Tracks a person in a video, at its true speed. A simulation tracks every frame."""

    class Settings(CameraCapture.Settings):
        path: Path
        """The video."""
        loop: bool = False
        """Start again at the end."""
        speed: float = Field(1.0, ge=0.01, le=100)
        """2 plays it twice as fast."""

    settings: Settings

    def setup(self) -> None:
        super().setup()
        require_extra("webcam", "Tracking a video")
        from kinesync.vision.video import Video

        self._video = Video(self.settings.path)
        if not self.settings.loop:
            self.duration = self._video.duration / self.settings.speed

    def start(self) -> None:
        self.prepare()

    def on_prepared(self) -> None:
        self._origin = self.now
        self._read()

    def _read(self) -> None:
        played = (self.now - self._origin) * self.settings.speed
        self.background(partial(self._video.read, played), then=self._schedule)

    def _schedule(self, frame: Frame | None) -> None:
        """Counted from the origin, so that lateness never adds up."""
        if frame:
            due = self._origin + frame.time / self.settings.speed
            self.at(due, partial(self._show, frame, due))
        else:
            self._origin += self._video.duration / self.settings.speed
            self.at(self._origin, self._end)

    def _show(self, frame: Frame, due: float) -> None:
        self.offer(due, lambda: frame.picture)
        self._read()

    def _end(self) -> None:
        if not self.feed.saw_someone:
            raise self._video.nobody_error()
        if self.settings.loop:
            self._video.rewind()
            self._read()
        else:
            self.turn_off()

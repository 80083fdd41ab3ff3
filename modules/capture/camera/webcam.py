"""Tracks a person in front of a camera on this machine."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import NonNegativeInt, field_validator

from kinesync import KinesyncError, every
from kinesync.extras import require_extra

from .base import CameraCapture

if TYPE_CHECKING:
    from kinesync.vision.network import Picture

_RETRY = 1.0
"""Seconds between attempts to open a camera that has gone."""
_SILENCE = 2.0
"""Seconds for which a driver may hang on a picture before its camera counts as gone."""


class WebcamCapture(CameraCapture):
    """Tracks a person with a camera on this machine, and finds the camera again if it is unplugged."""

    class Settings(CameraCapture.Settings):
        device: NonNegativeInt | str = 0
        """The camera's number, or a path such as /dev/video2."""

        @field_validator("device")
        @classmethod
        def _as_number(cls, given: int | str) -> int | str:
            return int(given) if isinstance(given, str) and given.isdecimal() else given

    settings: Settings

    def setup(self) -> None:
        super().setup()
        require_extra("webcam", "Tracking with a camera")
        self._heard: float | None = None

    def start(self) -> None:
        if self.simulated:
            raise KinesyncError(
                "a simulation opens no camera, since its clock is not the world's. "
                "Use 'kinesync run', or film yourself and give --partner VIDEO."
            )
        from kinesync.vision.device import Device

        self._device = Device(self.settings.device)
        self.background(self._device.read, then=self._opened)

    def stop(self) -> None:
        if not self.simulated:
            self._device.close()

    def diagnose(self) -> list[str]:
        from kinesync.vision.device import Device

        device = Device(self.settings.device)
        try:
            return [] if device.read() is not None else [device.diagnosis()]
        finally:
            device.close()

    def on_prepared(self) -> None:
        self._read()

    @every(hz=2)
    def notice_silence(self) -> None:
        if self._heard is not None and self.now - self._heard > _SILENCE:
            self._gone()

    def _opened(self, picture: Picture | None) -> None:
        if picture is None:
            raise KinesyncError(self._device.diagnosis())
        self.prepare()

    def _read(self) -> None:
        """Reading never waits for tracking, or old pictures would queue in the driver."""
        self.background(self._device.read, then=self._got)

    def _got(self, picture: Picture | None) -> None:
        if picture is None:
            self._gone()
            self.at(self.now + _RETRY, self._read)
            return
        if self._heard is None:
            self.log.info("Camera %s is on.", self.settings.device)
        self._heard = self.now
        self.offer(self.now, lambda: picture)
        self._read()

    def _gone(self) -> None:
        if not self.problem:
            self._heard = None
            self.turn_off(
                f"Camera {self.settings.device} has stopped sending pictures. "
                "Plug it in again, and tracking resumes by itself."
            )

"""`capture.openvr`."""

from dataclasses import asdict

from pydantic import Field, TypeAdapter, field_validator

from kinesync.errors import suggest
from kinesync.messages import Headset
from kinesync.schema import fold

from ..base import Tracker, TrackerSettings
from ..frames import Frame
from ..three_point import Calibration
from ..three_point.parts import EXTRAS, HANDS
from ..three_point.wearer import CalibratedFrame, Wearer
from .device import SteamVr

_WORN = (*HANDS, *EXTRAS)


class OpenVrCapture(Tracker):
    """A body from a SteamVR headset, its controllers and any extra trackers."""

    class Settings(TrackerSettings):
        rate: float = Field(90.0, ge=10, le=250)
        """Poses a second."""
        joints: dict[str, str] = Field(default_factory=dict)
        """Serial numbers that override roles: waist, chest, and left_ or right_ hand, elbow, knee, foot."""
        wrist: tuple[float, float, float] = (0.02, 0.0, -0.13)
        """Metres left, up and ahead from the left controller to its wrist. The right is mirrored."""

        @field_validator("joints")
        @classmethod
        def _check_joints(cls, given: dict[str, str]) -> dict[str, str]:
            for part in given:
                if fold(part) not in _WORN:
                    raise ValueError(f"no tracker can be worn on '{part}'. {suggest(part, _WORN)}")
            if len(set(map(fold, given.values()))) < len(given):
                raise ValueError("'joints' has one serial number twice. Give each part its own")
            return {fold(part): serial for part, serial in given.items()}

        @field_validator("wrist")
        @classmethod
        def _check_wrist(cls, given: tuple[float, float, float]) -> tuple[float, float, float]:
            if max(map(abs, given)) > 0.5:
                raise ValueError("'wrist' is too far from the controller. Give it in metres")
            return given

    settings: Settings
    publishes = (*Tracker.publishes, Headset)

    def setup(self) -> None:
        super().setup()
        self._calibration = TypeAdapter(Calibration | None).validate_python(self.recall("calibration"))
        self._has_advised = False

    def make_device(self) -> SteamVr:
        settings = self.settings
        return SteamVr(Wearer(settings.wrist, self._calibration), settings.joints, settings.rate)

    def take(self, frame: Frame, arrived: float) -> None:
        assert isinstance(frame, CalibratedFrame)
        if frame.calibration and frame.calibration is not self._calibration:
            self._keep(frame.calibration)
        elif not (self._calibration or self._has_advised):
            self._has_advised = True
            self.log.info(
                "To calibrate, stand upright, look ahead, hold your arms straight out to the sides, and "
                "pull both triggers for a second. Without triggers, hold still for three."
            )
        super().take(frame, arrived)

    def _keep(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self.remember("calibration", asdict(calibration))
        self.log.info(
            "Calibrated: eyes %.2f m high, %.2f m from wrist to wrist, extra trackers: %s.",
            calibration.size.eye_height,
            calibration.size.span,
            ", ".join(part for part in EXTRAS if part in calibration.mounts) or "none",
        )

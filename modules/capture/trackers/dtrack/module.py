"""`capture.dtrack`."""

import re
from typing import Self

from pydantic import Field, field_validator, model_validator

from kinesync.udp import Listen
from kinesync.wiring.file import split_address

from ..base import Tracker, TrackerSettings
from ..room import JointMap, Unit, Up
from .device import DTrack
from .people import USUAL_JOINTS, Mapper, Source
from .protocol import PORT

_FIREWALL_PORT = 50107


class DTrackCapture(Tracker):
    """A person in an ART tracking system: a human model, or plain bodies worn on the joints."""

    class Settings(TrackerSettings):
        port: int = Field(PORT, ge=1, le=65535)
        """The UDP port that DTrack sends to."""
        listen: Listen = "127.0.0.1"
        """This machine's address on DTrack's network, or 0.0.0.0 for all of them."""
        group: str | None = None
        """The multicast address that DTrack sends to, if it does."""
        controller: str | None = None
        """The controller's address, as HOST or HOST:PORT. A packet to it opens a stateful firewall."""
        up: Up = "z"
        """The room's axis that points up: z if it was calibrated as Normal, y as Powerwall."""
        unit: Unit = "mm"
        """The unit of DTrack's positions."""
        source: Source = "human"
        """What `joints` refers to: a `human` model's joints (6dj), or plain `bodies` (6d) and Flysticks."""
        joints: JointMap = Field({})
        """Ids from 0, as in `{head: 0, left_hand: flystick1}`. By default, a 20-joint model's usual ones."""
        list_ids: bool = False
        """Show each tracked id and its position in the log, `status` and `doctor`, to write `joints` by."""

        @field_validator("controller")
        @classmethod
        def _is_address(cls, given: str | None) -> str | None:
            if given is not None:
                split_address(given, _FIREWALL_PORT)
            return given

        @field_validator("joints")
        @classmethod
        def _are_ids(cls, given: dict[str, int | str]) -> dict[str, int | str]:
            return {joint: _id(joint, written) for joint, written in given.items()}

        @model_validator(mode="after")
        def _fit_the_source(self) -> Self:
            if self.source == "bodies" and not (self.joints or self.list_ids):
                raise ValueError(
                    "plain bodies need 'joints', as in {head: 0}. Set 'list_ids' to see their ids"
                )
            if self.source == "human" and any(isinstance(id, str) for id in self.joints.values()):
                raise ValueError("a human model has no Flystick. Set 'source' to 'bodies'")
            return self

    settings: Settings

    def make_device(self) -> DTrack:
        settings = self.settings
        joints = settings.joints or (USUAL_JOINTS if settings.source == "human" else {})
        return DTrack(
            settings.listen,
            settings.port,
            settings.group,
            Mapper(settings.source, joints, settings.up, settings.unit),
            split_address(settings.controller, _FIREWALL_PORT) if settings.controller else None,
            settings.list_ids,
        )


def _id(joint: str, written: int | str) -> int | str:
    if not (match := re.fullmatch(r"(flystick)?[ _]?(\d{1,6})", str(written).strip().lower())):
        raise ValueError(f"'{joint}' cannot be '{written}'. Write an id from 0, or one such as flystick0")
    return f"flystick{int(match[2])}" if match[1] else int(match[2])

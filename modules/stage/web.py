"""`stage.web`: shows bodies and their interaction in a browser, and lets a person join in."""

from pathlib import Path
from typing import Self, get_args

from pydantic import Field, model_validator

from kinesync import KinesyncError, Module, every, on
from kinesync.bus.layout import interface_for
from kinesync.errors import suggest
from kinesync.messages import (
    Answer,
    Audio,
    CameraStatus,
    Cue,
    Drive,
    Errand,
    Features,
    Headset,
    Image,
    Input,
    LiveSettings,
    Presence,
    SettingChange,
    Teaching,
)

from .access import LOOPBACK, Access, access_for, own_identity
from .console import Console
from .files import Avatars, require_bundle
from .health import Health
from .room import Prompts, Room
from .scene import Scene, Shown
from .server import StageServer
from .traces import Traces
from .uplink import Arrival, Uplink
from .viewer import Programme
from .world.guests import Guests
from .world.state import Worldly

_ENTRANCE = 5.0
"""Seconds in which bodies usually appear. A wiring does not list their names."""


class WebStage(Module):
    """Shows bodies, their movements, coupling and talk in a browser, and publishes what is done there."""

    class Settings(Module.Settings):
        port: int | None = Field(default=None, ge=0, le=65535)
        """The page's port on this machine. Unset, it is 5463, or a free one if that is taken."""
        listen: str = Field(default=LOOPBACK, min_length=1)
        """An address or name of this machine, or 0.0.0.0 for all. Beyond loopback: HTTPS and a token."""
        certificate: Path | None = None
        """Your own for HTTPS, in PEM format. Unset, a self-signed one is made."""
        private_key: Path | None = None
        """The certificate's key, unless its file holds that too."""
        avatars: dict[str, Path] = Field(default_factory=dict)
        """A VRM or GLB file for each body that should wear one, as in `{agent: coach.vrm}`."""
        viewpoint: str | None = None
        """The body through whose eyes the page looks. Unset, it shows everybody from outside."""
        prompts: Prompts = Field(default_factory=list)
        """Up to 8 topics to talk about, of up to 120 characters each, shown on a board in the room."""
        visitors: int = Field(default=12, ge=0, le=200)
        """How many people may join a shared world from its pages. Any number may watch."""
        patience: float = Field(default=60, ge=0, le=86_400)
        """Seconds for which a visitor's avatar stays in a shared world after their page has gone."""

        @model_validator(mode="after")
        def _has_certificate_for_key(self) -> Self:
            if self.private_key and not self.certificate:
                raise ValueError("'private_key' needs its 'certificate'. Give both, or neither")
            return self

    settings: Settings
    publishes = (Audio, Image, Input, SettingChange, Presence, Errand, Drive, Answer, Headset)

    def setup(self) -> None:
        self._avatars = Avatars(self.settings.avatars)
        self._scene = Scene(lambda: self.now, self._avatars.addresses)
        self._traces, self._console = Traces(lambda: self.now), Console(lambda: self.now)
        self._uplink = Uplink(lambda: self.now, self.losses)
        self._server: StageServer | None = None

    def start(self) -> None:
        if self.simulated:
            return
        settings = self.settings
        access = access_for(settings.listen, settings.certificate, settings.private_key)
        earlier_port = self.recall("port")  # After a crash, open pages look for the stage where it was.
        room = Room(viewpoint=settings.viewpoint, prompts=settings.prompts)
        self._guests = Guests(
            lambda: self.now,
            self._uplink.put,
            most=settings.visitors,
            patience=settings.patience,
            memory=self.recall("guests"),
        )
        shown = self._scene, self._traces, self._console
        self._server = StageServer(
            Programme(*shown, self._uplink, Health(self.survey), room=room, guests=self._guests),
            settings.port,
            earlier_port=earlier_port,
            access=access,
            files=self._avatars.read(),
            losses=self.losses,
        )
        self.remember("port", self._server.port)
        self.page = self._server.url
        if earlier_port is None:
            access.explain(self.log)
        self._pass_on([])
        self.at(self.now + _ENTRANCE, self._check_names)

    def stop(self) -> None:
        if self._server:
            self._server.close()

    def diagnose(self) -> list[str]:
        faults = []
        for check in (require_bundle, self._try_listening):
            try:
                check()
            except KinesyncError as error:
                faults.append(str(error))
        return faults

    @on("show", *get_args(Shown))
    @on("world", *get_args(Worldly))
    def show(self, message: Shown | Worldly) -> None:
        if self._server:
            self._scene.add(message)

    @on("controls", Cue)
    def begin_afresh(self, cue: Cue) -> None:
        self._scene.talk.begin_afresh(cue)

    @on("show", Features)
    def trace(self, features: Features) -> None:
        if self._server:
            self._traces.add(features)

    @on("show", LiveSettings, Teaching)
    @on("camera", CameraStatus)
    def offer(self, message: LiveSettings | Teaching | CameraStatus) -> None:
        self._console.add(message)

    @every(hz=2.5)
    def keep_guests(self) -> None:
        if self._server:
            self._guests.tick()

    def _try_listening(self) -> None:
        settings = self.settings
        own_identity(settings.listen, settings.certificate, settings.private_key)
        if settings.port:
            Access(interface_for(settings.listen)).listen(settings.port).close()

    def _check_names(self) -> None:
        for body in sorted(set(self.settings.avatars) - set(names := self._scene.names)):
            self.log.warning("No body named '%s' has come to wear its avatar. %s", body, suggest(body, names))
        if (viewer := self.settings.viewpoint) and viewer not in names:
            self.log.warning(
                "No body named '%s' has come to be the viewpoint. %s", viewer, suggest(viewer, names)
            )

    def _pass_on(self, arrivals: list[Arrival]) -> None:
        if any(isinstance(arrival, Presence) for arrival in arrivals):
            self.remember("guests", self._guests.memory)
        for arrival in arrivals:
            self.publish(arrival, time=arrival.envelope.time or None)
        self.background(self._uplink.take, then=self._pass_on)

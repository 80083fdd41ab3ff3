"""`stage.web`: shows bodies and their interaction in a browser, and lets a person join in."""

from pathlib import Path
from typing import get_args

from pydantic import Field

from kinesync import KinesyncError, Module, on
from kinesync.errors import suggest
from kinesync.formats.files import require_file
from kinesync.messages import CameraStatus, Image, Input, LiveSettings, SettingChange, Teaching

from .console import Console
from .scene import Scene, Shown
from .server import StageServer
from .uplink import Arrival, Uplink

_LARGEST_AVATAR = 200_000_000
_ENTRANCE = 5.0
"""Seconds in which bodies usually appear. A wiring does not list their names."""


class WebStage(Module):
    """Shows bodies, their movements and their coupling in a browser, and publishes what is done there."""

    class Settings(Module.Settings):
        port: int | None = Field(default=None, ge=0, le=65535)
        """The page's port on this machine. Unset, it is 5463, or a free one if that is taken."""
        avatars: dict[str, Path] = Field(default_factory=dict)
        """A VRM or GLB file for each body that should wear one, as in `{agent: coach.vrm}`."""

    settings: Settings
    publishes = (Image, Input, SettingChange)

    def setup(self) -> None:
        for path in self.settings.avatars.values():
            _require_avatar(path)
        self._addresses = {body: f"avatars/{number}" for number, body in enumerate(self.settings.avatars)}
        self._scene = Scene(lambda: self.now, self._addresses)
        self._console, self._uplink = Console(lambda: self.now), Uplink(lambda: self.now)
        self._server: StageServer | None = None

    def start(self) -> None:
        if self.simulated:
            return
        files = {self._addresses[body]: path.read_bytes() for body, path in self.settings.avatars.items()}
        self._server = StageServer(
            self._scene, self.settings.port, files=files, console=self._console, uplink=self._uplink
        )
        self.page = self._server.url
        self._pass_on([])
        self.at(self.now + _ENTRANCE, self._check_wearers)

    def stop(self) -> None:
        if self._server:
            self._server.close()

    @on("show", *get_args(Shown))
    def show(self, message: Shown) -> None:
        if self._server:
            self._scene.add(message)

    @on("show", LiveSettings, Teaching)
    @on("camera", CameraStatus)
    def offer(self, message: LiveSettings | Teaching | CameraStatus) -> None:
        self._console.add(message)

    def _check_wearers(self) -> None:
        for body in sorted(set(self.settings.avatars) - set(names := self._scene.names)):
            self.log.warning("No body named '%s' has come to wear its avatar. %s", body, suggest(body, names))

    def _pass_on(self, arrivals: list[Arrival]) -> None:
        for arrival in arrivals:
            self.publish(arrival, time=arrival.envelope.time or None)
        self.background(self._uplink.take, then=self._pass_on)


def _require_avatar(path: Path) -> None:
    require_file(path, _LARGEST_AVATAR)
    with path.open("rb") as file:
        head = file.read(64)
    if not head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"glTF", b"{")):
        raise KinesyncError("this is neither VRM nor glTF. Export it as .vrm or .glb, as Blender can.", path)

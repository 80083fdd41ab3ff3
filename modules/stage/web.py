"""`stage.web`: shows bodies and their interaction in a browser."""

from typing import get_args

from pydantic import Field

from kinesync import Module, on

from .scene import Scene, Shown
from .server import StageServer


class WebStage(Module):
    """Shows bodies, their movements and their coupling in a browser."""

    class Settings(Module.Settings):
        port: int | None = Field(default=None, ge=0, le=65535)
        """The page's port on this machine. Unset, it is 5463, or a free one if that is taken."""

    settings: Settings

    def setup(self) -> None:
        self._scene = Scene(clock=lambda: self.now)
        self._server: StageServer | None = None

    def start(self) -> None:
        if not self.simulated:
            self._server = StageServer(self._scene, self.settings.port)
            self.page = self._server.url

    def stop(self) -> None:
        if self._server:
            self._server.close()

    @on("show", *get_args(Shown))
    def show(self, message: Shown) -> None:
        if self._server:
            self._scene.add(message)

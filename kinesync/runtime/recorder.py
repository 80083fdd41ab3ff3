"""The module behind `--record`."""

from pathlib import Path

from ..bus.contract import UNRECORDED
from ..errors import KinesyncError
from ..formats.recording import RecordingWriter
from ..messages import MESSAGE_TYPES, Message
from ..module import Module, every, on
from .inputs import Input
from .spec import ModuleSpec

RECORDER = "(recorder)"
"""Its name, which no wiring can use."""


class Recorder(Module):
    class Settings(Module.Settings):
        path: Path
        wiring: str
        seed: int

    settings: Settings

    def start(self) -> None:
        path = self.settings.path
        try:
            self._file = path.open("wb")
        except OSError as error:
            raise KinesyncError(f"cannot be written: {error.strerror}.", path) from None
        self._writer = RecordingWriter(
            self._file, wiring=self.settings.wiring, seed=self.settings.seed, start=self.now
        )

    @on("all", *(kind for kind in MESSAGE_TYPES.values() if kind not in UNRECORDED))
    def write(self, message: Message) -> None:
        self._writer.write(message)

    @every(hz=2)
    def flush(self) -> None:
        self._writer.flush()

    def stop(self) -> None:
        self._writer.finish()
        self._file.close()


def recorder_spec(path: Path, sources: tuple[str, ...], wiring: str, seed: int) -> ModuleSpec:
    settings = {"path": str(path.absolute()), "wiring": wiring, "seed": seed}
    return ModuleSpec(RECORDER, f"{__name__}:Recorder", settings, {"all": Input(sources)}, lossless=True)

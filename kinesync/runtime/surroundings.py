"""What a module can learn of the run around it."""

import json
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..bus.directory import Directory
from ..bus.monitor import Monitor
from ..errors import KinesyncError
from ..formats.files import replacing
from ..v1.control_pb2 import Status

_log = logging.getLogger(__name__)


class Surroundings:
    """As they are in a simulation or a test, where nothing restarts and there are no processes to survey."""

    def __init__(self, hears: Callable[[str], bool] = lambda _: True) -> None:
        self.hears = hears
        self.memory: dict[str, Any] = {}

    def remember(self, name: str, value: Any) -> None:
        self.memory[name] = json.loads(json.dumps(value))

    def survey(self) -> list[Status]:
        return []

    def keep(self, name: str, original: Path, content: bytes) -> None:
        """Keep a copy of a file for the rest of the run, under the name of its setting."""

    def kept(self, name: str, original: Path) -> Path | None:
        return None


class LiveSurroundings(Surroundings):
    def __init__(self, directory: Directory, module: str, hears: Callable[[str], bool]) -> None:
        super().__init__(hears)
        self._directory = directory
        self._file = directory.file(module, "memory")
        self._copies = directory.file(module, "kept")
        self._monitor: Monitor | None = None
        self._surveying = threading.Lock()
        with suppress(OSError, ValueError):
            self.memory = json.loads(self._file.read_bytes())

    def remember(self, name: str, value: Any) -> None:
        super().remember(name, value)
        try:
            with replacing(self._file, overwrite=True) as scratch:
                scratch.write_text(json.dumps(self.memory), "ascii")
        except KinesyncError as error:
            _log.warning("A restart would forget '%s'. %s", name, error)

    def survey(self) -> list[Status]:
        with self._surveying:
            self._monitor = self._monitor or Monitor(self._directory)
            return self._monitor.survey(patience=0.6)

    def keep(self, name: str, original: Path, content: bytes) -> None:
        try:
            with replacing(self._copies / name / original.name, overwrite=True) as scratch:
                scratch.write_bytes(content)
        except KinesyncError as error:
            _log.warning("A restart would need %s as it then is. %s", original.name, error)

    def kept(self, name: str, original: Path) -> Path | None:
        copy = self._copies / name / original.name
        return copy if copy.is_file() else None

"""All that a module's process is told by its launcher."""

from dataclasses import dataclass

from ..bus.clock import Clock
from ..bus.directory import Directory
from .spec import ModuleSpec


@dataclass(frozen=True)
class Orders:
    spec: ModuleSpec
    directory: Directory
    clock: Clock
    seed: int
    recorders: tuple[str, ...] = ()
    """This launcher's lossless modules, which the wiring does not list."""
    restarts: int = 0

    def reader_name(self, module: str) -> str:
        """Every launcher's recorder has the same name, and none should be sent what was kept for another."""
        return f"{module} {self.clock.name}" if module in self.recorders else module

    def readers(self) -> dict[str, bool]:
        """Who is known to read the module, and whether losslessly."""
        wired = dict.fromkeys(self.directory.layout.readers(self.spec.name), False)
        recorders = [*map(self.reader_name, self.recorders), *self.directory.recorder_names()]
        return wired | dict.fromkeys(recorders, True)

"""Where a user's files are: at home, or in a worker's copy of their folders."""

import os
import site
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ..runtime.spec import ModuleSpec

_SYSTEM = ("/dev", "/etc", "/proc", "/sys", "/usr/share", "/usr/lib")


@dataclass(frozen=True)
class Places:
    wiring_folders: tuple[str, ...]
    """As named, and with links resolved."""
    working_folder: str
    root: str = ""
    """What a worker has put before every path."""
    moves: dict[str, str] = field(default_factory=dict)
    """From each path that a setting may hold to its copy."""

    def enter(self, specs: Iterable[ModuleSpec]) -> list[ModuleSpec]:
        """Make this process feel at home."""
        os.chdir(self.working_folder)
        return list(map(self._moved_spec, specs))

    def shorten(self, text: str) -> str:
        """With paths from the wiring's folder on, so that they are the same on any machine."""
        for folder in sorted(self.wiring_folders, key=len, reverse=True):
            if Path(folder).name:
                text = text.replace(folder + os.sep, "")
        return text.replace(self.root, "")

    def _moved_spec(self, spec: ModuleSpec) -> ModuleSpec:
        file, _, class_name = spec.use.rpartition(":")
        return replace(spec, use=f"{self._moved(file)}:{class_name}", settings=self._moved(spec.settings))

    def _moved(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._moved(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self._moved, value))
        return self.moves.get(value, value) if isinstance(value, str) else value


def tidy(path: Path | str) -> Path:
    """Absolute and without `..`. Links stay, since a file is looked for beside the link."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def is_installed(path: Path) -> bool:
    """Whether every machine has its own: part of Python, a library, the system, or a fetched model."""
    return not _installations().isdisjoint(path.parents)


@cache
def _installations() -> set[Path]:
    folders = [
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
        *site.getsitepackages(),
        site.getusersitepackages(),
        str(user_cache_path("kinesync", appauthor=False)),
        *_SYSTEM,
    ]
    for package in ("kinesync", "kinesync_modules", "kinesync_scenarios"):
        spec = find_spec(package)
        folders += (spec and spec.submodule_search_locations) or []
    return {form for folder in folders for form in (tidy(folder), Path(folder).resolve())}

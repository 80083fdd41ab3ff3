"""The user's files on which a sweep depends."""

import hashlib
import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ..errors import KinesyncError
from ..scenarios import scenarios
from .places import is_installed, tidy
from .sources import mentioned_files

_KEY_SUFFIXES = {".keys", ".key", ".pem", ".p12", ".pfx", ".env"}


@dataclass(frozen=True)
class Inventory:
    folder: Path
    """The wiring's."""
    named: set[Path]
    """By a setting: files, folders, and what does not exist."""
    read: dict[Path, tuple[int, int]]
    """Code, and what was seen to be read, each with its size and time of change."""
    unread: set[Path]
    """Named, but not touched while setting up. A run may read it later, or write it."""

    @classmethod
    def take(cls, folder: Path, named: set[Path], seen: set[Path], output: Path) -> Self:
        homes = {tidy(folder), *map(tidy, named), *(tidy(path).parent for path in named)}
        built_in = homes & {wiring.parent for wiring in scenarios().values()}

        def is_wanted(path: Path) -> bool:
            place = tidy(path)
            is_own = path in named or not is_installed(place) or not built_in.isdisjoint(place.parents)
            return is_own and path.is_file() and not _is_private(place, homes)

        code = (path for path in named | seen if path.suffix == ".py" and is_wanted(path))
        mentioned = mentioned_files(code)
        read = set(filter(is_wanted, seen | {path for path in mentioned if path.suffix == ".py"}))
        unread = named | mentioned
        for path in named:
            is_broad = any(each.is_relative_to(tidy(path)) for each in (Path.home(), tidy(folder)))
            if path.is_dir() and not is_broad and not any(file.is_relative_to(path) for file in read):
                unread |= set(_files_under(path, tidy(output)))
        unread = {path for path in unread - read if is_wanted(path) and not _is_result(path, output)}
        return cls(folder, named, {path: _stamp(path) for path in read}, unread)

    def require_unedited(self) -> None:
        for path, stamp in self.read.items():
            if _stamp(path) != stamp:
                raise KinesyncError(
                    "was edited during the sweep, which stops rather than mix two versions. "
                    "Undo the edit to go on, or add --force to start afresh.",
                    path,
                )

    def digests(self, earlier: Collection[str]) -> dict[str, str]:
        """By path from the wiring's folder. An empty one stands for what the runs may have written."""
        digests = {self.name(path): self._listing(path) for path in self.named}
        for path in self.unread:
            is_under_known = any(self.name(parent) in earlier for parent in path.parents)
            if self.name(path) in earlier or not is_under_known:
                digests[self.name(path)] = _digest(path)
        return digests | {self.name(path): _digest(path) for path in self.read}

    def name(self, path: Path) -> str:
        try:
            return Path(os.path.relpath(path.resolve(), self.folder.resolve())).as_posix()
        except ValueError:  # On another drive.
            return path.as_posix()

    def _listing(self, folder: Path) -> str:
        """A folder of movements changes when one is added, too."""
        kinds = {path.suffix for path in self.read if path.parent == folder}
        if not kinds or tidy(self.folder).is_relative_to(tidy(folder)):
            return ""
        names = sorted(path.name for path in folder.glob("[!.]*") if path.suffix in kinds)
        return hashlib.sha256(ascii(names).encode()).hexdigest()


def _is_private(path: Path, homes: set[Path]) -> bool:
    """A key, or something hidden that no setting names, such as ~/.ssh/config or .env."""
    for part in (path, *path.parents):
        if any(home.is_relative_to(part) for home in homes):
            break
        if part.name.startswith("."):
            return True
    try:
        with path.open("rb") as file:
            head = file.read(200).lstrip()
    except OSError:
        return True
    return path.suffix.lower() in _KEY_SUFFIXES or (head.startswith(b"-----BEGIN") and b"PRIVATE KEY" in head)


def _is_result(path: Path, output: Path) -> bool:
    return tidy(path).parent == tidy(output) and path.stem == "sweep" and path.suffix != ".py"


def _files_under(folder: Path, output: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "__")) and tidy(Path(parent, name)) != output
        ]
        yield from (Path(parent, name) for name in files)


def _stamp(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:
        return -1, -1
    return status.st_size, status.st_mtime_ns


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

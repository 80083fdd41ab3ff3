"""A user's files on their way to a worker, which lays them out as they lay at home."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ..errors import KinesyncError
from ..formats.files import LARGEST_DATA
from .inventory import Inventory
from .places import Places, tidy

_DOCUMENTS = (".yaml", ".yml", ".xml", ".json", ".toml")


@dataclass(frozen=True, eq=False, repr=False)
class Parcel:
    """It holds texts rather than paths, since a worker may run another system."""

    files: dict[str, bytes]
    folders: set[str]
    spellings: dict[str, str]
    """From a path as a setting or a document holds it to its place in the parcel."""
    wiring_folders: tuple[str, ...]
    working_folder: str

    @classmethod
    def pack(cls, inventory: Inventory) -> Self:
        sizes = {path: path.stat().st_size for path in {*inventory.read, *inventory.unread}}
        if (size := sum(sizes.values())) > LARGEST_DATA:
            raise KinesyncError(
                f"this is the largest of {size / 1e9:.1f} GB of files for the workers, and the limit is "
                f"{LARGEST_DATA / 1e9:g} GB. Sweep over fewer files at a time.",
                max(sizes, key=sizes.__getitem__),
            )
        files = {_place(path): path.read_bytes() for path in sizes}
        inventory.require_unedited()
        paths, homes = {*sizes, *inventory.named}, (inventory.folder, inventory.folder.resolve())
        passed = (parent for path in paths for parent in (path, *path.parents) if parent.is_dir())
        return cls(
            files=files,
            folders=set(map(_place, (*homes, Path.cwd(), *passed))),
            spellings={str(path): _route(path) for path in paths},
            wiring_folders=tuple(map(_route, homes)),
            working_folder=_place(Path.cwd()),
        )

    def __sizeof__(self) -> int:
        """Dask weighs this against a run's time when it chooses a worker."""
        return sum(map(len, self.files.values()))

    def unpack(self, root: Path) -> Places:
        moves = {spelling: str(root / place) for spelling, place in self.spellings.items()}
        for folder in (*self.folders, *self.wiring_folders):
            (root / folder).mkdir(parents=True, exist_ok=True)
        for place, content in self.files.items():
            is_document = place.lower().endswith(_DOCUMENTS)
            (root / place).write_bytes(_redirected(content, moves) if is_document else content)
        wiring_folders = tuple(str(root / folder) for folder in self.wiring_folders)
        return Places(wiring_folders, str(root / self.working_folder), str(root), moves)


def _place(path: Path) -> str:
    return _route(tidy(path))


def _route(path: Path) -> str:
    """From the top of the disk, with a drive as a folder. It keeps `..`, which errors repeat."""
    if ".." in Path(os.path.normpath(Path(*path.parts[1:]))).parts:
        path = tidy(path)  # It would climb out of the copy.
    return Path("".join(filter(str.isalnum, path.drive)), *path.parts[1:]).as_posix()


def _redirected(document: bytes, moves: dict[str, str]) -> bytes:
    """A scene may name a picture by its whole path."""
    copies = {os.fsencode(old): os.fsencode(Path(new).as_posix()) for old, new in moves.items()}
    if not (mentioned := sorted((old for old in copies if old in document), key=len, reverse=True)):
        return document
    whole = rb"(?<![\w./\\-])(?:%b)(?![\w.-])" % b"|".join(map(re.escape, mentioned))
    return re.sub(whole, lambda found: copies[found[0]], document)

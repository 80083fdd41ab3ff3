"""Finds labelled takes in folders."""

import logging
from collections.abc import Sequence
from pathlib import Path

from kinesync import KinesyncError
from kinesync.formats import read_motion

from .pack import IDLE, OTHER, UNKNOWN, Take

_SUFFIXES = (".csv", ".tsv", ".bvh", ".mcap")

_log = logging.getLogger("kinesync.teach")


def find_takes(folders: Sequence[Path]) -> list[Path]:
    """Every motion file under these folders, once each and in a fixed order."""
    found: dict[Path, Path] = {}
    for folder in folders:
        if not folder.is_dir():
            raise KinesyncError(
                "no such folder. Name one that has a folder of takes for each gesture.", folder
            )
        files = [
            path for path in sorted(folder.rglob("*")) if path.is_file() and not _is_hidden(path, folder)
        ]
        takes = [path for path in files if path.suffix.lower() in _SUFFIXES]
        if not takes:
            raise KinesyncError(f"holds no motion file. Takes end in {', '.join(_SUFFIXES)}.", folder)
        if others := [path for path in files if path.suffix.lower() not in _SUFFIXES]:
            _log.warning("Left out %d files that are not motion files, such as %s.", len(others), others[0])
        found |= {path.resolve(): path for path in takes}
    return list(found.values())


def read_take(path: Path) -> Take:
    """A take's label is its folder's name, and its person is the folder above."""
    folder = path.absolute().parent
    if folder.name.casefold() in (IDLE, UNKNOWN):
        cause = f"'{folder.name}' is one of the recogniser's own answers. Rename the folder to '{OTHER}'."
        raise KinesyncError(cause, path.parent)
    label = OTHER if folder.name.casefold() == OTHER else folder.name
    return Take(label, read_motion(path), person=folder.parent.name)


def _is_hidden(path: Path, folder: Path) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)

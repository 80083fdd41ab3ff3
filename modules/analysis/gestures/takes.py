"""Gathers labelled takes from folders and from earlier packs."""

import hashlib
import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from kinesync import KinesyncError
from kinesync.errors import suggest
from kinesync.formats import ReadOptions, read_motion
from kinesync.formats.motion import VIDEO_SUFFIXES
from kinesync.schema import fold

from .pack import IDLE, OTHER, UNKNOWN, Take, load_pack
from .windows import Method

_SUFFIXES = (".csv", ".tsv", ".bvh", ".mcap", *VIDEO_SUFFIXES)
_SHORTEST = 0.1

_log = logging.getLogger("kinesync.teach")


@dataclass
class Material:
    """Takes, with the choices that earlier packs were taught with."""

    takes: list[Take] = field(default_factory=list)
    mirror: dict[str, bool] = field(default_factory=dict)
    method: Method = "lda"

    def spelling(self, name: str) -> str:
        """The label that a user means by this name."""
        labels = {fold(take.label): take.label for take in self.takes}
        if fold(name) not in labels:
            raise KinesyncError(f"there is no gesture '{name}'. {suggest(name, labels.values())}")
        return labels[fold(name)]

    def remove(self, name: str) -> None:
        label = self.spelling(name)
        self.takes = [take for take in self.takes if take.label != label]
        self.mirror.pop(label, None)


def gather(sources: Sequence[Path], for_videos: ReadOptions | None = None) -> Material:
    """A take that is given twice counts once, so that adding a folder again does no harm.

    Labels that differ only in case, spaces or dashes are one gesture, spelt as it first was.
    """
    material = Material()
    spellings: dict[str, str] = {}
    unique: dict[tuple[str, bytes], Take] = {}
    for source in sources:
        if source.is_dir():
            takes = list(_read_folder(source, for_videos))
        elif source.is_file() and source.suffix.lower() not in _SUFFIXES:
            pack = load_pack(source)
            if not (takes := list(pack.takes)):
                raise KinesyncError("this pack keeps no takes to learn from. Teach a new one.", source)
            material.mirror, material.method = material.mirror | pack.mirror, pack.method
        else:
            raise KinesyncError(
                "no such folder. Name one that has a folder of takes for each gesture.", source
            )
        for take in takes:
            content = take.motion.times.tobytes() + take.motion.positions.astype(np.float32).tobytes()
            label = spellings.setdefault(fold(take.label), take.label)
            unique.setdefault((label, hashlib.sha256(content).digest()), replace(take, label=label))
    material.takes = list(unique.values())
    return material


def _read_folder(folder: Path, for_videos: ReadOptions | None) -> Iterator[Take]:
    entries = [path for path in sorted(folder.rglob("*")) if not _is_hidden(path, folder)]
    files = [path for path in entries if path.is_file()]
    paths = [path for path in files if path.suffix.lower() in _SUFFIXES]
    if not paths:
        raise KinesyncError(f"holds no motion file. Takes end in {', '.join(_SUFFIXES)}.", folder)
    if others := [path for path in files if path.suffix.lower() not in _SUFFIXES]:
        _log.warning("Left out what is not a motion file (%d), such as %s.", len(others), others[0])
    for empty in sorted(set(filter(Path.is_dir, entries)).difference(*(path.parents for path in paths))):
        _log.warning("Left out %s, which holds no take.", empty)
    return (_read_take(path, for_videos) for path in tqdm(paths, unit="take", leave=False, disable=None))


def _read_take(path: Path, for_videos: ReadOptions | None) -> Take:
    """A take's label is its folder's name, and its person is the folder above."""
    folder = Path(os.path.abspath(path)).parent  # noqa: PTH100 (a link's own name is the label)
    if folder.name.casefold() in (IDLE, UNKNOWN):
        cause = f"'{folder.name}' is one of the recogniser's own answers. Rename the folder to '{OTHER}'."
        raise KinesyncError(cause, path.parent)
    label = OTHER if folder.name.casefold() == OTHER else folder.name
    motion = read_motion(path, for_videos if path.suffix.lower() in VIDEO_SUFFIXES else None)
    if motion.duration < _SHORTEST:
        raise KinesyncError(f"a take must last {_SHORTEST} s or more. Record it again, or remove it.", path)
    if np.isnan(motion.positions).all():
        raise KinesyncError("nobody is in this take. Record it again, or remove it.", path)
    return Take(label, motion, person=folder.parent.name, file=path)


def _is_hidden(path: Path, folder: Path) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)

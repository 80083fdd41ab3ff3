"""A sweep's folder. `sweep.json` says what is run, and `sweep.jsonl` gains a line as each run ends."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from ..errors import KinesyncError
from ..formats.files import replacing, require_file, require_writable
from ..schema import fold
from .grid import plain
from .job import Result

FORMAT_VERSION = 1
TABLE, PAGE, _MANIFEST, _JOURNAL, _LOCK = (f"sweep.{end}" for end in ("csv", "html", "json", "jsonl", "lock"))
_MEND = "Choose another folder, or add --force to discard that sweep."


class Manifest(BaseModel):
    """All that must stay the same for runs to belong in one table."""

    version: int = FORMAT_VERSION
    kinesync: str
    wiring: str
    flags: list[str]
    varied: list[str]
    files: dict[str, str]
    """A digest of each. One that is empty holds the file to nothing."""
    cells: dict[str, str]
    """A digest of the paths in each cell's wiring. From another folder, the same flags name other files."""

    def difference(self, new: "Manifest") -> str | None:
        for what, was, is_now in (
            ("Kinesync", [self.kinesync], [new.kinesync]),
            ("the wiring", [self.wiring], [new.wiring]),
            ("the flags", self.flags, new.flags),
            ("--vary of", self.varied, new.varied),
        ):
            if was != is_now:
                return f"with {what} {' '.join(was) or '(none)'}, not {' '.join(is_now) or '(none)'}"
        for name, digest in self.files.items():
            if digest and new.files.get(name, digest) != digest:
                return f"before {name} was changed"
        if any(new.cells.get(cell, digest) != digest for cell, digest in self.cells.items()):
            return "when the same names meant other files"
        return None

    def extended(self, new: "Manifest") -> Self:
        return self.model_copy(update={"files": new.files | self.files, "cells": new.cells | self.cells})


class _Line(BaseModel):
    settings: dict[str, str]
    seed: int
    outcomes: dict[str, float]
    error: str


def cell_key(settings: Mapping[str, str]) -> str:
    """The same however names and numbers are spelt, and in whatever order."""
    return " ".join(sorted(f"{fold(name)}={plain(value)!r}" for name, value in settings.items()))


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def locked(self) -> Iterator[None]:
        require_writable(self.folder / _LOCK, overwrite=True)
        lock = FileLock(self.folder / _LOCK, timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise KinesyncError("another sweep is at work here. Let it end first.", self.folder) from None
        except OSError as error:
            raise KinesyncError(f"cannot be written: {error.strerror}.", self.folder) from None
        try:
            yield
        finally:
            lock.release()

    def manifest(self) -> Manifest | None:
        """That of the sweep which is here already."""
        path = self.folder / _MANIFEST
        if not path.exists():
            for name in (TABLE, PAGE, _JOURNAL):
                require_writable(self.folder / name, overwrite=False)
            return None
        require_file(path)
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            content = json.loads(path.read_bytes())
            if content["version"] > FORMAT_VERSION:
                cause = f"this Kinesync reads sweeps of version {FORMAT_VERSION}, not {content['version']}."
                raise KinesyncError(f"{cause} Upgrade it.", path)
            return Manifest.model_validate(content)
        raise KinesyncError(f"this is damaged, or is not a sweep's. {_MEND}", path)

    def begin(self, manifest: Manifest, earlier: Manifest | None) -> None:
        """Go on from `earlier`. Without it, whatever sweep is here is discarded."""
        if earlier is None:
            for name in (_JOURNAL, TABLE, PAGE):
                require_writable(self.folder / name, overwrite=True)
                (self.folder / name).unlink(missing_ok=True)
        elif difference := earlier.difference(manifest):
            raise KinesyncError(f"holds a sweep that was run {difference}. {_MEND}", self.folder)
        else:
            manifest = earlier.extended(manifest)
        with replacing(self.folder / _MANIFEST, overwrite=True) as scratch:
            scratch.write_text(json.dumps(manifest.model_dump(), indent=1) + "\n", "ascii")

    def results(self) -> dict[tuple[str, int], Result]:
        """By `cell_key` and seed. A run whose line was cut short or damaged has not been run."""
        results = {}
        if (path := self.folder / _JOURNAL).exists():
            require_file(path)
            with path.open("rb") as journal:
                for text in journal:
                    with suppress(ValidationError, ValueError):
                        line = _Line.model_validate(json.loads(text))
                        results[cell_key(line.settings), line.seed] = Result(line.outcomes, line.error)
        return results

    def add(self, settings: Mapping[str, str], seed: int, result: Result) -> None:
        line: dict[str, Any] = {"settings": settings, "seed": seed, **vars(result)}
        try:
            with (self.folder / _JOURNAL).open("a", encoding="ascii") as journal:
                # The break comes first, to part this line from one that a kill has cut short.
                journal.write("\n" * bool(journal.tell()) + json.dumps(line))
        except OSError as error:
            cause = f"cannot be written: {error.strerror}. Mend that, and the same command goes on."
            raise KinesyncError(cause, self.folder / _JOURNAL) from None

"""Sets modules up before the first run, to find their mistakes and see which files they read."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ..errors import KinesyncError
from ..runtime.spec import ModuleSpec
from ..wiring.plan import Plan, make_plan, try_setup
from .design import Design
from .grid import Cell

_SECRET_SETTINGS = {"credentials", "certificate", "private_key"}


@dataclass(frozen=True)
class Trial:
    read: set[Path]
    is_sound: bool = False
    mistake: KinesyncError | None = None


def cells_to_try(plans: dict[Cell, Plan]) -> Iterator[Cell]:
    """Few, which between them have every value and every file."""
    seen: set[object] = set()
    for cell, plan in plans.items():
        traits = {None, *enumerate(cell), *named_paths(plan)}
        if not traits <= seen:
            seen |= traits
            yield cell


def try_cell(design: Design, cell: Cell) -> Trial:
    """For a process of its own, since nothing takes an audit hook off again."""
    read: set[Path] = set()
    written: set[Path] = set()

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            name = os.fsdecode(arguments[0])
            with suppress(ValueError):
                name = source_from_cache(name) if name.endswith(".pyc") else name
            (written if arguments[2] & (os.O_WRONLY | os.O_RDWR) else read).add(Path(name).absolute())

    sys.addaudithook(note)
    try:
        draft = design.draft(cell)
        for spec in make_plan(draft, draft.modules).specs.values():
            try_setup(spec, draft)
    except KinesyncError as error:
        return Trial(set(), mistake=design.blamed(KinesyncError(error.cause, error.file, error.line), cell))
    except (Exception, SystemExit):
        return Trial(read - written)  # The runs will fail in the same way, and the table will say so.
    return Trial(read - written, is_sound=True)


def named_paths(plan: Plan) -> set[Path]:
    """The files of users' modules, and what settings name, whether it exists or not.

    Those that the user has written are absolute. A default may start from the working folder.
    """
    return {path for spec in plan.specs.values() for path in _named_by(spec)}


def _named_by(spec: ModuleSpec) -> Iterator[Path]:
    if (file := spec.use.rpartition(":")[0]).endswith(".py"):
        yield Path(file)
    yield from _paths_within(spec.module_class().Settings.model_validate(spec.settings))


def _paths_within(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, BaseModel):
        yield from _paths_within([item for name, item in value if name not in _SECRET_SETTINGS])
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _paths_within(item)

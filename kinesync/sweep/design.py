"""What a sweep is asked to run, and the checked wiring of each cell of its grid."""

import hashlib
import random
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..errors import KinesyncError
from ..scenarios import scenarios
from ..schema import fold
from ..wiring.draft import Draft
from ..wiring.plan import Plan, make_plan
from .grid import Cell, Grid

_HOPELESS = 200
"""When so many cells, drawn at random, are all refused, the rest are not worth the wait."""


@dataclass(frozen=True)
class Design:
    wiring: Path
    grid: Grid
    assignments: tuple[str, ...] = ()
    partner: str | None = None
    replays: tuple[str, ...] = ()
    duration: float | None = None

    def __post_init__(self) -> None:
        fixed = {fold(assignment.partition("=")[0]) for assignment in self.assignments}
        for axis in self.grid.axes:
            if fold(axis.name) in fixed:
                raise KinesyncError(f"'{axis.name}' is also given by --set. Remove one.", "--vary")

    @property
    def folder(self) -> Path:
        return self.wiring.absolute().parent

    @property
    def called(self) -> str:
        """The wiring as a command names it."""
        return self.wiring.stem if self.wiring in scenarios().values() else str(self.wiring)

    def flags(self) -> list[str]:
        """What all runs share, as `simulate` takes it, and fit to be shown."""
        return [
            *([f"--partner {self.partner}"] if self.partner else []),
            *(f"--replay {replay}" for replay in self.replays),
            *(f"--set {_without_secret(assignment)}" for assignment in self.assignments),
            *([f"--duration {self.duration:.15g}"] if self.duration else []),
        ]

    def draft(self, cell: Cell) -> Draft:
        assignments = [*self.assignments, *self.grid.assignments(cell)]
        return Draft(self.wiring, assignments, self.partner, self.replays)

    def plans(self) -> tuple[dict[Cell, Plan], dict[Cell, KinesyncError]]:
        """The cells that can run, and those whose values do not go together.

        A value that goes with nothing is a mistake, and is raised.
        """
        cells = list(self.grid.cells())
        plans, clashes = {}, {}
        for cell in random.Random(0).sample(cells, len(cells)):
            try:
                draft = self.draft(cell)
                plans[cell] = make_plan(draft, draft.modules)
            except KinesyncError as error:
                clashes[cell] = self.blamed(error, cell)
            if not plans and len(clashes) == _HOPELESS:
                break
        usable = _values_in(plans)
        for cell in filter(clashes.__contains__, cells):
            if not (plans and _values_in([cell]) <= usable):
                raise clashes[cell]
        return {cell: plans[cell] for cell in cells if cell in plans}, clashes

    def blamed(self, error: KinesyncError, cell: Cell) -> KinesyncError:
        """A draft takes every assignment for a --set."""
        flag = str(error.file).removeprefix("--set ")
        if flag in self.grid.assignments(cell) or flag in self.grid.settings(cell):
            return KinesyncError(error.cause, f"--vary {flag}")
        return error


def _values_in(cells: Iterable[Cell]) -> set[tuple[int, str]]:
    return {value for cell in cells for value in enumerate(cell)}


def _without_secret(assignment: str) -> str:
    target, _, value = assignment.partition("=")
    if "://" in value or "key_" in target.lower():
        return f"{target}=(hidden, {hashlib.sha256(ascii(value).encode()).hexdigest()[:6]})"
    return assignment

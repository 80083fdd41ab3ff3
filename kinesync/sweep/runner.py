"""Turns a design into jobs, and has them done here or on a cluster."""

import hashlib
import sys
from collections.abc import Collection, Generator, Sequence
from functools import partial
from pathlib import Path

from .. import __version__
from ..schema import fold
from .design import Design
from .grid import Cell, Run
from .inventory import Inventory
from .job import Job, Result, describe, perform
from .local import Cores
from .parcel import Parcel
from .places import Places
from .processes import NoAnswerError
from .store import Manifest, cell_key
from .trial import Trial, cells_to_try, named_paths, try_cell

_LONGEST_TRIAL = 120.0


class Runner:
    def __init__(self, design: Design, *, workers: int | None, time_limit: float) -> None:
        self._design, self._time_limit = design, time_limit
        self._places = Places((str(design.folder), str(design.folder.resolve())), str(Path.cwd()))
        before = set(sys.modules)
        self._plans, clashes = design.plans()
        loaded = (name for name in sys.modules.keys() - before if name.startswith("kinesync_modules."))
        self._libraries = frozenset({perform.__module__, "pandas", *loaded})
        self.clashes = {cell: Result(error=describe(error, self._places)) for cell, error in clashes.items()}
        """The cells that cannot run, since their values do not go together."""
        self._sound_cell: Cell | None = None
        self._cores = Cores(workers, {try_cell.__module__, *self._libraries})

    @property
    def modules(self) -> list[str]:
        return list(next(iter(self._plans.values())).specs)

    def close(self) -> None:
        self._cores.close()

    def try_out(self, output: Path) -> Inventory:
        """Raise what setting up shows to be wrong."""
        cells = list(cells_to_try(self._plans))
        trials = dict(self._cores.map(self._try, cells))
        for cell in cells:
            if mistake := trials[cell].mistake:
                raise mistake
        self._sound_cell = next((cell for cell in cells if trials[cell].is_sound), None)
        named = {path.absolute() for cell in cells for path in named_paths(self._plans[cell])}
        read = {self._design.wiring.absolute()}.union(*(trial.read for trial in trials.values()))
        return Inventory.take(self._design.folder, named, read, output)

    def manifest(self, inventory: Inventory, earlier_files: Collection[str]) -> Manifest:
        design, grid = self._design, self._design.grid
        names = {str(path): inventory.name(path) for path in inventory.named}
        cells = {}
        for cell, plan in self._plans.items():
            used = sorted(names[str(path)] for path in named_paths(plan) if path.is_absolute())
            cells[cell_key(grid.settings(cell))] = hashlib.sha256(ascii(used).encode()).hexdigest()[:16]
        return Manifest(
            kinesync=__version__,
            wiring=design.wiring.name,
            flags=sorted(design.flags(), key=lambda flag: fold(flag.partition("=")[0])),
            varied=sorted(fold(axis.name) for axis in grid.axes),
            files=dict(sorted(inventory.digests(earlier_files).items())),
            cells=cells,
        )

    def here(self, runs: Sequence[Run], inventory: Inventory) -> Generator[tuple[Run, Result], None, None]:
        def work(run: Run) -> Result:
            return perform(self._job(run), self._places, self._cores.processes)

        for ended in self._cores.map(work, runs):
            inventory.require_unedited()  # These runs read the originals.
            yield ended

    def on_cluster(
        self, runs: Sequence[Run], inventory: Inventory, scheduler: str
    ) -> Generator[tuple[Run, Result], None, None]:
        from .cluster import connect

        self._cores.close()
        parcel = Parcel.pack(inventory)
        sample = None if self._sound_cell is None else self._job(Run(self._sound_cell, 0))
        with connect(scheduler) as cluster:
            yield from cluster.map(parcel, self._job, runs, sample)

    def _job(self, run: Run) -> Job:
        plan = self._plans[run.cell]
        specs, duration = tuple(plan.specs.values()), self._design.duration
        return Job(specs, plan.text, run.seed, duration, self._time_limit, self._libraries)

    def _try(self, cell: Cell) -> Trial:
        limit = min(self._time_limit, _LONGEST_TRIAL)
        try:
            return self._cores.processes.call(partial(try_cell, self._design, cell), limit)
        except NoAnswerError:
            return Trial(set())

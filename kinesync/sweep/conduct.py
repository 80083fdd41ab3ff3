"""A sweep from its checks to its page."""

import logging
from collections.abc import Sequence
from contextlib import closing
from operator import attrgetter
from pathlib import Path

from .design import Design
from .grid import Grid, Run
from .job import Result
from .progress import with_progress
from .runner import Runner
from .store import PAGE, TABLE, Store, cell_key
from .table import checked_measures, write_runs

_log = logging.getLogger(__name__)


def conduct(
    design: Design,
    folder: Path,
    *,
    measures: Sequence[str],
    workers: int | None,
    scheduler: str | None,
    time_limit: float,
    retry_failed: bool,
    afresh: bool,
) -> dict[Run, Result]:
    """Run what `folder` lacks, and write its table and page."""
    grid, store = design.grid, Store(folder)
    with closing(Runner(design, workers=workers, time_limit=time_limit)) as runner:
        measures = checked_measures(measures, runner.modules)
        inventory = runner.try_out(folder)
        with store.locked():
            earlier = None if afresh else store.manifest()
            results = _kept(store, grid, retry_failed=retry_failed) if earlier else {}
            results |= {run: runner.clashes[run.cell] for run in grid.runs() if run.cell in runner.clashes}
            missing = sorted((run for run in grid.runs() if run not in results), key=attrgetter("seed"))
            manifest = runner.manifest(inventory, earlier.files if earlier else ())
            if earlier and not missing:  # Any Kinesync may draw the runs of another, but not add to them.
                manifest.kinesync = earlier.kinesync
            store.begin(manifest, earlier)
            if earlier:
                _log.info("Runs done before: %d. To go: %d.", len(results), len(missing))
            if missing:
                ended = (
                    runner.on_cluster(missing, inventory, scheduler)
                    if scheduler
                    else runner.here(missing, inventory)
                )
                with closing(ended):
                    for run, result in with_progress(ended, len(results), len(missing)):
                        store.add(grid.settings(run.cell), run.seed, result)
                        results[run] = result
            results = {run: results[run] for run in grid.runs()}
            _write(folder, design, results, measures)
    return results


def _kept(store: Store, grid: Grid, *, retry_failed: bool) -> dict[Run, Result]:
    stored, keys = store.results(), {cell: cell_key(grid.settings(cell)) for cell in grid.cells()}
    found = ((run, stored.get((keys[run.cell], run.seed))) for run in grid.runs())
    return {run: result for run, result in found if result and not (result.error and retry_failed)}


def _write(folder: Path, design: Design, results: dict[Run, Result], measures: Sequence[str]) -> None:
    from .page import write_sweep_page  # Matplotlib would hold up the first run.

    write_runs(folder / TABLE, design.grid, results)
    write_sweep_page(folder / PAGE, design, results, measures)

"""A sweep's table: a row for each run."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from ..errors import KinesyncError, suggest
from ..measures.catalogue import OUTCOMES
from ..pages.csv import write_table
from ..wiring.draft import match_name, require_name
from .grid import Grid, Run, plain
from .job import Result

_FIXED = ("seed", "status", "error")


def checked_measures(names: Sequence[str], modules: Collection[str]) -> list[str]:
    """As the table will spell them. What a module publishes is known only once it has run."""
    checked = []
    for name in names:
        module, dot, number = name.partition(".")
        if dot:
            checked.append(f"{require_name(module, modules, 'module', f'--measure {name}')}.{number}")
        elif known := match_name(name, OUTCOMES):
            checked.append(known)
        else:
            raise KinesyncError(f"there is no outcome '{name}'. {suggest(name, OUTCOMES)}", "--measure")
    return list(dict.fromkeys(checked))


def measured(results: Iterable[Result]) -> list[str]:
    """The outcomes that any run has, in an order that does not depend on which ended first."""
    names = {name for result in results for name in result.outcomes}
    return [*(name for name in OUTCOMES if name in names), *sorted(names - OUTCOMES.keys())]


def write_runs(path: Path, grid: Grid, results: Mapping[Run, Result]) -> None:
    from pandas import DataFrame

    outcomes = measured(results.values())
    taken = {*_FIXED, *OUTCOMES, *outcomes}
    settings = [f"{axis.name}_setting" if axis.name in taken else axis.name for axis in grid.axes]
    rows = [
        [
            *map(plain, run.cell),
            *(run.seed, "failed" if result.error else "ok", result.error),
            *map(result.outcomes.get, outcomes),
        ]
        for run, result in results.items()
    ]
    write_table(DataFrame(rows, columns=[*settings, *_FIXED, *outcomes], dtype=object), path, overwrite=True)

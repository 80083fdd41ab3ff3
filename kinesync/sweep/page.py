"""A sweep's page."""

import itertools
import math
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from ..body.joints import Array
from ..errors import suggest
from ..measures.catalogue import OUTCOMES, describe
from ..pages.html import Content, facts, folded, notice, paragraph, table, tag
from ..pages.page import Section, write_page
from ..pages.plots import plot
from .design import Design
from .grid import Grid, Run
from .heat_map import HeatMap, Summary
from .job import Result
from .table import measured

_HEADLINES = (
    "coupling",
    "synchrony_above_chance",
    "in_step",
    "agent_led",
    "partner_led",
    "lead_changes",
    "rally_length",
)
_MOST_MAPPED = 8
"""Outcomes, unless the user names them."""
_MOST_PANELS = 12
_MOST_ROWS = 400
_MOST_REASONS = 20


def write_sweep_page(
    path: Path, design: Design, results: Mapping[Run, Result], measures: Sequence[str]
) -> None:
    """`results` are in the grid's order."""
    grid, names = design.grid, measured(results.values())
    values = {
        name: np.array([result.outcomes.get(name, math.nan) for result in results.values()]) for name in names
    }
    failed = {run: result.error for run, result in results.items() if result.error}
    lead: list[Content] = [_facts(design, len(results))]
    if failed:
        lead.append(notice(f"{len(failed):,} of {len(results):,} runs failed, and count in no mean."))
    lead += (notice(f"No run has '{name}'. {suggest(name, names)}") for name in measures if name not in names)
    mapped = [name for name in measures or _usual(values) if name in values and grid.axes]
    sections = [Section(name, list(_outcome(name, values[name], grid))) for name in mapped]
    if values:
        sections.append(Section("All outcomes", _overview(values)))
    if failed:
        sections.append(Section("Failed runs", _failures(failed, grid)))
    write_page(path, f"Sweep of {design.wiring.stem}", lead, sections, overwrite=True)


def _facts(design: Design, runs: int) -> Content:
    grid = design.grid
    settings = (f"--set {assignment}" for assignment in grid.assignments(next(grid.cells())))
    flags = [*design.flags(), *settings, "--seed 0", "--record run.mcap"]
    again = ["kinesync", "simulate", design.called, *(word for flag in flags for word in flag.split(" ", 1))]
    return facts(
        [
            ("Runs", f"{runs:,}, simulated"),
            ("Seeds", f"0 to {grid.seeds - 1}" if grid.seeds > 1 else "One, which is 0"),
            *((axis.name, _listed(axis.values)) for axis in grid.axes),
            ("The first run again", tag("code", shlex.join(again))),
        ]
    )


def _listed(values: Sequence[str]) -> str:
    return ", ".join(values if len(values) <= 12 else [*values[:3], "\N{HORIZONTAL ELLIPSIS}", values[-1]])


def _usual(values: Mapping[str, Array]) -> list[str]:
    """The headlines and the user's own, filled up with others that vary."""
    first = [name for name in values if name in _HEADLINES or name not in OUTCOMES]
    varying = [name for name, each in values.items() if np.nanmax(each) - np.nanmin(each) > 1e-9]
    return list(dict.fromkeys([*first, *varying]))[:_MOST_MAPPED]


def _outcome(name: str, values: Array, grid: Grid) -> Iterator[Content]:
    outcome = describe(name)
    yield paragraph(outcome.meaning, f" Unit: {outcome.unit}." if outcome.unit else "")
    rows, columns = grid.axes[:2] if len(grid.axes) > 1 else (None, grid.axes[0])
    others = grid.axes[2:]
    panels = [
        ", ".join(f"{axis.name} = {value}" for axis, value in zip(others, cell, strict=True))
        for cell in itertools.product(*(axis.values for axis in others))
    ]
    if len(panels) > _MOST_PANELS:
        panels = [f"Pooled over {', '.join(axis.name for axis in others)}"]
    shaped = values.reshape(len(rows.values) if rows else 1, len(columns.values), len(panels), -1)
    summary = Summary.of(np.moveaxis(shaped, 2, 0))
    for place, panel in enumerate(panels):
        heat_map = HeatMap(rows, columns, summary, place)
        fewest, most = summary.count[place].min(), summary.count[place].max()
        counts = f"{most:.0f}" if fewest == most else f"{fewest:.0f} to {most:.0f}"
        caption = f"{panel or name}. Runs in each cell: {counts}.{' Grey cells have none.' * int(not fewest)}"
        yield plot(heat_map.draw, caption, height=heat_map.height)
    if len(values) <= _MOST_ROWS * grid.seeds:
        cells = Summary.of(values.reshape(-1, grid.seeds))
        figures = zip(grid.cells(), cells.mean, cells.spread, cells.count, strict=True)
        header = [*(axis.name for axis in grid.axes), "Mean", "Standard deviation", "Runs"]
        yield folded(
            "As a table", table(header, ([*cell, mean, sd, int(n)] for cell, mean, sd, n in figures))
        )


def _overview(values: Mapping[str, Array]) -> list[Content]:
    rows = []
    for name, each in values.items():
        summary = Summary.of(each[np.newaxis])
        figures = summary.mean[0], summary.spread[0], np.nanmin(each), np.nanmax(each), int(summary.count[0])
        rows.append([name, describe(name).unit, *figures])
    return [
        paragraph(
            "Over all runs. To map another, give the same command with --measure NAME: nothing runs again."
        ),
        table(["Outcome", "Unit", "Mean", "Standard deviation", "Lowest", "Highest", "Runs"], rows),
    ]


def _failures(failed: dict[Run, str], grid: Grid) -> list[Content]:
    firsts = {error: run for run, error in reversed(failed.items())}
    rows = [
        [error, count, ", ".join([*grid.assignments(firsts[error].cell), f"seed {firsts[error].seed}"])]
        for error, count in Counter(failed.values()).most_common(_MOST_REASONS)
    ]
    more = [paragraph("These are the commonest reasons. The CSV table has all.")] * (len(firsts) > len(rows))
    return [table(["Reason", "Runs", "The first"], rows), *more]

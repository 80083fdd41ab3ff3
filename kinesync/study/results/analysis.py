"""Which values are compared, and by which test. That follows from the design, and never from the data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal

import numpy as np

from ...body.joints import Array
from .columns import Column
from .statistics import counts, means, ranks
from .statistics.result import Result, UntestableError, holm
from .table import Row, Table

EVERYONE = "everyone"

_Method = Callable[[Sequence[Array]], Result]


@dataclass
class Comparison:
    role: Literal["primary", "check", "pair"]
    """A check is the same question put to the other kind of test. It decides nothing."""
    conditions: tuple[str, ...]
    result: Result | None
    obstacle: str = ""
    """Why there is no result."""
    adjusted: float | None = None
    """Holm's p: for a primary test among those named in advance, and for a pair among its outcome's."""


@dataclass
class Analysis:
    column: Column
    is_planned: bool
    is_paired: bool
    groups: dict[str, Array]
    """A value per participant in each condition, or in `EVERYONE`. A choice is its place from 0."""
    left_out: int
    comparisons: list[Comparison] = field(default_factory=list)
    """The primary one comes first. There is none for what is only described."""

    @property
    def is_choice(self) -> bool:
        return self.column.kind in ("choice", "preference")

    def tally(self, group: str) -> list[int]:
        return [int((self.groups[group] == place).sum()) for place in range(len(self.column.options))]


def analyse(table: Table) -> list[Analysis]:
    """Those named in advance come first. An item of a subscale is analysed by itself only if so named."""
    columns = {column.name: column for column in table.columns}
    named = table.study.outcomes
    others = [column for column in table.columns if column.name not in named and _stands_alone(column)]
    planned = [_analysis(table, columns[name]) for name in named]
    _adjust([analysis.comparisons[0] for analysis in planned if analysis.comparisons])
    return planned + [_analysis(table, column) for column in others]


def _stands_alone(column: Column) -> bool:
    return column.kind not in ("fact", "text") and not (column.kind == "likert" and column.items[0].subscale)


def _analysis(table: Table, column: Column) -> Analysis:
    is_within, participants = table.study.design == "within", table.participants
    is_paired = is_within and column.moment == "condition"
    usable = [rows for rows in participants if all(_is_usable(row, column) for row in rows)]
    if is_within and not is_paired:
        cells = {EVERYONE: [rows[0][column.name] for rows in usable]}
    else:
        cells = {
            name: [row[column.name] for rows in usable for row in rows if row["condition"] == name]
            for name in table.conditions
        }
    groups = {name: _numbers(values, column) for name, values in cells.items()}
    is_planned = column.name in table.study.outcomes
    analysis = Analysis(column, is_planned, is_paired, groups, len(participants) - len(usable))
    if column.moment == "opening":
        return analysis
    if len(groups) > 1:
        analysis.comparisons = _comparisons(analysis)
    elif analysis.is_choice:
        tally = analysis.tally(EVERYONE)
        analysis.comparisons = [_compare("primary", lambda _: counts.against_chance(tally), {})]
    return analysis


def _is_usable(row: Row, column: Column) -> bool:
    return row["included"] and row[column.name] is not None


def _numbers(values: Sequence[object], column: Column) -> Array:
    if column.kind in ("choice", "preference"):
        values = [column.options.index(str(value)) for value in values]
    return np.array(values, dtype=float)


def _comparisons(analysis: Analysis) -> list[Comparison]:
    if analysis.is_choice:
        families = [counts]
    else:
        # One Likert item is only ordered. A mean of several, or a measure, is taken as a quantity.
        families = [ranks, means] if len(analysis.column.items) == 1 else [means, ranks]
    primary, *others = (family.within if analysis.is_paired else family.between for family in families)
    groups = analysis.groups
    pairs = combinations(groups.items(), 2) if len(groups) > 2 else ()
    follow_ups = [_compare("pair", primary, dict(pair)) for pair in pairs]
    _adjust(follow_ups)
    checks = [_compare("check", method, groups) for method in others]
    return [_compare("primary", primary, groups), *checks, *follow_ups]


def _compare(
    role: Literal["primary", "check", "pair"], method: _Method, groups: dict[str, Array]
) -> Comparison:
    try:
        return Comparison(role, tuple(groups), method(list(groups.values())))
    except UntestableError as obstacle:
        return Comparison(role, tuple(groups), None, f"Not tested: {obstacle}")


def _adjust(family: Sequence[Comparison]) -> None:
    """A test that could not be made still counts, so that losing data never lowers the bar for the rest."""
    adjusted = holm([each.result.p if each.result else 1.0 for each in family]) if family else []
    for comparison, p in zip(family, adjusted, strict=True):
        comparison.adjusted = p if comparison.result else None

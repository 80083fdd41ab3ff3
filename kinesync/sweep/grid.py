"""The settings that vary, and the runs that they make."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import NamedTuple, Self, TypeAlias

from ..errors import KinesyncError
from ..formats.yaml_document import parse_value
from ..schema import fold

MOST_RUNS = 1_000_000

_NUMBER = r"\s*([+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,2})?)\s*"
_RANGE = re.compile(f"{_NUMBER}:{_NUMBER}(?::{_NUMBER})?")
_TOKEN = re.compile(r"""(?<!\w)"[^"]*"|(?<!\w)'[^']*'|.""", re.DOTALL)

Cell: TypeAlias = tuple[str, ...]
"""A value of each varied setting, as `--set` would take it."""


class Run(NamedTuple):
    cell: Cell
    seed: int


@dataclass(frozen=True)
class Axis:
    name: str
    values: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        name, equals, listed = text.partition("=")
        try:
            if not (equals and name.strip()):
                raise ValueError("write MODULE.SETTING=a,b,c or MODULE.SETTING=FIRST:LAST:STEP")
            values = tuple(value for item in _items(listed) for value in _expanded(item))
            _require_distinct(values)
        except ValueError as error:
            raise KinesyncError(f"{error}.", f"--vary {text}") from None
        return cls(name.strip(), values)


@dataclass(frozen=True)
class Grid:
    axes: tuple[Axis, ...]
    seeds: int

    @classmethod
    def parse(cls, texts: Sequence[str], seeds: int) -> Self:
        axes = tuple(map(Axis.parse, texts))
        names = [fold(axis.name) for axis in axes]
        for axis in axes:
            if names.count(fold(axis.name)) > 1:
                raise KinesyncError(f"'{axis.name}' is varied twice. List its values in one flag.", "--vary")
        if (count := seeds * math.prod(len(axis.values) for axis in axes)) > MOST_RUNS:
            raise KinesyncError(f"{count:,} runs are over the limit of {MOST_RUNS:,}. Use larger steps.")
        return cls(axes, seeds)

    def cells(self) -> Iterator[Cell]:
        return itertools.product(*(axis.values for axis in self.axes))

    def runs(self) -> Iterator[Run]:
        return (Run(cell, seed) for cell in self.cells() for seed in range(self.seeds))

    def settings(self, cell: Cell) -> dict[str, str]:
        return {axis.name: value for axis, value in zip(self.axes, cell, strict=True)}

    def assignments(self, cell: Cell) -> list[str]:
        return [f"{name}={value}" for name, value in self.settings(cell).items()]


@cache
def plain(value: str) -> str | float:
    """A number as a number, so that 1, 1.0 and 1.00 are one value. All else stays as it was typed."""
    parsed = parse_value(value)
    if type(parsed) is float and parsed.is_integer():
        return int(parsed)
    return parsed if type(parsed) in (int, float) else value


def _items(listed: str) -> list[str]:
    """Split at the commas that are in no bracket and no quotes."""
    items, depth = [""], 0
    for token in _TOKEN.findall(listed):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "," and depth <= 0:
            items.append("")
        else:
            items[-1] += token
    if not all(map(str.strip, items)):
        raise ValueError("a value is missing. Write a,b,c with no spaces, and '' for an empty text")
    return [item.strip() for item in items]


def _expanded(item: str) -> list[str]:
    if not (found := _RANGE.fullmatch(item)):
        return [item]
    if found[3] is None:
        raise ValueError(
            f"'{item}' is not a range. Write FIRST:LAST:STEP with decimal points, as in 0:1:0.25"
        )
    first, last, step = map(Decimal, found.groups())  # In floats, 0.1 three times over is not 0.3.
    if not step or (steps := (last - first) / step) < 0:
        raise ValueError(f"steps of {step} never lead from {first} to {last}. Write FIRST:LAST:STEP")
    if steps < 1 and first != last:
        raise ValueError(f"a step of {step} goes past {last} at once. Write FIRST:LAST:STEP, in that order")
    if steps >= MOST_RUNS:
        raise ValueError(f"'{item}' has over {MOST_RUNS:,} values. Use larger steps")
    return [f"{(first + count * step).normalize():zf}" for count in range(int(steps) + 1)]


def _require_distinct(values: Sequence[str]) -> None:
    seen = set()
    for value in values:
        if (meaning := plain(value)) in seen:
            raise ValueError(f"'{value}' is given twice. Commas part the values, so write 0.5 with a point")
        seen.add(meaning)

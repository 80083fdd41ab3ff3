"""What a test gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from .intervals import Estimate

FEWEST = 3
"""Participants in each condition. With two, a variance is hardly a guess."""


class UntestableError(Exception):
    """The data allow no test. The message says why, as a sentence for the report."""


@dataclass(frozen=True)
class Result:
    """Every test is two-sided. A difference is the first condition's value less the second's."""

    test: str
    participants: int
    p: float
    symbol: str
    statistic: float
    df: tuple[float, ...] = ()
    effect_name: str = ""
    effect: Estimate = field(default_factory=Estimate)
    difference: Estimate = field(default_factory=Estimate)


def require_enough(*counts: int) -> None:
    if (count := min(counts)) >= FEWEST:
        return
    have = {0: "no participant has", 1: "only 1 participant has"}.get(
        count, f"only {count} participants have"
    )
    where = " in one of the conditions" if len(counts) > 1 else ""
    raise UntestableError(f"{have} the values needed{where}, and a test takes {FEWEST}.")


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them is that of a single test."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return [min(float(p), 1.0) for p in adjusted]

"""Tests and estimates in words, for the page and the terminal."""

import math
from collections.abc import Callable

from ...pages.html import number
from .analysis import EVERYONE, Analysis, Comparison
from .statistics.intervals import LEVEL, Estimate
from .statistics.result import Result


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def p_value(p: float | None) -> str:
    if p is None:
        return ""
    if p < 0.001:
        return "< 0.001"
    return f"{p:.5f}" if round(p, 3) == LEVEL else f"{p:.3f}"  # The side of the line must show.


def interval(estimate: Estimate, written: Callable[[float], str] = number) -> str:
    value, low, high = map(written, estimate)
    return value if math.isnan(estimate.low + estimate.high) else f"{value} [{low},\N{NO-BREAK SPACE}{high}]"


def hundredths(value: float) -> str:
    """For what has no unit."""
    return number(value) if math.isnan(value) else f"{value:z.2f}"


def statistic(result: Result) -> str:
    df = f"({', '.join(f'{round(each, 1):g}' for each in result.df)})" if result.df else ""
    return f"{result.symbol}{df} = {round(result.statistic, 2):z.7g}"


def effect(result: Result) -> str:
    return f"{result.effect_name} = {interval(result.effect, hundredths)}" if result.effect_name else ""


def compared(comparison: Comparison) -> str:
    if not comparison.conditions:
        return "Against equal shares"
    return " vs ".join(comparison.conditions) if len(comparison.conditions) == 2 else "All conditions"


def verdict(analysis: Analysis) -> str:
    """Of the primary test."""
    primary = analysis.comparisons[0]
    if (result := primary.result) is None:
        return primary.obstacle
    p = result.p if primary.adjusted is None else primary.adjusted
    figure = (
        f"{'Holm-adjusted' if analysis.is_planned else 'uncorrected'} p {'= ' * (p >= 0.001)}{p_value(p)}"
    )
    if p >= LEVEL:
        return f"No difference was shown ({figure})."
    if not primary.conditions:
        tally = dict(zip(analysis.column.options, analysis.tally(EVERYONE), strict=True))
        most = " and ".join(option for option, count in tally.items() if count == max(tally.values()))
        finding = f"The choices were uneven, with most for {most}"
    elif analysis.is_choice or len(primary.conditions) > 2:
        finding = "The conditions differ"
    else:
        higher, lower = primary.conditions[:: 1 if result.effect.value > 0 else -1]
        finding = f"Higher in {higher} than in {lower}"
    return f"{finding} ({figure})."

"""Estimates with 95 % confidence intervals."""

import math
from collections.abc import Callable
from typing import NamedTuple

from scipy import optimize, special, stats

from ....body.joints import Array

LEVEL = 0.05
_TAIL = LEVEL / 2
_LARGEST_NONCENTRALITY = 1e5


class Estimate(NamedTuple):
    """What is not known is NaN."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan


def varies(values: Array) -> bool:
    """Whether values differ by more than a message's rounding, which a test would take for evidence."""
    return len(values) > 1 and bool(values.max() - values.min() > 1e-6 * max(abs(values).max(), 1e-3))


def mean_of(values: Array) -> Estimate:
    if not len(values):
        return Estimate()
    if not varies(values):
        return Estimate(float(values.mean()))
    return around(float(values.mean()), values.std(ddof=1) / math.sqrt(len(values)), len(values) - 1)


def around(value: float, error: float, df: float) -> Estimate:
    reach = float(error * special.stdtrit(df, 1 - _TAIL))
    return Estimate(value, value - reach, value + reach)


def share_of(count: int, total: int) -> Estimate:
    """With Clopper and Pearson's exact interval."""
    if not total:
        return Estimate()
    low, high = stats.binomtest(count, total).proportion_ci(1 - LEVEL)
    return Estimate(count / total, float(low), float(high))


def rank_correlation(value: float, error: float) -> Estimate:
    """With a score interval, like Wilson's. `error` is the one at 0, and shrinks towards -1 and 1."""
    pull = float(error * special.ndtri(1 - _TAIL)) ** 2
    reach = math.sqrt(pull * (1 + pull - value**2))
    return Estimate(value, min((value - reach) / (1 + pull), value), max((value + reach) / (1 + pull), value))


def standardised(t: float, df: float, scale: float) -> Estimate:
    """An effect size of `scale` times t, with the interval of the noncentral t distribution."""
    low, high = _noncentralities(lambda shift: special.nctdtr(df, shift, abs(t)), least=-3)
    return (
        Estimate(t * scale, low * scale, high * scale)
        if t >= 0
        else Estimate(t * scale, -high * scale, -low * scale)
    )


def variance_explained(f: float, df1: float, df2: float) -> Estimate:
    """Eta squared, or its partial form, with the interval of the noncentral F distribution."""
    limits = _noncentralities(lambda shift: special.ncfdtr(df1, df2, shift, f), least=0)
    low, high = (shift / (shift + df1 + df2 + 1) for shift in limits)
    value = f * df1 / (f * df1 + df2)
    return Estimate(value, low, max(high, value))


def ranks_explained(share: float, df1: float, df2: float) -> Estimate:
    """Kendall's W and epsilon squared are shares of the ranks' variance, and take eta squared's interval."""
    return variance_explained(share / (1 - share) * df2 / df1, df1, df2) if share < 1 - 1e-9 else Estimate(1)


def _noncentralities(below: Callable[[float], float], least: float) -> tuple[float, float]:
    """The two under which the statistic seen lies at either tail. `below` is the chance of a smaller one."""

    def solve(chance: float) -> float:
        def excess(shift: float) -> float:
            found = below(shift)
            return (0 if math.isnan(found) else found) - chance  # SciPy gives NaN far out in the tail.

        if excess(least) <= 0:
            return least
        most = 4.0
        while excess(most) > 0:
            most *= 2
            if most > _LARGEST_NONCENTRALITY:
                return math.nan
        return float(optimize.brentq(excess, least, most, xtol=1e-8))

    return solve(1 - _TAIL), solve(_TAIL)

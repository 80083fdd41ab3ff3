"""Tests of forced choices, which are numbered from 0. Each takes an array per condition, as for means."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import stats

from ....body.joints import Array
from .intervals import share_of
from .result import Result, UntestableError, require_enough

_DRAWS = 9999
"""Studies are mostly too small for the chi-square distribution, so p comes from this many seeded draws."""


def against_chance(counts: Sequence[int]) -> Result:
    """Whether some options are chosen more than others, when each participant chooses once."""
    total = sum(counts)
    require_enough(total)
    if len(counts) == 2:
        p, share = float(stats.binomtest(counts[0], total).pvalue), share_of(counts[0], total)
        return Result("exact binomial test", total, p, "k", counts[0], (), "share of the first option", share)
    drawn = np.random.default_rng(0).multinomial(total, np.full(len(counts), 1 / len(counts)), _DRAWS)
    chi_square = float(stats.chisquare(counts).statistic)
    p = _p_among(stats.chisquare(drawn, axis=1).statistic, chi_square)
    return Result("chi-square test of equal shares, Monte Carlo", total, p, "chi-square", chi_square)


def within(groups: Sequence[Array]) -> Result:
    count = len(groups[0])
    require_enough(count)
    choices = np.array(groups)
    if (choices == choices[0]).all():
        raise UntestableError("nobody's choice differs between the conditions.")
    if len(groups) == len(np.unique(choices)) == 2:
        rose, changed = int((choices[0] < choices[1]).sum()), int((choices[0] != choices[1]).sum())
        return Result("exact McNemar test", count, float(stats.binomtest(rose, changed).pvalue), "k", rose)

    def shuffled(rng: np.random.Generator) -> Array:
        return rng.permuted(np.tile(choices, (_DRAWS, 1, 1)), axis=1).reshape(_DRAWS, -1)

    return _permutation_test("chi-square test, permuted within participants", count, groups, shuffled)


def between(groups: Sequence[Array]) -> Result:
    require_enough(*map(len, groups))
    choices = np.concatenate(groups)
    options = np.unique(choices)
    if len(options) == 1:
        raise UntestableError("everyone made the same choice.")
    if len(groups) == len(options) == 2:
        table = [[int((group == option).sum()) for option in options] for group in groups]
        p = float(stats.fisher_exact(table).pvalue)
        return Result("Fisher's exact test", len(choices), p, "k", table[0][0])

    def shuffled(rng: np.random.Generator) -> Array:
        return rng.permuted(np.tile(choices, (_DRAWS, 1)), axis=1)

    return _permutation_test("chi-square test, permuted", len(choices), groups, shuffled)


def _permutation_test(
    name: str, count: int, groups: Sequence[Array], shuffled: Callable[[np.random.Generator], Array]
) -> Result:
    choices, sizes = np.concatenate(groups), np.array([len(group) for group in groups])
    options, totals = np.unique(choices, return_counts=True)
    expected = np.outer(totals, sizes) / len(choices)
    rows = np.vstack([choices, shuffled(np.random.default_rng(0))])
    is_chosen = rows[:, None, :] == options[:, None]
    tables = np.add.reduceat(is_chosen, np.cumsum(sizes) - sizes, axis=2, dtype=int)
    chi_squares = ((tables - expected) ** 2 / expected).sum(axis=(1, 2))
    seen = float(chi_squares[0])
    return Result(name, count, _p_among(chi_squares[1:], seen), "chi-square", seen)


def _p_among(drawn: Array, seen: float) -> float:
    return float((1 + (drawn >= seen - 1e-9).sum()) / (1 + len(drawn)))

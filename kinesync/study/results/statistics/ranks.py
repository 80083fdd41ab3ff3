"""Tests of ranks. Each takes an array per condition; within participants, they are in one order."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import stats

from ....body.joints import Array
from .intervals import rank_correlation, ranks_explained
from .result import Result, UntestableError, require_enough

_DECIMALS = 10
"""Beyond these lies rounding, which must not break a tie such as 13/3 - 4 against 10/3 - 3."""
_MOST_EXACT = 50


def within(groups: Sequence[Array]) -> Result:
    require_enough(len(groups[0]))
    differences = np.round(np.array(groups) - groups[0], _DECIMALS)
    if not differences.any():
        raise UntestableError("nobody's value differs between the conditions.")
    return _wilcoxon(-differences[1]) if len(groups) == 2 else _friedman(differences)


def between(groups: Sequence[Array]) -> Result:
    require_enough(*map(len, groups))
    rounded = [np.round(group, _DECIMALS) for group in groups]
    if not np.ptp(np.concatenate(rounded)):
        raise UntestableError("everyone has the same value.")
    return _mann_whitney(*rounded) if len(groups) == 2 else _kruskal_wallis(rounded)


def _wilcoxon(differences: Array) -> Result:
    changes = differences[differences != 0]
    ranks = stats.rankdata(abs(changes))
    positive, total = float(ranks[changes > 0].sum()), float(ranks.sum())
    if len(changes) > _MOST_EXACT:
        p = float(stats.wilcoxon(changes).pvalue)
    else:
        p = _exact_signed_rank_p(ranks, min(positive, total - positive))
    effect = rank_correlation(2 * positive / total - 1, math.sqrt((ranks**2).sum()) / total)
    return Result(
        "Wilcoxon signed-rank test", len(differences), p, "V", positive, (), "rank-biserial r", effect
    )


def _exact_signed_rank_p(ranks: Array, smaller_sum: float) -> float:
    """SciPy's exact test allows no ties, of which Likert answers are full, and its permutations are slow."""
    chances = np.ones(1)  # Of each sum, in half ranks.
    for rank in ranks:
        step = round(2 * rank)
        chances = (np.pad(chances, (0, step)) + np.pad(chances, (step, 0))) / 2
    return min(2 * float(chances[: round(2 * smaller_sum) + 1].sum()), 1.0)


def _mann_whitney(first: Array, second: Array) -> Result:
    u, p = map(float, stats.mannwhitneyu(first, second))
    count, pairs = len(first) + len(second), len(first) * len(second)
    effect = rank_correlation(2 * u / pairs - 1, math.sqrt((count + 1) / (3 * pairs)))
    return Result("Mann-Whitney test", count, p, "U", u, (), "rank-biserial r", effect)


def _friedman(groups: Array) -> Result:
    count, df = groups.shape[1], len(groups) - 1
    # Rounding can leave the statistic just below 0, where it has no p.
    chi_square = max(float(stats.friedmanchisquare(*groups).statistic), 0.0)
    effect = ranks_explained(chi_square / (count * df), df, (count - 1) * df)
    p = float(stats.chi2.sf(chi_square, df))
    return Result("Friedman test", count, p, "chi-square", chi_square, (df,), "Kendall's W", effect)


def _kruskal_wallis(groups: Sequence[Array]) -> Result:
    count, df = sum(map(len, groups)), len(groups) - 1
    h = max(float(stats.kruskal(*groups).statistic), 0.0)
    effect, p = ranks_explained(h / (count - 1), df, count - 1 - df), float(stats.chi2.sf(h, df))
    return Result("Kruskal-Wallis test", count, p, "H", h, (df,), "epsilon squared", effect)

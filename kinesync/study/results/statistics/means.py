"""Tests of means. Each takes an array per condition; within participants, they are in one order."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.anova import AnovaRM
from statsmodels.stats.oneway import anova_oneway

from ....body.joints import Array
from .intervals import around, mean_of, standardised, variance_explained, varies
from .result import Result, UntestableError, require_enough


def within(groups: Sequence[Array]) -> Result:
    require_enough(len(groups[0]))
    if not any(map(varies, np.column_stack(groups))):
        raise UntestableError("nobody's value differs between the conditions.")
    if not any(varies(group - groups[0]) for group in groups[1:]):
        raise UntestableError("the conditions differ by just the same amount for everyone.")
    return _paired_t(groups[0] - groups[1]) if len(groups) == 2 else _repeated_anova(np.column_stack(groups))


def between(groups: Sequence[Array]) -> Result:
    require_enough(*map(len, groups))
    if not varies(np.concatenate(groups)):
        raise UntestableError("everyone has the same value.")
    if not any(map(varies, groups)):
        raise UntestableError("the conditions differ, but within each everyone has the same value.")
    return _welch_t(*groups) if len(groups) == 2 else _welch_anova(groups)


def _paired_t(differences: Array) -> Result:
    count = len(differences)
    t, p = map(float, stats.ttest_1samp(differences, 0))
    effect = standardised(t, count - 1, 1 / math.sqrt(count))
    return Result("paired t-test", count, p, "t", t, (count - 1,), "Cohen's dz", effect, mean_of(differences))


def _welch_t(first: Array, second: Array) -> Result:
    variances = np.array([first.var(ddof=1), second.var(ddof=1)])
    counts = np.array([len(first), len(second)])
    squared_errors = variances / counts
    error = math.sqrt(squared_errors.sum())
    df = float(error**4 / (squared_errors**2 / (counts - 1)).sum())
    # From the moments, since `ttest_ind` warns when everyone in one group gave the same answer.
    spreads = np.sqrt(variances)
    moments = (first.mean(), spreads[0], counts[0], second.mean(), spreads[1], counts[1])
    t, p = map(float, stats.ttest_ind_from_stats(*moments, equal_var=False))
    effect = standardised(t, df, error / math.sqrt(variances.mean()))
    difference = around(float(first.mean() - second.mean()), error, df)
    return Result("Welch's t-test", int(counts.sum()), p, "t", t, (df,), "Cohen's d", effect, difference)


def _repeated_anova(values: Array) -> Result:
    """Always corrected: a test of sphericity has little power at the usual sizes, and would be a choice."""
    count, conditions = values.shape
    participant, condition = np.indices(values.shape).reshape(2, -1)
    long = pd.DataFrame({"value": values.ravel(), "participant": participant, "condition": condition})
    f, df1, df2, _ = AnovaRM(long, "value", "participant", ["condition"]).fit().anova_table.iloc[0]
    f = max(float(f), 0.0)
    covariance = np.cov(values - values.mean(axis=1, keepdims=True), rowvar=False)
    epsilon = np.trace(covariance) ** 2 / ((conditions - 1) * (covariance**2).sum())
    df = (float(epsilon * df1), float(epsilon * df2))
    name = "repeated-measures ANOVA, Greenhouse-Geisser"
    p = float(stats.f.sf(f, *df))
    return Result(name, count, p, "F", f, df, "partial eta squared", variance_explained(f, *df))


def _welch_anova(groups: Sequence[Array]) -> Result:
    if not all(map(varies, groups)):
        raise UntestableError(
            "in one condition everyone has the same value, which Welch's ANOVA cannot weigh."
        )
    welch, pooled = (anova_oneway(groups, use_var=kind) for kind in ("unequal", "equal"))
    effect = variance_explained(float(pooled.statistic), *map(float, pooled.df))
    count, df = sum(map(len, groups)), tuple(map(float, welch.df))
    return Result(
        "Welch's ANOVA", count, float(welch.pvalue), "F", float(welch.statistic), df, "eta squared", effect
    )

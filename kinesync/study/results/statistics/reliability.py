"""How well the items of a subscale agree."""

from scipy import stats

from ....body.joints import Array
from .intervals import LEVEL, Estimate, varies
from .result import FEWEST


def cronbach_alpha(points: Array) -> Estimate:
    """`points` has a row per participant and a column per item. The interval is Feldt's."""
    count, items = points.shape
    totals = points.sum(axis=1)
    if count < FEWEST or items < 2 or not varies(totals):
        return Estimate()
    alpha = float(items / (items - 1) * (1 - points.var(axis=0, ddof=1).sum() / totals.var(ddof=1)))
    ratios = stats.f.ppf([1 - LEVEL / 2, LEVEL / 2], count - 1, (count - 1) * (items - 1))
    return Estimate(alpha, *(float(1 - (1 - alpha) * ratio) for ratio in ratios))

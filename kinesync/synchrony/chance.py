"""How unusual a correlation is among its surrogates."""

from functools import cache

import numpy as np

from ..body.joints import Array
from .correlation import fisher

_DRAWS = 9999
_FEWEST_TO_FIT = 3


def p_by_rank(correlation: float, surrogates: Array) -> float:
    return (1 + int((surrogates >= correlation).sum())) / (1 + len(surrogates))


def p_by_fit(correlation: float, surrogates: Array, independent: int) -> float:
    """For takes, which seldom have the 20 independent surrogates that a rank needs to get below 0.05.

    Each surrogate is a peak over lags, so they are taken to follow Gumbel's law of maxima, in Fisher's z.
    As in Student's test, the fewer there are, the further the correlation must stand out.
    """
    scores = fisher(surrogates)
    if independent < _FEWEST_TO_FIT or scores.std() < 1e-9:
        return (1 + independent * float(np.mean(scores >= fisher(correlation)))) / (1 + independent)
    return p_by_rank(float((fisher(correlation) - scores.mean()) / scores.std()), _excesses(independent))


@cache
def _excesses(count: int) -> Array:
    """By how many of their standard deviations one more draw exceeds `count` others."""
    draws = np.random.default_rng(0).gumbel(size=(count + 1, _DRAWS))
    result: Array = (draws[0] - draws[1:].mean(axis=0)) / draws[1:].std(axis=0)
    return result

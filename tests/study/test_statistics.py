"""Unless a test works them out, the expected figures are those of R 4.6 for the same numbers."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

pytest.importorskip("statsmodels", reason="needs the 'results' extra")

from kinesync.study.results.statistics import counts, means, ranks
from kinesync.study.results.statistics.intervals import mean_of
from kinesync.study.results.statistics.reliability import cronbach_alpha
from kinesync.study.results.statistics.result import UntestableError, holm

A = np.array([5.0, 6, 4, 7, 5, 6, 3, 6, 5, 7])
B = np.array([4.0, 4, 4, 5, 6, 3, 2, 5, 3, 4])
C = np.array([1.0, 7, 2, 6, 1, 5, 1, 2, 6, 3])
FEW = np.array([2.0, 7, 1, 4, 1, 3])
TESTS = [means.within, means.between, ranks.within, ranks.between, counts.within, counts.between]


def figures(result):
    return (result.statistic, *result.df, result.p)


def test_the_paired_t_test_and_its_intervals_are_those_of_r():
    result = means.within([A, B])
    assert figures(result) == approx((3.5, 9, 0.006723516))
    assert result.difference == approx((1.4, 0.4951371349, 2.3048628651))
    assert result.effect == approx((3.5 / math.sqrt(10), 0.2902979916, 1.8873285096))
    assert means.within([B, A]).effect == approx((-3.5 / math.sqrt(10), -1.8873285096, -0.2902979916))


def test_welchs_t_test_is_that_of_r_and_its_effect_agrees_with_it():
    result = means.between([A, FEW])
    assert figures(result) == approx((2.3686261, 6.8861789, 0.05028868))
    assert result.difference == approx((2.4, -0.003996685938, 4.803996685938))
    assert result.effect.value == approx(2.4 / math.sqrt((1.6 + 5.2) / 2))
    assert -0.01 < result.effect.low < 0  # As p is just over 0.05.


def test_the_repeated_measures_anova_is_corrected_for_sphericity():
    result = means.within([A, B, C])
    assert figures(result) == approx((4.78788, 2 * 0.6142, 18 * 0.6142, 0.045207174), rel=1e-4)
    assert result.effect.value == approx(2 * 4.78788 / (2 * 4.78788 + 18))


def test_welchs_anova_is_that_of_r():
    result = means.between([A, B, FEW])
    assert figures(result) == approx((4.5015371, 2, 11.342088, 0.03638059))
    assert result.effect == approx((0.3063136456, 0.01350235117, 0.51024754318))


def test_the_rank_tests_are_those_of_r_with_ties():
    assert figures(ranks.between([A, FEW])) == approx((49, 0.04244694))
    assert ranks.between([A, FEW]).effect.value == approx(np.sign(A[:, None] - FEW).mean())
    assert figures(ranks.within([A, B, C])) == approx((6.6153846, 2, 0.03660054))
    assert figures(ranks.between([A, B, FEW])) == approx((7.5509845, 2, 0.0229258))
    assert ranks.within([A, B, C]).effect.value == approx(6.6153846 / 20)
    assert ranks.between([A, B, FEW]).effect.value == approx(7.5509845 / 25)


def test_the_signed_rank_test_counts_every_way_that_the_signs_could_fall():
    changes = (A - B)[A != B]
    places = stats.rankdata(abs(changes))
    sums = np.array(list(product([0, 1], repeat=len(changes)))) @ places
    seen = places[changes > 0].sum()
    assert figures(ranks.within([A, B])) == approx((seen, 2 * (sums >= seen).mean()))


@pytest.mark.parametrize("test", [ranks.within, ranks.between])
def test_the_interval_of_a_rank_effect_covers_the_truth(test):
    # The signed ranks estimate the chance that two differences have a positive sum, and one alone.
    count, shift, rng = 15, 1.0, np.random.default_rng(0)
    alone, paired = stats.norm.cdf([shift / math.sqrt(2), shift])
    share = (2 * alone + (count - 1) * paired) / (count + 1) if test is ranks.within else alone
    effects = [test(list(rng.normal([[shift], [0]], 1, (2, count)))).effect for _ in range(200)]
    assert 0.93 <= np.mean([low <= 2 * share - 1 <= high for _, low, high in effects]) <= 0.995


def test_rounding_breaks_no_tie():
    assert figures(ranks.within([A / 3 + 1, B / 3 + 1])) == figures(ranks.within([A, B]))


def test_the_tests_of_choices_are_those_of_r():
    result = counts.against_chance([15, 5])
    assert (result.p, *result.effect) == approx((0.04138947, 0.75, 0.5089541283, 0.9134285309))
    assert figures(counts.against_chance([9, 2, 1])) == approx((9.5, 0.0114), abs=0.003)
    assert counts.between([np.repeat([0, 1], [8, 2]), np.repeat([0, 1], [3, 7])]).p == approx(0.06977851869)
    groups = [np.repeat([0, 1, 2], [6, 1, 1]), np.repeat([0, 1, 2], [1, 3, 4])]
    assert figures(counts.between(groups)) == approx((6.3714286, 0.059), abs=0.007)


def test_repeated_choices_are_compared_within_each_participant():
    # Five change their choice, all one way; the six who keep it say nothing.
    before, after = np.repeat([0, 0, 1], [5, 3, 3]), np.repeat([1, 0, 1], [5, 3, 3])
    assert counts.within([before, after]).p == approx(2 / 2**5)
    # The odd one out falls on the same condition for all five.
    assert counts.within([before, before, after]).p == approx(3 / 3**5, abs=0.003)


def test_holms_correction_is_that_of_r():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.7]) == approx([0.04, 0.09, 0.09, 0.025, 0.7])
    assert holm([0.6, 0.7]) == [1, 1]


def test_alpha_is_as_worked_by_hand():
    # The items' variances are 5/3 each, and the total's is 16/3.
    alpha = cronbach_alpha(np.array([[1.0, 2], [2, 1], [3, 4], [4, 3]]))
    assert alpha == approx((0.75, 1 - 0.25 * 15.43918, 1 - 0.25 / 15.43918), rel=1e-5)
    assert math.isnan(cronbach_alpha(np.ones((5, 3))).value)


@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize("values", [[], [1.0], [1.0, 2], [0.3, 0.1 + 0.2, 0.3, 0.3]])
def test_too_few_or_constant_values_are_answered_with_a_sentence(test, values):
    if test is counts.between:
        values = np.round(values)
    with pytest.raises(UntestableError, match=r"\w\.$"):
        test([np.array(values), np.array(values)])


@given(st.integers(2, 3).flatmap(lambda k: st.lists(st.tuples(*[st.integers(1, 3)] * k), max_size=6)))
def test_any_small_table_gives_a_p_or_a_sentence_and_never_a_warning(rows):
    groups = list(np.array(rows, dtype=float).T) or [np.empty(0)] * 2
    for test in TESTS:
        try:
            result = test(groups)
        except UntestableError:
            continue
        assert 0 <= result.p <= 1
        assert not (result.effect.low > result.effect.value or result.effect.high < result.effect.value)


def test_a_huge_effect_keeps_a_sensible_interval():
    value, low, high = means.within([A + 1000, B]).effect
    assert 0.5 * value < low < value < high < 1.5 * value
    assert math.isnan(mean_of(np.ones(4)).low)

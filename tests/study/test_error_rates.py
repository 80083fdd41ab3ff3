"""A short, seeded sample of what benchmarks/studies.py measures."""

import numpy as np
import pytest

pytest.importorskip("statsmodels", reason="needs the 'results' extra")

from benchmarks.studies import (
    ANY_NAMED,
    DESIGNS,
    ITEMS_AS_UNITS,
    PLANTED,
    answered,
    findings,
    rates,
    rating_study,
)
from kinesync.study.results.analysis import analyse


def test_with_no_effect_about_one_test_in_twenty_rejects(tmp_path):
    primary, wrong = [], []
    for index, design in enumerate(DESIGNS):
        study = rating_study(tmp_path, *design, choices=False)
        found = rates([findings(study, (), 50 * index + seed) for seed in range(50)])
        primary += [rate for name, rate in found.items() if "primary" in name]
        wrong += [found[ITEMS_AS_UNITS]] if ITEMS_AS_UNITS in found else []
    assert len(primary) == 8 and max(primary) <= 0.16
    assert 0.025 <= np.mean(primary) <= 0.08
    assert np.mean(wrong) > 0.15


@pytest.mark.parametrize(("design", "conditions"), DESIGNS)
def test_a_planted_effect_is_mostly_found(tmp_path, design, conditions):
    study = rating_study(tmp_path, design, conditions, choices=False)
    assert rates([findings(study, PLANTED, seed) for seed in range(8)])[ANY_NAMED] > 0.5


def test_a_planted_effect_has_the_size_that_was_asked_for_among_people_who_differ(tmp_path):
    study = rating_study(tmp_path, "within", 2, choices=False).model_copy(update={"participants": 600})
    for analysis in analyse(answered(study, PLANTED)):
        raised, other = analysis.groups.values()
        assert (raised.mean() - other.mean()) / other.std() == pytest.approx(0.8, abs=0.1)
        assert np.corrcoef(raised, other)[0, 1] > 0.4

"""Synchrony and the lead, on real dancers."""

import pytest
from pytest import approx

from kinesync.body import Motion
from kinesync.formats import read_motion
from kinesync.synchrony import measure
from tests.measures.made import MadeRun, needs_results

pytestmark = needs_results


@pytest.fixture(scope="module")
def couple(data):
    return [read_motion(data / "dyads" / "cmu-salsa" / "take01" / f"{name}.bvh") for name in "ab"]


@pytest.mark.parametrize(("lag", "leader"), [(0.4, "partner"), (-0.25, "agent")])
def test_a_known_lag_is_found_and_names_the_leader(couple, lag, leader):
    run = MadeRun()
    run.play("partner", couple[0], 1)
    run.play("agent", couple[0], 1 + lag)
    found = run.findings()
    assert found.outcomes["synchrony_lag"] == approx(lag, abs=0.01)
    assert found.outcomes[f"{leader}_led"] > 0.95
    assert found.outcomes["lead_changes"] == 0
    assert found.tables["synchrony"].leader.mode()[0] == leader


def test_a_lead_that_passes_once_is_one_change(couple):
    dancer, run = couple[0], MadeRun()
    half = len(dancer) // 2
    run.play("partner", dancer)
    run.play("agent", Motion(dancer.times[: half - 20], dancer.positions[: half - 20]), 0.3)
    run.play("agent", Motion(dancer.times[half:], dancer.positions[half:]), -0.3)
    outcomes = run.findings().outcomes
    assert outcomes["lead_changes"] == approx(60 / dancer.duration, rel=0.15)
    assert (outcomes["partner_led"], outcomes["agent_led"]) == approx((0.5, 0.5), abs=0.1)


def test_a_real_couple_is_measured_as_their_files_are_and_beats_a_stranger(couple, data):
    together, apart, direct = MadeRun(), MadeRun(), measure(*couple)
    for run, other in ((together, couple[1]), (apart, read_motion(data / "dyads/cmu-salsa/take05/b.bvh"))):
        run.play("partner", couple[0])
        run.play("agent", other)
    outcomes = together.findings().outcomes
    found = [outcomes[name] for name in ("synchrony", "synchrony_chance", "synchrony_lag")]
    assert found == approx([direct.correlation, direct.chance, direct.lag], abs=1e-3)
    strangers = apart.findings().outcomes
    assert outcomes["synchrony_above_chance"] > strangers["synchrony_above_chance"] + 0.05
    assert strangers["partner_led"] + strangers["agent_led"] <= strangers["in_step"] < 0.1

"""The studies that are shipped."""

from argparse import Namespace
from collections import Counter
from pathlib import Path

import pytest

from kinesync import KinesyncError
from kinesync.cli.study_files import data_folder
from kinesync.extras import has_extra
from kinesync.messages import Touch
from kinesync.scenarios import ready_studies, scenarios
from kinesync.study.file import read_study
from kinesync.study.wiring import plan_for
from tests.in_process import kinesync_here
from tests.study.simulating import simulate
from tests.support import recorded

EXTRAS = {"coach-or-student": None, "model-or-graph": "speech", "volleyball-interactions": "world"}


def copied(name, folder):
    if (extra := EXTRAS[name]) and not has_extra(extra):
        pytest.skip(f"needs the '{extra}' extra")
    kinesync_here("study", "init", name, folder)
    return read_study(folder)


def test_ready_studies_are_not_scenarios():
    assert list(ready_studies()) == list(EXTRAS)
    assert not [path for path in scenarios().values() if "studies" in path.parts[-3:]]


@pytest.mark.parametrize(
    ("name", "differences"),
    [
        ("coach-or-student", {"decision"}),
        ("model-or-graph", {"body_language"}),
        ("volleyball-interactions", {"world", "ball", "decision"}),
    ],
)
def test_a_copy_is_fine_and_its_conditions_differ_only_where_they_should(tmp_path, name, differences):
    study = copied(name, tmp_path)
    assert not kinesync_here("study", "check", tmp_path).stderr
    one, other = (plan_for(study, each, partner="page").specs for each in study.conditions.values())
    assert {module for module in one if one[module] != other[module]} == differences
    assert len({condition.blocks for condition in study.conditions.values()}) == 1


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("coach-or-student", [3] * 4), ("model-or-graph", [5] * 5), ("volleyball-interactions", [8])],
)
def test_every_subscale_is_an_outcome_and_has_a_reversed_item(name, sizes):
    study = read_study(name)
    (asked,) = study.questionnaires
    subscales = Counter(item.subscale for item in asked.items)
    assert list(subscales.values()) == sizes
    assert {item.subscale for item in asked.items if item.reversed} == set(subscales)
    assert {f"{asked.name}.{subscale}" for subscale in subscales} <= set(study.outcomes)


def test_the_simulated_volleyball_player_serves(tmp_path):
    recording = simulate(copied("volleyball-interactions", tmp_path), "off", 8)
    assert any(touch.body == "simulated-1" and touch.number == 1 for touch in recorded(recording, kind=Touch))


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "experience.yaml").write_text("mine")
    assert "already exists" in kinesync_here("study", "init", "coach-or-student", tmp_path, status=2).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_data_lies_beside_a_study_but_never_in_the_installed_package(tmp_path):
    copied("coach-or-student", tmp_path)
    own, ready = Namespace(study=tmp_path, data=None), Namespace(study="coach-or-student", data=None)
    assert data_folder(own) == tmp_path / "study-data"
    assert data_folder(own, dry_run=True) == tmp_path / "study-dry-run"
    assert data_folder(ready, dry_run=True) == Path("coach-or-student-dry-run")
    with pytest.raises(KinesyncError, match="kinesync study init coach-or-student DIR"):
        data_folder(ready)

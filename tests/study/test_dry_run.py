import shutil

import pytest
import yaml

pytest.importorskip("statsmodels", reason="needs the 'results' extra")

import pandas as pd

from kinesync.errors import KinesyncError
from kinesync.formats.recording import Recording
from kinesync.study.dry_run.effects import read_effects
from kinesync.study.dry_run.recipe import Effect
from kinesync.study.dry_run.run import simulate_study
from kinesync.study.file import read_study
from kinesync.study.model import Questions
from kinesync.study.store import Store
from tests.in_process import kinesync_here
from tests.study.support import WIRING, write_study
from tests.study.visits import opened
from tests.study.written_page import Page

LIVE = {"wiring": "wiring.yaml", "set": {"decision.lead": 0}}
CONTROLS = {"live": LIVE, "late": LIVE | {"delay": 0.5}, "yoked": LIVE | {"replay": "live"}}
FLAGS = ("--participants", 3, "--duration", 1, "--effect", "experience.enjoyment:late=3")


@pytest.fixture(scope="module")
def tried(tmp_path_factory):
    """A folder with a study and its dry run, and what that printed."""
    folder = tmp_path_factory.mktemp("tried")
    write_study(folder, conditions=CONTROLS, participants=6, blocks=[{"duration": 180}])
    return folder, kinesync_here("study", "dry-run", folder, *FLAGS)


def wiring_of(take):
    return yaml.safe_load(Recording(take.recording).wiring)["modules"]


def content(store):
    """All but the times and the attempts."""
    return [
        (
            [visit.answers(step) for step in visit.steps if isinstance(step, Questions)],
            [(take.seed, take.donor and take.donor.visit) for take in visit.takes() if take.is_complete],
        )
        for visit in store.visits()
    ]


def test_a_dry_run_is_called_simulated_wherever_it_shows(tried):
    folder, done = tried
    results = folder / "study-dry-run/results"
    page, planted = Page(results / "report.html"), "experience.enjoyment is 3 SD higher in late"
    for text in (done.stdout, page.text):
        assert "SIMULATED: no real person" in text and planted in text and "cut to 1 s" in text
    assert page.text.lstrip().startswith("SIMULATED: Follow or lead")
    assert page.plots and all("SIMULATED" in plot for plot in page.plots)
    tables = {path.stem: pd.read_csv(path) for path in results.glob("*.csv")}
    assert len(tables) == 3 and all(table.simulated.all() for table in tables.values())
    data = tables["data"]
    assert len(data) == 9 and data.complete.all() and data.partner_speed.gt(0).all()
    assert data.groupby("condition")["experience.enjoyment"].mean().idxmax() == "late"


def test_people_differ_from_each_other_and_stay_themselves_and_meet_the_controls(tried):
    folder, done = tried
    visits = Store(folder / "study-dry-run").visits()
    people = [{str(wiring_of(take)["partner"]["with"]) for take in visit.takes()} for visit in visits]
    assert [len(each) for each in people] == [1, 1, 1] and len(set.union(*people)) == 3
    takes = [dict(zip(visit.order, visit.takes(), strict=True)) for visit in visits]
    assert [each["yoked"].donor.visit for each in takes] == [None, 1, 2]
    assert wiring_of(takes[1]["yoked"])["agent"]["with"]["path"] == str(takes[0]["live"].recording)
    assert wiring_of(takes[0]["late"])["partner_late"]["with"] == {"seconds": 0.5}
    assert "A simulated pilot stands in" in done.stderr


def test_real_results_never_take_the_dry_run_unasked(tried):
    assert "add --data" in kinesync_here("study", "results", tried[0], status=2).stderr


def test_an_interrupted_dry_run_goes_on_to_the_same_end_and_another_needs_force(tried, tmp_path):
    study, whole = read_study(tried[0]), Store(tried[0] / "study-dry-run")
    data = shutil.copytree(whole.folder, tmp_path / "data")
    log = data / "visits/0003/log.jsonl"
    log.write_text(log.read_text().rpartition('"began"')[0])
    same = {"participants": 3, "longest_block": 1, "effects": read_effects(FLAGS[-1:], study), "cores": 1}
    assert simulate_study(study, data, **same) == 1
    assert content(Store(data)) == content(whole)
    assert simulate_study(study, data, **same) == 0
    for other in ({"effects": ()}, {"longest_block": 2}, {"participants": 2}):
        with pytest.raises(KinesyncError, match="Add --force"):
            simulate_study(study, data, **same | other)
    assert simulate_study(study, data, participants=1, longest_block=0.2, force=True, cores=1) == 3
    assert len(Store(data).visits()) == 1 and not Store(data).results.exists()


def test_not_even_force_lets_a_dry_run_near_real_visits(tmp_path):
    with opened(tmp_path) as store:
        store.begin_visit("P1")
    done = kinesync_here("study", "dry-run", tmp_path, "--data", store.folder, "--force", status=2)
    assert "for real visits" in done.stderr
    assert [visit.participant for visit in Store(store.folder).visits()] == ["P1"]


def test_a_module_that_fails_stops_the_dry_run_with_its_cause(tmp_path):
    write_study(tmp_path, wiring=f"{WIRING}  mine: {{use: 'mine.py:Mine'}}\n")
    (tmp_path / "mine.py").write_text(
        "from kinesync import Module, every\n"
        "class Mine(Module):\n"
        "    @every(hz=10)\n"
        "    def tick(self):\n"
        "        1 / 0\n"
    )
    with pytest.raises(KinesyncError, match=r"(?s)mine\.py.*division by zero"):
        simulate_study(read_study(tmp_path), tmp_path / "data", cores=1)


def test_an_effect_is_read_as_people_type_it(tmp_path):
    study = read_study(write_study(tmp_path, conditions={"a:b=c": LIVE, "other": LIVE}))
    assert read_effects(["Experience.Fun : A:b=c = -0,5", "experience.dull:other=0"], study) == (
        Effect(outcome="experience.fun", condition="a:b=c", size=-0.5),
    )


@pytest.mark.parametrize(
    ("written", "mend"),
    [
        (["experience.enjoyment=1"], "OUTCOME:CONDITION=SIZE"),
        (["experience.enjoyment:leads=nan"], "OUTCOME:CONDITION=SIZE"),
        (["experience.enjoymnt:leads=1"], "Did you mean 'experience.enjoyment'"),
        (["coupling:leads=1"], "measures come from the wirings"),
        (["experience.fun:leeds=1"], "Did you mean 'leads'"),
        (["experience.fun:leads=80"], "Keep within 5"),
        (["experience.fun:leads=1", "experience.fun:leads=2"], "two sizes"),
    ],
)
def test_a_wrong_effect_is_refused_with_its_mend(tmp_path, written, mend):
    with pytest.raises(KinesyncError, match=mend):
        read_effects(written, read_study(write_study(tmp_path)))


def test_a_choice_and_a_preference_can_be_named_in_advance(tmp_path):
    named = ["experience.leader", "preference.liked"]
    study = write_study(tmp_path, outcomes=named, blocks=[{"duration": 0.5}])
    kinesync_here("study", "dry-run", study)
    tests = pd.read_csv(tmp_path / "study-dry-run/results/tests.csv")
    assert list(tests[tests.named_in_advance & tests.p_holm.notna()].outcome) == named

"""The data folder: ids, places, its lock, and changes to the study."""

import json
import pickle
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from kinesync import KinesyncError
from kinesync.study.donors import choose_donor, recipients
from kinesync.study.file import read_study
from kinesync.study.model import Trial
from kinesync.study.store import Store, open_store
from tests.study.support import EXPERIENCE, STUDY, WIRING, write_study
from tests.study.visits import YOKED, go_through, opened

IDS = [
    "<b>P1</b>",
    "=1+1",
    "../../up",
    "a/b\\c",
    "CON",
    "nul.txt",
    ".",
    "Ünal",
    "参加者",
    'a"b,c',
    "007",
    "7",
]


def test_any_text_is_an_id_and_none_becomes_a_path(tmp_path):
    with opened(tmp_path, participants=12) as store:
        for participant in IDS:
            store.begin_visit(participant)
    assert [visit.participant for visit in Store(tmp_path / "data").visits()] == IDS
    made = sorted(path.name for path in (tmp_path / "data/visits").iterdir())
    assert made == [f"{number:04}" for number in range(1, 13)]


@pytest.mark.parametrize("again", ["Zoë 1", "ZOË 1", " zoe\u0308  1 ", "Zo\u200bë 1", "Ｚoë １"])  # noqa: RUF001
def test_an_id_is_not_given_twice_however_it_is_spelt(tmp_path, again):
    with opened(tmp_path) as store:
        store.begin_visit("Zoë 1")
        with pytest.raises(KinesyncError, match="'Zoë 1' is taken"):
            store.begin_visit(again)
        assert len(store.visits()) == 1


@pytest.mark.parametrize("participant", ["", " \n", "\u200b", "a\0b", "x" * 101, 7, None])
def test_what_is_no_id_is_refused(tmp_path, participant):
    with opened(tmp_path) as store, pytest.raises(KinesyncError, match="an id"):
        store.begin_visit(participant)


def test_thirty_split_evenly_although_some_leave_and_some_are_deleted(tmp_path):
    with opened(tmp_path, participants=30) as store:
        for number in range(34):
            visit = store.begin_visit(f"P{number}")
            if number in (3, 4, 20):
                visit.end_early()
            if number == 12:
                store.delete(store.visit_of("P7"))
        orders = Counter(visit.order for visit in store.visits() if visit.progress != "ended")
        assert orders == {("follows", "leads"): 15, ("leads", "follows"): 15}
        with pytest.raises(KinesyncError, match="all 30 places are taken"):
            store.begin_visit("one more")


def test_one_process_holds_a_folder_and_a_kill_frees_it(tmp_path):
    study = read_study(write_study(tmp_path))
    holding = (
        "from pathlib import Path; from kinesync.study.store import hold_store\n"
        "with hold_store(Path('data')) as store: store.begin_visit('P1'); print(flush=True); input()"
    )
    with open_store(tmp_path / "data", study, simulated=False):
        pass
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holding], cwd=tmp_path, **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(KinesyncError, match="is using this folder"), opened(tmp_path):
            pass
        assert [visit.participant for visit in Store(tmp_path / "data").visits()] == ["P1"]
        holder.kill()
    with opened(tmp_path) as store:
        assert store.begin_visit("P2").place == 2


def test_a_folder_is_read_elsewhere_without_its_study_and_goes_on_there(tmp_path):
    with opened(tmp_path / "lab") as store:
        go_through(store, store.begin_visit("P1"))
    shutil.move(tmp_path / "lab/data", tmp_path / "data")
    shutil.rmtree(tmp_path / "lab")
    (visit,) = Store(tmp_path / "data").visits()
    assert visit.progress == "finished"
    assert [take.recording.read_bytes() for take in visit.takes()] == [b"movement"] * 2
    with opened(tmp_path) as store:
        assert (store.changes, store.free_places()) == ((), [2, 3, 4])


def test_a_copy_of_a_visit_writes_for_it(tmp_path):
    with opened(tmp_path, simulated=True) as store:
        go_through(store, pickle.loads(pickle.dumps(store.begin_visit("S1"))))
        assert [(visit.progress, visit.simulated) for visit in store.visits()] == [("finished", True)]


def test_real_and_simulated_visits_do_not_mix(tmp_path):
    for name, simulated in (("real", False), ("made", True)):
        with opened(tmp_path / name, simulated=simulated) as store:
            store.begin_visit(name)
        with (
            pytest.raises(KinesyncError, match="cannot join"),
            opened(tmp_path / name, simulated=not simulated),
        ):
            pass
    shutil.copytree(tmp_path / "made/data/visits/0001", tmp_path / "real/data/visits/0002")
    with pytest.raises(KinesyncError, match="0002: this visit is simulated, among real ones"):
        Store(tmp_path / "real/data").visits()


def test_a_folder_of_other_things_is_left_alone(tmp_path):
    (tmp_path / "data/results").mkdir(parents=True)
    with pytest.raises(KinesyncError, match="holds other files"), opened(tmp_path):
        pass
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["results"]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (json.dumps({"format": 2, "version": "9.0"}), "made by Kinesync 9.0. Upgrade"),
        ('{\n"format": 1,', "line 2: this file is damaged"),
        ("[]", "damaged"),
        ('{"format": 1}', "damaged"),
    ],
)
def test_a_snapshot_that_cannot_be_read_says_why(tmp_path, content, told):
    (tmp_path / "study.json").write_text(content)
    with pytest.raises(KinesyncError, match=told):
        Store(tmp_path)


def test_more_places_and_new_wording_are_taken_and_noted(tmp_path):
    conditions = STUDY["conditions"] | {
        "leads": {"wiring": "wiring.yaml", "set": {"decision.rules": "r.xml"}}
    }
    (tmp_path / "r.xml").write_text("<rules/>")
    with opened(tmp_path, conditions=conditions) as store:
        go_through(store, store.begin_visit("P1"))
        before = store.schedule
    (tmp_path / "r.xml").write_text("<rules></rules>")
    reworded = {"experience": EXPERIENCE.replace("was fun", "was good fun"), "wiring": f"# Ours.\n{WIRING}"}
    for _ in range(2):
        with opened(tmp_path, conditions=conditions, participants=8, **reworded) as store:
            assert [(change.after_visit, change.what) for change in store.changes] == [
                (1, "'participants' was 4, and is 8"),
                (1, """'text' of item 'experience.fun' was "It was fun.", and is "It was good fun.\""""),
                (1, "r.xml was edited"),
            ]
            assert (store.schedule.labels, store.schedule.orders[:4]) == (before.labels, before.orders)
            assert store.free_places() == [2, 3, 4, 5, 6, 7, 8]


def _leads(**changes):
    return {"conditions": STUDY["conditions"] | {"leads": STUDY["conditions"]["leads"] | changes}}


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"design": "between"}, """'design' was "within", and is "between\""""),
        ({"seed": 2}, "'seed' was 1, and is 2"),
        ({"blocks": [{"duration": 3}]}, "blocks of condition 'follows' was [2.0], and is [3.0]"),
        (_leads(set={"decision.lead": 0.9}), "'decision.lead' of condition 'leads' was 1, and is 0.9"),
        (_leads(delay=0.5), "the delay of condition 'leads'"),
        (
            {"wiring": WIRING.replace("rate: 30", "rate: 60")},
            "'modules.agent.with.rate' in wiring.yaml was 30",
        ),
        ({"closing": None}, """'closing' was ["preference"], and is []"""),
        ({"experience": EXPERIENCE.replace(", reversed: true", "")}, "'reversed' of item 'experience.dull'"),
        ({"experience": EXPERIENCE.replace("points: 5", "points: 7")}, "number of options of item"),
        ({"experience": EXPERIENCE + "  new: It was new.\n"}, "the list of items of 'experience'"),
        ({"experience": EXPERIENCE.replace("I did, The agent", "The agent, I did")}, "in another order"),
    ],
)
def test_a_change_of_substance_is_taken_only_before_the_first_visit(tmp_path, changes, told):
    with opened(tmp_path, **changes):
        pass
    with opened(tmp_path) as store:
        store.begin_visit("P1")
    snapshot = (tmp_path / "data/study.json").read_bytes()
    with pytest.raises(KinesyncError) as refusal, opened(tmp_path, **changes):
        pass
    assert told in str(refusal.value)
    assert (tmp_path / "data/study.json").read_bytes() == snapshot


def test_donors_are_other_participants_and_are_spread_evenly(tmp_path):
    (tmp_path / "pilot.mcap").touch()
    blocks = [{"duration": 2}] * 2
    with opened(tmp_path, conditions=YOKED, participants=6, blocks=blocks) as store:
        visits = [go_through(store, store.begin_visit(f"P{number}")) for number in range(1, 6)]
        label = store.schedule.labels["follows"]
        donors = [[take.donor for take in visit.takes() if take.donor] for visit in visits]
        assert [(donor.visit, donor.recording) for donor in donors[0]] == [(None, "pilot.mcap")] * 2
        for number, given in enumerate(donors[1:], 1):
            expected = [(number, f"{label}-{block}.mcap", number) for block in (1, 2)]
            assert [(donor.visit, donor.recording, donor.start) for donor in given] == expected
        assert [visit.participant for visit in recipients(store, visits[0])] == ["P2"]


def test_an_interrupted_block_is_not_replayed(tmp_path):
    (tmp_path / "pilot.mcap").touch()
    with opened(tmp_path, conditions=YOKED) as store:
        first, second = store.begin_visit("P1"), store.begin_visit("P2")
        trials = [{s.condition: s for s in each.steps if isinstance(s, Trial)} for each in (first, second)]
        take = first.launch_take(trials[0]["follows"])
        take.recording.touch()
        first.begin_take(take, 0)
        first.stop_take(take, 1, "Stopped.")
        assert choose_donor(store, second, trials[1]["yoked"])[1] == tmp_path / "pilot.mcap"

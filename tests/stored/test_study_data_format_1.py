"""A study's data folder in format 1 must keep its meaning. Never rewrite it. Its visits are made up."""

import math
import shutil
from pathlib import Path

from kinesync.messages import Generic
from kinesync.study.model import Questions, Trial
from kinesync.study.store import Store, hold_store
from tests.support import recorded

STORED = Path(__file__).parent / "format-1/study-data"


def test_a_data_folder_holds_the_visits_that_it_did():
    store = Store(STORED)
    assert (store.simulated, store.schedule.labels) == (True, {"live": "V", "yoked": "Z"})
    assert [change.what for change in store.changes] == ["'participants' was 4, and is 6"]
    assert (store.deletions(), store.was_deleted("p2"), store.free_places()) == (1, True, [3, 4, 5, 6])
    assert [(visit.participant, visit.place, visit.progress) for visit in store.visits()] == [
        ("=Zoë/1", 1, "finished"),
        ("P3", 2, "ended"),
        ("P4", 2, "unfinished"),
    ]


def test_a_finished_visit_has_the_answers_and_takes_that_it_had():
    visit = Store(STORED).visits()[0]
    assert [(step.condition, visit.answers(step)) for step in visit.steps if isinstance(step, Questions)] == [
        ("live", {"fun": 2, "dull": 1, "leader": 2}),
        ("yoked", {"fun": 4, "dull": 1, "leader": 2}),
        (None, {"liked": 2, "remarks": "<i>Fine</i>"}),
    ]
    takes = [visit.best_take(step) for step in visit.steps if isinstance(step, Trial)]
    assert [(take.recording.name, take.begin, take.end, take.is_complete) for take in takes] == [
        ("V-1-take2.mcap", 1, 3, True),
        ("Z-1.mcap", 1, 3, True),
    ]
    assert [message.values[0] for message in recorded(takes[0].recording, "agent", Generic)] == [1]
    assert [note.text for note in visit.notes] == ["The door opened."]


def test_a_killed_visit_goes_on_where_it_stopped(tmp_path):
    with hold_store(shutil.copytree(STORED, tmp_path / "data")) as store:
        visit = store.visit_of("P4")
        (killed,) = visit.takes(visit.step)
        assert (killed.end, killed.donor.visit, killed.donor.recording) == (math.inf, 1, "V-1-take2.mcap")
        visit.launch_take(visit.step)
        again = store.visit_of("P4").takes()[-1]
        assert (again.recording.name, again.seed) == ("Z-1-take2.mcap", killed.seed)

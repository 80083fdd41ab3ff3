"""Visits that are made by hand."""

from kinesync.study.donors import choose_donor
from kinesync.study.file import read_study
from kinesync.study.model import Questions, Trial
from kinesync.study.store import open_store
from tests.study.support import write_study

YOKED = {
    "follows": {"wiring": "wiring.yaml"},
    "yoked": {"wiring": "wiring.yaml", "replay": {"condition": "follows", "first": "pilot.mcap"}},
}


def opened(folder, *, simulated=False, **changes):
    return open_store(folder / "data", read_study(write_study(folder, **changes)), simulated=simulated)


def go_through(store, visit, text="fine"):
    """To the farewell, with files that only stand for recordings."""
    for step in visit.steps[visit.position : -1]:
        if isinstance(step, Trial):
            take = visit.launch_take(step, choose_donor(store, visit, step)[0])
            take.recording.write_bytes(b"movement")
            visit.begin_take(take, visit.number)
            visit.stop_take(take, visit.number + step.duration)
        for item in step.questionnaire.items if isinstance(step, Questions) else ():
            visit.answer(step, item.name, text if item.kind == "text" else 1)
        visit.complete(step)
    return visit

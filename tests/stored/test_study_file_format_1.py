"""A study file in format 1 must keep its meaning, and its seed must draw the same schedule."""

from pathlib import Path

from kinesync.study.file import read_study
from kinesync.study.model import Block, Replayed
from kinesync.study.schedule import draw_schedule

FOLDER = Path(__file__).parent / "format-1/study-file"


def test_the_conditions_and_questions_mean_what_they_did():
    study = read_study(FOLDER)
    live, late, yoked = study.conditions.values()
    assert (live.settings, live.blocks) == ({"decision.lead": 0}, (Block(duration=60, instructions="Go."),))
    assert (late.delay, [block.duration for block in late.blocks]) == (0.5, [20, 40])
    assert yoked.replay == Replayed(condition="live", first=FOLDER / "pilot.mcap")
    assert [(item.kind, item.options, item.subscale, item.reversed) for item in study.closing[0].items] == [
        ("likert", ("No", "", "Yes"), "enjoyment", False),
        ("likert", ("No", "", "Yes"), "enjoyment", True),
        ("choice", ("Left", "Right"), None, False),
        ("preference", (), None, False),
        ("text", (), None, False),
    ]


def test_the_seed_draws_what_it_did():
    schedule = draw_schedule(read_study(FOLDER))
    assert schedule.labels == {"yoked": "J", "live": "K", "late": "S"}
    orders = ["".join(map(schedule.labels.get, order)) for order in schedule.orders]
    assert orders == ["SJK", "KJS", "SKJ", "KSJ", "JSK", "JKS", "KSJ"]

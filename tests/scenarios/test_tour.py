"""The shipped tour and Simon Says, with their simulated visitors."""

import numpy as np
import pytest

from benchmarks.tour import HABITUAL, Tour
from kinesync.formats import write_motion
from kinesync.messages import Challenge, Presence, Reminder, Score
from tests.in_process import kinesync_here
from tests.support import performance, recorded

pytestmark = pytest.mark.usefixtures("world")

CALLS = """
version: 1
agents: [simon]
steps:
  - wait for visitors: 1
  - game: new
  - {call: squat, chance: 0%}
  - {call: arm_raise, chance: 100%}
  - {call: squat, chance: 100%}
"""


def test_the_engaged_stand_nearer_and_a_drifter_is_called_and_then_ignored():
    tour = Tour(seed=7, seconds=200, dominance=0, friendliness=0.5)
    levels, distances = np.concatenate(tour.stands).T
    assert distances[levels > 0.7].mean() < distances[levels < 0.4].mean() - 0.4
    kinds = [each.kind for each in tour.reminders if each.visitor == HABITUAL]
    assert kinds == [Reminder.KIND_MILD, Reminder.KIND_FIRM, Reminder.KIND_FIRM, Reminder.KIND_IGNORED]
    assert not {each.visitor for each in tour.reminders} & {"simulated-1", "simulated-2", "simulated-3"}


def test_a_partner_who_only_ever_squats_scores_for_nothing_but_a_real_call_to_squat(tmp_path):
    write_motion(performance("squat", seconds=20), tmp_path / "squats.csv")
    (tmp_path / "script.yaml").write_text(CALLS)
    flags = [
        "--partner=squats.csv",
        "--set=partner.loop=true",
        "--set=script=script.yaml",
        "--record=run.mcap",
    ]
    kinesync_here("simulate", "simon-says", "--duration=45", *flags, cwd=tmp_path)
    run = tmp_path / "run.mcap"
    assert {each.body for each in recorded(run, "world", Presence)} == {"simon", "assistant", "partner"}
    assert sum(each.open for each in recorded(run, "decision", Challenge)) == 3
    verdicts = [
        (each.gesture, each.genuine, each.earned) for each in recorded(run, kind=Score) if each.gesture
    ]
    assert verdicts == [("squat", False, 0), ("arm_raise", True, 0), ("squat", True, 1)]


def test_a_seed_repeats_a_game(tmp_path):
    for name in ("a.mcap", "b.mcap"):
        kinesync_here("simulate", "simon-says", "--duration=8", "--record", name, cwd=tmp_path)
    assert (tmp_path / "a.mcap").read_bytes() == (tmp_path / "b.mcap").read_bytes()

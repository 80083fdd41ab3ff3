"""The fitness scenarios from end to end. The benchmarks run the same measures on many more seeds."""

import filecmp

import numpy as np
import pytest

from benchmarks import duo, following, support
from benchmarks.support import Exported
from kinesync.body import Motion
from kinesync.formats import read_motion, write_motion
from kinesync.messages import Decision, Skeleton
from tests.in_process import kinesync_here
from tests.support import kinesync, performance, recorded

# Nothing reads features here, and they are most of the work of recording and exporting.
QUIET = ("--set", "partner_analysis.features=[]", "--set", "agent_analysis.features=[]")


@pytest.fixture(autouse=True)
def _only_live_runs_get_a_process(monkeypatch):
    monkeypatch.setattr(support, "kinesync", lambda *a: (kinesync if a[0] == "run" else kinesync_here)(*a))


def test_the_student_joins_a_real_persons_squats_live(data, tmp_path):
    squats = following.squats(data / "gestures/ui-prmd/s01", "as recorded")
    result = following.follow(
        squats, tmp_path, "run", "fitness", "--no-browser", "--duration", 24, "--seed", 0, *QUIET
    )
    assert result.start < 8  # Generous, for a busy machine. The simulated runs hold the real bound.
    assert result.period_error < 0.15


@pytest.mark.parametrize(
    ("person", "variant"), list(zip(["s07", "s04", "s05", "s09"], following.VARIANTS, strict=True))
)
def test_the_student_takes_up_real_squats_promptly_and_in_step(data, tmp_path, person, variant):
    squats = following.squats(data / "gestures/ui-prmd" / person, variant)
    result = following.follow(squats, tmp_path, "simulate", "fitness", *QUIET)
    assert result.start < 4
    assert result.period_error < 0.15
    assert result.offset < 0.15


@pytest.mark.parametrize("role", ["student", "coach"])
def test_standing_walking_and_vanishing_never_stall_it(data, tmp_path, role):
    squats = following.squats(data / "gestures/ui-prmd/s02", "as recorded")
    still = Motion(squats.times[:150], np.repeat(squats.positions[:1], 150, axis=0))
    gone = Motion(still.times, still.positions * np.nan)
    walk = read_motion(data / "exercise/cmu_143_walk.bvh")
    write_motion(Motion.joined([still, walk, gone, squats]), tmp_path / "person.csv")
    run = Exported(
        tmp_path,
        "simulate",
        "fitness",
        "--partner",
        tmp_path / "person.csv",
        "--set",
        f"decision.role={role}",
        "--seed=1",  # A coach that happens to offer squats has nothing to refuse.
        *QUIET,
    )
    assert np.diff(run.body("agent").times).max() < 0.02
    assert [len(run.rows(f"partner.Skeleton{event}")) for event in ("Detected", "Lost")] == [2, 2]
    decisions = run.rows("decision.Decision")
    assert any(row["reason"] == "waits for a partner" and 11 < float(row["time"]) < 17 for row in decisions)
    if role == "student":
        exercises = [row for row in decisions if row["gesture"] not in ("idle", "head_shake")]
        assert {row["gesture"] for row in exercises} == {"squat"}
        assert float(exercises[0]["time"]) > 16
    else:
        assert any(row["reason"] == "refuses" and float(row["time"]) > 16 for row in decisions)


def test_two_agents_keep_together_far_more_than_a_coach_and_a_replay(tmp_path):
    short = ("--set", "decision.workout_length=40")
    ours, other = duo.play(tmp_path / "ours", 0, 120, *short), duo.play(tmp_path / "other", 1, 45, *short)
    result = duo.compare(ours, other, tmp_path / "replay", 0, 45, *short)
    assert result.modes == {"co_regulation", "variability", "innovation"}
    assert result.live.same_movement > max(0.5, 2 * result.replay.same_movement)
    assert result.live.in_phase > max(0.4, 2 * result.replay.in_phase)
    assert result.workouts >= 1


@pytest.mark.parametrize("scenario", ["fitness", "fitness-duo"])
def test_one_seed_gives_the_same_bytes_and_another_does_not(tmp_path, scenario):
    command = "simulate", scenario, "--duration", 8, "--seed"
    first, other = (Exported(tmp_path / str(seed), *command, seed).folder for seed in (3, 4))
    second = tmp_path / "second"  # In a process of its own, whose strings hash differently.
    kinesync(*command, 3, "--record", second / "run.mcap")
    kinesync_here("export", second / "run.mcap", "-o", second)
    names = [path.name for path in first.iterdir()]
    assert {"agent.Skeleton.csv", "partner_analysis.Features.csv", "decision.Coupling.csv"} < set(names)
    assert filecmp.cmpfiles(first, second, names, shallow=False)[0] == names
    assert not filecmp.cmp(first / "agent.Skeleton.csv", other / "agent.Skeleton.csv", shallow=False)


@pytest.mark.parametrize("role", ["coach", "student", "companion"])
def test_every_role_gets_a_workout_going_with_the_simulated_person(tmp_path, role):
    run = Exported(
        tmp_path, "simulate", "fitness", "--duration", 25, "--set", f"decision.role={role}", *QUIET
    )
    assert max(float(row["coupling"]) for row in run.rows("decision.Coupling")) > 0.8


def test_a_cause_follows_a_reading_through_analysis_decision_and_synthesis(tmp_path):
    write_motion(performance("squat", 5), tmp_path / "take.csv")
    run = Exported(
        tmp_path, "simulate", "fitness", "--partner", tmp_path / "take.csv", "--set", "decision.role=student"
    )
    readings = {m.envelope.time for m in recorded(run.recording, "partner", Skeleton)}
    decision = next(m for m in recorded(run.recording, "decision", Decision) if m.gesture == "squat")
    assert decision.envelope.cause in readings
    assert decision.envelope.cause in {m.envelope.cause for m in recorded(run.recording, "agent", Skeleton)}

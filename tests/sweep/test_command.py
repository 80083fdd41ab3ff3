"""`kinesync sweep` on this machine."""

import os
import signal
from functools import partial

import pytest

from kinesync.sweep import keeper
from kinesync.sweep.processes import NoAnswerError, Processes
from tests.in_process import kinesync_here
from tests.live import posix_only
from tests.support import wait_until
from tests.sweep.support import has_hung, have_ended, lines_in, offspring, rows, sweep


def test_a_row_is_what_the_same_simulation_gives_when_recorded(tmp_path):
    from kinesync.report import outcomes

    shared = "imitation", "--duration", 2
    kinesync_here("sweep", *shared, "--seeds", 2, "--workers", 1, "-o", tmp_path)
    kinesync_here("simulate", *shared, "--seed", 1, "--record", tmp_path / "run.mcap")
    first, second = (
        {name: float(cell) for name, cell in [*row.items()][3:] if cell} for row in rows(tmp_path)
    )
    assert second == outcomes(tmp_path / "run.mcap") != first
    assert {"coupling", "agent_speed"} <= second.keys()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--vary", "walker.pul=0,1"], "--vary walker.pul=0: in the settings of 'walker', unknown key 'pul'"),
        (["--vary", "pul=0,1"], "Did you mean 'pull'?"),
        (["--vary", "pull=0,1,-7"], "--vary pull=-7: in the settings of 'walker', 'pull' cannot be -7"),
        (["--vary", "pull=0,1", "--set", "pull=1"], "also given by --set"),
        (["--measure", "cupling"], "Did you mean 'coupling'?"),
        (["--vary", "walker.rules=wiring/rules.xml,wiring/rulez.xml"], "Did you mean 'rules.xml'?"),
    ],
)
def test_a_mistake_is_found_before_anything_runs(lab, flags, message):
    assert message in sweep(lab, *flags, status=2).stderr
    assert not (lab / "out").exists()


@posix_only
def test_each_failed_run_has_its_own_reason_and_can_be_retried(lab, monkeypatch):

    monkeypatch.setenv("AILING", "yes")
    said = sweep(lab, "--vary", "walker.fault=raises,exits,quits,dies,ails,none").stderr
    assert "5 of 6 runs failed" in said
    assert {row["walker.fault"]: (row["status"], row["error"]) for row in rows(lab / "out")} == {
        "raises": ("failed", "faults.py, line 13: ValueError: <object object> dislikes faults.py"),
        "exits": ("failed", "faults.py, line 15: SystemExit: 3"),
        "quits": ("failed", "its process exited with status 4."),
        "dies": ("failed", "its process was killed by SIGKILL."),
        "ails": ("failed", "faults.py, line 23: OSError: not today"),
        "none": ("ok", ""),
    }
    monkeypatch.delenv("AILING")
    sweep(lab, "--vary", "walker.fault=ails,none", "--retry-failed")
    assert [row["status"] for row in rows(lab / "out")] == ["ok", "ok"]
    assert len(lines_in(lab / "out")) == 7


@posix_only
def test_a_hang_and_a_clash_of_values_fail_alone(lab):
    sweep(lab, "--vary=pull=0,1", "--vary=walker.most=0,1")
    assert ["above 'most'" in row["error"] for row in rows(lab / "out")] == [False, False, True, False]

    sweep(lab, "--vary=walker.fault=hangs,none", "--time-limit=4", "--force")
    hung, sound = rows(lab / "out")
    assert (hung["error"][:26], sound["status"]) == ("it had not ended after 4 s", "ok")


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "SIGKILL"])
def test_a_stopped_sweep_leaves_no_process_and_resumes(lab, start_sweep, stop):
    client = start_sweep("--vary=walker.fault=none,hangs", "--duration=1", "--workers=1", "-o", "out")
    wait_until(lambda: has_hung(client) and lines_in(lab / "out"))
    family = offspring(client)
    client.send_signal(stop)
    assert client.wait(30) == (130 if stop == signal.SIGINT else -stop)
    wait_until(lambda: have_ended(family), 20)
    assert "Traceback" not in client.log.read_text()

    if stop == signal.SIGINT:
        assert "The same command goes on" in client.log.read_text()
        assert len(lines_in(lab / "out")) == 1
        return

    with (lab / "out/sweep.jsonl").open("a") as journal:
        journal.write('\n{"settings": {"walker.fault": "none"}, "seed": 1, "outc')
    said = sweep(lab, "--vary=Walker.Fault=other,none", "--seeds", 2).stderr
    assert "Runs done before: 1. To go: 3." in said
    new, _, kept, _ = places = [row["walker.place"] for row in rows(lab / "out")]
    assert new == kept and len(set(places)) == 2


def test_an_edit_during_a_sweep_stops_it(lab, start_sweep):
    client = start_sweep("--seeds=100000", "--duration=1", "--workers=1", "-o", "out")
    wait_until(lambda: lines_in(lab / "out"))
    (lab / "data/steps.txt").write_text("0.75\n")
    assert client.wait(30) == 2
    assert "steps.txt: was edited during the sweep" in client.log.read_text()
    assert all('"walker.step": 0.25' in line for line in lines_in(lab / "out"))
    assert "before ../data/steps.txt was changed" in sweep(lab, status=2).stderr


def test_where_there_is_no_fork_each_call_still_has_its_own_process(monkeypatch):
    monkeypatch.setattr(keeper, "START_METHOD", "spawn")
    processes = Processes([])
    try:
        assert processes.call(os.getpid, 60) != processes.call(os.getpid, 60)
        with pytest.raises(NoAnswerError, match="status 5"):
            processes.call(partial(os._exit, 5), 60)
    finally:
        processes.close()

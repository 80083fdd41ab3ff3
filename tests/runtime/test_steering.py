"""`status`, `echo`, `set`, `doctor` and live edits, on one running fitness scenario."""

import json
import socket

import numpy as np
import psutil
import pytest

from kinesync.bus import pulse
from kinesync.bus.layout import RECORDER
from kinesync.cli import doctor, main
from tests.live import Run
from tests.support import KINESYNC, wait_until, write_wiring

WIRING = """
    modules:
      partner:          {use: capture.simulated, inputs: {watch: agent_analysis}}
      partner_analysis: {use: analysis.motion, inputs: {body: partner}}
      decision:         {use: decision.fitness, with: {role: coach, rules: rules.xml},
                         inputs: {partner: partner_analysis, own: agent_analysis}}
      agent:            {use: synthesis.body, with: {rate: 60}, inputs: {decision: decision}}
      agent_analysis:   {use: analysis.motion, inputs: {body: agent}}
"""
RULES = '<rules version="1" every="0.1"><rule><set parameter="speed" value="{}"/></rule></rules>'


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("steering")
    write_wiring(folder, WIRING)
    (folder / "rules.xml").write_text(RULES.format(1))
    run = Run([*KINESYNC, "run", "--record", "run.mcap"], folder)
    yield run.running()
    run.kill()


@pytest.fixture
def command(run, capsys):
    def call(*arguments, status=0):
        try:
            found = main([*map(str, arguments), str(run.folder)])
        except SystemExit as exit:
            found = exit.code
        output = capsys.readouterr()
        assert found == status, output
        return output.out + output.err

    return call


def overheard(command, module, kind, count=1):
    return list(map(json.loads, command("echo", "--type", kind, "--count", count, module).splitlines()))


def test_status_shows_every_module_and_each_links_traffic(run, command):
    wait_until(lambda: run.status("agent_analysis").links[0].rate)
    table = command("status")
    assert "agent -> agent_analysis" in table
    statuses = {each["module"]: each for each in json.loads(command("status", "--json"))}
    assert len(statuses) == 6
    assert statuses["agent"]["recorded"]
    assert statuses["agent"]["process_id"] == run.module("agent").pid
    [link] = statuses["agent_analysis"]["links"]
    assert (link["source"], link["connected"], link["lost"]) == ("agent", True, 0)
    assert 0 < link["delay"] <= link["worst_delay"]
    assert "decision: running" in command("doctor")


def test_echo_prints_json_and_names_its_mistakes(command):
    poses = overheard(command, "Agent", "skeleton", 3)
    assert [(pose["type"], len(pose["positions"])) for pose in poses] == [("Skeleton", 45)] * 3
    assert poses[0]["envelope"]["sequence"] < poses[2]["envelope"]["sequence"]
    assert "Did you mean 'agent'?" in command("echo", "agnet", status=2)
    assert "never sends Skeleton. It sends Decision" in command(
        "echo", "--type", "Skeleton", "decision", status=2
    )


def test_set_echoes_the_value_that_was_taken(command):
    assert "decision.max_speed is now 1.9." in command("set", "decision.max_speed=1,9")


def test_a_frozen_recorder_and_a_frozen_launcher_are_found(run, command, monkeypatch):
    monkeypatch.setattr(pulse, "_STALLED", 0.3)
    monkeypatch.setattr(doctor, "_PATIENCE", 0.5)
    launcher, recorder = psutil.Process(run.process.pid), run.module(RECORDER)
    try:
        launcher.suspend()
        recorder.suspend()
        assert f"FAULT  {RECORDER}" in command("doctor", status=1)
        recorder.resume()
        assert f"launcher: process {launcher.pid} has stood still" in command("status", status=1)
    finally:
        recorder.resume()
        launcher.resume()


@pytest.mark.parametrize(
    ("assignment", "reason"),
    [
        ("decision.max_speed=9", "less than or equal to 2"),
        ("decision.rol=student", "Did you mean 'role'?"),
        ("decision.rules=absent.xml", "no such file"),
        ("agent.rate=30", "cannot change during a run"),
        ("decision", "MODULE.SETTING=VALUE"),
    ],
)
def test_a_bad_setting_is_refused_with_its_reason(run, command, assignment, reason):
    before = dict(run.status("decision").settings)
    assert reason in command("set", assignment, status=2)
    assert dict(run.status("decision").settings) == before


def test_rules_change_while_running_and_a_bad_edit_keeps_the_old_ones(run, command):
    def reaches(speed):
        wait_until(
            lambda: overheard(command, "decision", "Decision")[0]["speed"] == pytest.approx(speed, abs=0.1)
        )

    rules = run.folder / "rules.xml"
    rules.write_text(RULES.format(1.7))
    reaches(1.7)
    rules.write_text(RULES.format(0.5).replace("speed", "sped"))
    run.says("rules.xml, line 1").says("Did you mean 'speed'?")
    assert "The edit is not used" in command("doctor", status=1)
    command("set", "decision.role=coach")  # It builds the agents anew, rules and all.
    run.module("decision").kill()
    run.says("'decision' is back")
    assert "Restarted with the last good version of rules.xml" in command("status")
    assert json.loads(run.status("decision").settings["rules"]) == str(rules)
    reaches(1.7)
    rules.write_text(RULES.format(0.5))
    reaches(0.5)
    assert not run.status("decision").problem


def test_an_edit_of_the_wiring_changes_what_is_live_and_says_what_it_cannot(run, command):
    write_wiring(run.folder, "modules: [")
    report = command("doctor", status=1)
    assert "FAULT  wiring" in report and "agent: running" in report
    write_wiring(run.folder, WIRING.replace("role: coach", "role: coach, pushing: perhaps"))
    run.says("The edit is not used, and the run goes on as it was. platform.yaml, line 5")
    write_wiring(run.folder, WIRING.replace("coach", "coach, pushing: false").replace("60", "30"))
    run.says("agent.rate stays as it was")
    assert run.status("decision").settings["pushing"] == "false"
    write_wiring(run.folder, WIRING.replace("coach", "coach, pushing: false"))
    run.says("platform.yaml is fine again")


def test_the_agent_idles_while_its_decisions_stop_and_a_restart_keeps_live_settings(run, command):
    def sway():
        """Of the joint that moves most, in metres."""
        poses = overheard(command, "agent", "Skeleton", 40)
        return np.ptp([pose["positions"] for pose in poses], axis=0).max()

    command("set", "decision.max_amplitude=1.1")
    wait_until(lambda: sway() > 0.15)
    run.module("decision").suspend()
    wait_until(lambda: not run.status("agent").links[0].connected)
    wait_until(lambda: sway() < 0.03)
    assert "NO ANSWER" in command("status", status=1)
    restarts = run.log.count("'decision' is back")
    run.module("decision").kill()
    run.says("'decision' is back", restarts + 1)
    wait_until(lambda: sway() > 0.15)
    assert run.status("decision").settings["max_amplitude"] == "1.1"


def test_doctor_finds_each_modules_fault_before_a_run(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        wiring = write_wiring(
            tmp_path,
            f"""
            modules:
              fine:   {{use: "PROBES:Talker"}}
              played: {{use: capture.file, with: {{path: absent.bvh}}}}
              fixed:  {{use: "PROBES:Talker", address: "127.0.0.1:{taken.getsockname()[1]}"}}
            """,
        )
        with pytest.raises(SystemExit, match="1"):
            main(["doctor", str(wiring)])
    report = capsys.readouterr().out
    for finding in (
        "fine: can run here",
        "absent.bvh: no such file",
        "fixed: something already listens",
        "2 faults",
    ):
        assert finding in report

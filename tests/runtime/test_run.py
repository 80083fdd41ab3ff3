"""`kinesync run`, with real processes."""

import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from kinesync.messages import Generic
from tests.support import KINESYNC, kinesync, recorded, wait_until, write_wiring

CHAIN = """
    modules:
      talker: {use: "PROBES:Talker"}
      relay:  {use: "PROBES:Relay", inputs: {heard: [talker, echo]}}
      echo:   {use: "PROBES:Relay", inputs: {heard: relay}}
"""

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


@pytest.fixture
def launch(tmp_path):
    launchers = []

    def start(*arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [*KINESYNC, "run", *map(str, arguments)]
        launchers.append(subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes))
        return launchers[-1]

    yield start
    for launcher in launchers:
        launcher.kill()
        launcher.communicate()


def running(launcher):
    assert launcher.stdout.readline().startswith("Running"), launcher.stderr.read()
    return psutil.Process(launcher.pid).children()


def are_gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))


def assert_relayed_from_the_first(recording):
    counts = [m.values[0] for m in recorded(recording, "relay", Generic)]
    assert len(counts) > 5
    assert counts == list(range(1, len(counts) + 1))


def test_a_wiring_with_a_cycle_loses_no_first_message(tmp_path):
    write_wiring(tmp_path, CHAIN)
    kinesync("run", "--duration", 1, "--record", "run.mcap", cwd=tmp_path)
    assert_relayed_from_the_first(tmp_path / "run.mcap")


def test_a_seed_gives_the_same_random_numbers_live_and_simulated(tmp_path):
    write_wiring(tmp_path, CHAIN)
    for command in ("run", "simulate"):
        kinesync(command, "--duration", 1, "--seed", 5, "--record", f"{command}.mcap", cwd=tmp_path)
    live, simulated = (
        recorded(tmp_path / f"{name}.mcap", "talker", Generic)[0] for name in ("run", "simulate")
    )
    assert live.values == simulated.values


@posix_only
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_every_process_and_finishes_the_recording(tmp_path, launch, how, caplog):
    write_wiring(tmp_path, CHAIN)
    launcher = launch("--record", "run.mcap")
    children = running(launcher)
    assert len(children) == 4
    os.killpg(launcher.pid, how)
    _, errors = launcher.communicate(timeout=60)
    assert (launcher.returncode, "Traceback" in errors) == (0, False)
    assert are_gone(children)
    assert recorded(tmp_path / "run.mcap", "talker")
    assert "cut off" not in caplog.text


def test_no_module_outlives_a_killed_launcher(tmp_path, launch):
    write_wiring(tmp_path, CHAIN)
    launcher = launch()
    children = running(launcher)
    launcher.kill()
    wait_until(lambda: are_gone(children))


def test_a_crash_stops_the_run_and_names_the_module(tmp_path, launch):
    write_wiring(tmp_path, CHAIN)
    launcher = launch("--set", "talker.crash_after=20")
    _, errors = launcher.communicate(timeout=60)
    assert launcher.returncode == 1
    assert "as planned" in errors
    assert "'talker' ended with status 1" in errors


@pytest.mark.parametrize("order", [("relay", "echo", "talker"), ("talker", "echo", "relay")])
def test_modules_started_one_by_one_wait_for_each_other(tmp_path, launch, order):
    write_wiring(tmp_path, CHAIN)
    first = launch("--only", order[0], "--duration", 1, "--record", "run.mcap")
    assert any(
        line == f"Waiting for {', '.join(sorted(order[1:], key='talker relay echo'.find))}.\n"
        for line in first.stderr
    )
    for name in order[1:]:
        launch("--only", name)
    assert first.wait(60) == 0
    assert_relayed_from_the_first(tmp_path / "run.mcap")


def test_a_launcher_does_not_wait_aloud_for_its_own_slow_module(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time, kinesync\n"
        "class Slow(kinesync.Module):\n"
        "    def setup(self): time.sleep(0 if self.simulated else 3.5)\n"
    )
    write_wiring(tmp_path, 'modules: {slow: {use: "slow.py:Slow"}}')
    assert "Waiting" not in kinesync("run", "--duration", 0.1, cwd=tmp_path).stderr


def test_a_module_can_be_stopped_and_started_again_but_not_twice_at_once(tmp_path, launch):
    write_wiring(tmp_path, CHAIN)
    rest, relay = launch("--only", "talker", "--only", "echo"), launch("--only", "relay")
    running(rest)
    running(relay)
    assert "already running" in kinesync("run", "--only", "relay", cwd=tmp_path, status=2).stderr
    relay.terminate()
    relay.wait(60)
    kinesync("run", "--only", "relay", "--duration", 2, "--record", "again.mcap", cwd=tmp_path)
    assert recorded(tmp_path / "again.mcap", "relay")


def test_two_whole_runs_of_one_wiring_do_not_meet(tmp_path, launch):
    write_wiring(tmp_path, CHAIN)
    running(launch())
    kinesync("run", "--duration", 1, "--record", "second.mcap", cwd=tmp_path)
    assert_relayed_from_the_first(tmp_path / "second.mcap")


def test_a_fixed_address_is_used_and_a_taken_one_is_refused(tmp_path, launch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        write_wiring(tmp_path, CHAIN.replace('Talker"', f'Talker", address: "localhost:{port}"'))
        assert f"cannot listen on 127.0.0.1:{port}" in kinesync("run", cwd=tmp_path, status=2).stderr
    listening = [
        connection.laddr
        for child in running(launch())
        for connection in child.net_connections()
        if connection.status == psutil.CONN_LISTEN
    ]
    assert {address.ip for address in listening} == {"127.0.0.1"}
    assert port in {address.port for address in listening}


def test_background_work_does_not_hold_up_the_module(tmp_path):
    write_wiring(tmp_path, 'modules: {slow: {use: "PROBES:Ponderer"}}')
    kinesync("run", "--duration", 2, "--record", "run.mcap", cwd=tmp_path)
    messages = recorded(tmp_path / "run.mcap")
    done = [m.topic for m in messages].index("done")
    assert done > 1
    assert messages[done].text != "MainThread"


def test_a_recording_is_not_overwritten_unasked(tmp_path):
    write_wiring(tmp_path, CHAIN)
    (tmp_path / "run.mcap").write_text("precious")
    for command in ("run", "simulate"):
        assert "--force" in kinesync(command, "--record", "run.mcap", cwd=tmp_path, status=2).stderr
    assert (tmp_path / "run.mcap").read_text() == "precious"

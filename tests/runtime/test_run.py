"""`kinesync run`, with real processes."""

import os
import signal
import socket

import psutil
import pytest

from kinesync.messages import Generic
from tests.live import are_gone, posix_only
from tests.support import kinesync, recorded, wait_until, write_wiring

CHAIN = """
    modules:
      talker: {use: "PROBES:Talker"}
      relay:  {use: "PROBES:Relay", inputs: {heard: [talker, echo]}}
      echo:   {use: "PROBES:Relay", inputs: {heard: relay}}
"""
NAMES = ("talker", "relay", "echo")


def assert_relayed_from_the_first(recording):
    counts = [m.values[0] for m in recorded(recording, "relay", Generic)]
    assert len(counts) > 5
    assert counts == list(range(1, len(counts) + 1))


def test_a_cycle_loses_no_first_message_and_a_seed_gives_the_simulations_numbers(tmp_path):
    write_wiring(tmp_path, CHAIN)
    for command in ("run", "simulate"):
        kinesync(command, "--duration", 1, "--seed", 5, "--record", f"{command}.mcap", cwd=tmp_path)
    assert_relayed_from_the_first(tmp_path / "run.mcap")
    live, simulated = (
        recorded(tmp_path / f"{name}.mcap", "talker", Generic)[0] for name in ("run", "simulate")
    )
    assert live.values == simulated.values


@posix_only
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_every_process_and_finishes_the_recording(tmp_path, launch, how, caplog):
    write_wiring(tmp_path, 'modules: {talker: {use: "PROBES:Talker"}}')
    run = launch("--record", "run.mcap").running()
    family = run.family()
    assert len(family) == 3
    os.killpg(run.process.pid, how)
    assert (run.finish(), "Traceback" in run.log) == (0, False)
    assert are_gone(family)
    assert recorded(tmp_path / "run.mcap", "talker")
    assert "cut off" not in caplog.text


@pytest.mark.parametrize("order", [NAMES[first:] + NAMES[:first] for first in range(3)], ids="-".join)
def test_modules_started_one_by_one_lose_nothing_whichever_is_first(tmp_path, launch, order):
    write_wiring(tmp_path, CHAIN)
    runs = {}
    for name in order:
        runs[name] = launch("--only", name, *["--record", "run.mcap"] * (name == "relay"))
        wait_until(lambda name=name: len(runs[name].family()) > 1)
        assert runs[name].status(name).answering
    wait_until(lambda: runs["echo"].status("echo").links[0].rate)
    runs["relay"].stop()
    assert_relayed_from_the_first(tmp_path / "run.mcap")


def test_a_launcher_waits_aloud_for_others_but_not_for_its_own_slow_module(tmp_path, launch):
    (tmp_path / "slow.py").write_text(
        "import time, kinesync\n"
        "class Slow(kinesync.Module):\n"
        "    def setup(self): time.sleep(0 if self.simulated else 1000)\n"
    )
    write_wiring(tmp_path, 'modules: {slow: {use: "slow.py:Slow"}, other: {use: "slow.py:Slow"}}')
    assert launch("--only", "slow").says("Waiting").log == "Waiting for other.\n"


def test_a_module_that_is_stopped_and_started_again_misses_nothing_but_cannot_run_twice(tmp_path, launch):
    write_wiring(tmp_path, CHAIN)
    rest = launch("--only", "talker", "--only", "echo", "--record", "run.mcap")
    relay = launch("--only", "relay").running()
    assert "already running" in kinesync("run", "--only", "relay", cwd=tmp_path, status=2).stderr
    relay.stop()
    kinesync("run", "--only", "relay", "--duration", 1, cwd=tmp_path)
    rest.stop()
    assert_relayed_from_the_first(tmp_path / "run.mcap")
    assert len({m.text for m in recorded(tmp_path / "run.mcap", "relay")}) == 2


def test_two_whole_runs_of_one_wiring_do_not_meet(tmp_path, launch):
    write_wiring(tmp_path, CHAIN)
    launch().running()
    kinesync("run", "--duration", 1, "--record", "second.mcap", cwd=tmp_path)
    assert_relayed_from_the_first(tmp_path / "second.mcap")


def test_a_fixed_address_is_used_and_a_taken_one_is_refused(tmp_path, launch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        write_wiring(tmp_path, CHAIN.replace('Talker"', f'Talker", address: "localhost:{port}"'))
        assert f"cannot listen on 127.0.0.1:{port}" in kinesync("run", cwd=tmp_path, status=2).stderr
    listening = [
        connection.laddr
        for child in launch().running().family()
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

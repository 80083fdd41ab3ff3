"""The recorder through kills, full disks and other errors."""

import errno
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from kinesync import KinesyncError
from kinesync.formats.recording import Recording, RecordingWriter
from kinesync.messages import Decision, Generic
from kinesync.runtime.recorder import RECORDER, Recorder, recorder_spec
from kinesync.testing import Harness
from tests.in_process import kinesync_here
from tests.live import posix_only
from tests.support import KINESYNC, kinesync, recorded, wait_until, write_wiring

TALKER = 'modules: {talker: {use: "PROBES:Talker"}}'


def counts(path):
    return [int(message.values[0]) for message in recorded(path, kind=Generic)]


def has_messages(path):
    return path.exists() and path.stat().st_size > 6000


def live_recorder(path):
    recorder = Harness(Recorder, recorder_spec(path, (), "", 0).settings)
    recorder.module.simulated = False
    return recorder


@pytest.fixture
def on_small_disk(tmp_path):
    """The command, with a disk of the given size in `disk` that only it sees."""
    (tmp_path / "disk").mkdir()

    def command(size):
        return ["unshare", "-Urm", "sh", "-c", f'mount -t tmpfs -o size={size} none disk && exec "$@"', "sh"]

    if not shutil.which("unshare") or subprocess.call([*command("4k"), "true"], cwd=tmp_path):
        pytest.skip("needs mount namespaces")
    return lambda size: [*command(size), *KINESYNC]


@posix_only
def test_a_killed_recorder_keeps_all_but_its_last_second_and_goes_on_in_a_new_file(tmp_path, launch):
    write_wiring(tmp_path, TALKER)
    first, stranger, second = (tmp_path / name for name in ("run.mcap", "run.2.mcap", "run.3.mcap"))
    first.write_text("replaced, as asked")
    stranger.write_text("precious")
    run = launch("--record", first, "--force").running()
    wait_until(lambda: has_messages(first))
    run.module(RECORDER).kill()
    wait_until(lambda: has_messages(second))
    assert f"The recording goes on in {second}." in run.stop()
    assert stranger.read_text() == "precious"
    before, after = counts(first), counts(second)
    assert before == list(range(1, len(before) + 1))
    assert after == list(range(after[0], after[-1] + 1))
    assert after[0] - before[-1] <= 50  # A second's worth.
    assert [part.path for part in Recording(second).parts()] == [first, second]
    said = kinesync("export", first, "-o", tmp_path / "out").stderr
    assert "run.mcap from 0.0 s, run.3.mcap from" in said
    replay = "--replay", f"talker={second}", "--record", "again.mcap"
    kinesync("simulate", *replay, cwd=tmp_path)
    assert counts(tmp_path / "again.mcap") == after


@pytest.mark.parametrize("command", ["run", "simulate"])
def test_no_input_is_recorded_over_even_by_force(tmp_path, command):
    write_wiring(tmp_path, 'modules: {partner: {use: "PROBES:Talker", with: {notes: notes.mcap}}}')
    kinesync_here("simulate", "--duration", 1, "--record", "take.mcap", cwd=tmp_path)
    first = Recording(tmp_path / "take.mcap")
    with (tmp_path / "take.2.mcap").open("wb") as file:
        RecordingWriter(file, wiring="", seed=first.seed, start=first.start + 5, origin=first.origin).finish()
    (tmp_path / "notes.mcap").write_text("precious")
    (tmp_path / "alias.mcap").hardlink_to(first.path)
    shutil.copy(tmp_path / "platform.yaml", tmp_path / "show")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for output, *flags in [
        ("take.mcap", "--replay", "partner=take.mcap"),
        ("take.2.mcap", "--replay", "partner=take.mcap"),
        ("alias.mcap", "--partner", "take.mcap"),
        ("notes.mcap",),
        ("show", "show"),
    ]:
        arguments = (command, *flags, "--duration", 1, "--record", output, "--force")
        assert "an input" in kinesync_here(*arguments, cwd=tmp_path, status=2).stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_full_disk_is_reported_and_the_show_goes_on(tmp_path, launch, on_small_disk):
    write_wiring(tmp_path, TALKER)
    run = launch("--record", "disk/run.mcap", program=on_small_disk("4m")).running()
    disk = Path(f"/proc/{run.process.pid}/cwd/disk")
    wait_until(lambda: has_messages(disk / "run.mcap"))
    with pytest.raises(OSError, match="No space"):
        (disk / "ballast").write_bytes(bytes(5_000_000))
    run.says("the disk is full")
    time.sleep(0.6)  # For some messages to be turned away.
    (disk / "ballast").unlink()
    wait_until(lambda: has_messages(disk / "run.2.mcap"))
    with (disk / "run.mcap").open("rb") as first, (disk / "run.2.mcap").open("rb") as second:
        log = run.stop()
        (tmp_path / "1.mcap").write_bytes(first.read())
        (tmp_path / "2.mcap").write_bytes(second.read())
    assert (log.count("the disk is full"), "Traceback" in log, "Restarting" in log) == (1, False, False)
    before, after = counts(tmp_path / "1.mcap"), counts(tmp_path / "2.mcap")
    assert before == list(range(1, len(before) + 1))
    kept = len(recorded(tmp_path / "1.mcap")) + len(recorded(tmp_path / "2.mcap"))
    sent = sum({type(m): m.envelope.sequence for m in Recording(tmp_path / "2.mcap")}.values())
    assert after[0] > before[-1] + 1
    assert f"lost {sent - kept} events." in log


def test_a_full_disk_ends_a_simulation_with_one_message(tmp_path, on_small_disk):
    write_wiring(tmp_path, TALKER)
    command = [*on_small_disk("16k"), "simulate", "--record", "disk/run.mcap"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("the disk is full")) == (2, 1)
    assert "Traceback" not in done.stderr


@posix_only
@pytest.mark.parametrize("room", [0, 30, 120, 170, 400])
def test_wherever_a_write_fails_each_message_is_kept_or_counted_and_states_carry_over(tmp_path, room):
    import resource

    path, limits = tmp_path / "run.mcap", resource.getrlimit(resource.RLIMIT_FSIZE)
    recorder = live_recorder(path)
    recorder.send("all", Decision(gesture="squat"))
    for count in range(40):
        recorder.send("all", Generic(values=[count]))
        if count == 6:
            size = path.stat().st_size
        if 6 <= count < 19:
            resource.setrlimit(resource.RLIMIT_FSIZE, (size + room, limits[1]))
        try:
            recorder.advance(0.1)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert recorder.module.problem or count != 18 or room == 400
    recorder.advance(2)
    recorder.module.stop()
    parts = [part.path for part in Recording(path).parts()]
    assert sum(len(counts(part)) for part in parts) + recorder.module.losses.lost == 40
    assert [recorded(part)[0].gesture for part in parts] == ["squat"] * 2
    assert not recorder.module.problem


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_device_that_takes_nothing_is_neither_removed_nor_given_parts(tmp_path):
    (tmp_path / "run.mcap").symlink_to("/dev/full")
    with pytest.raises(KinesyncError, match="the disk is full"):
        live_recorder(tmp_path / "run.mcap")
    assert [path.name for path in tmp_path.iterdir()] == ["run.mcap"]


def test_an_error_on_the_way_to_the_disk_is_reported(tmp_path, monkeypatch):
    def fail(_descriptor):
        raise OSError(errno.EIO, "Input/output error")

    recorder = live_recorder(tmp_path / "run.mcap")
    monkeypatch.setattr(os, "fsync", fail)
    recorder.advance(1)
    assert "Input/output error" in recorder.module.problem


@posix_only
def test_an_error_at_the_very_end_is_reported_and_leaves_the_messages(tmp_path):
    import resource

    path, limits = tmp_path / "run.mcap", resource.getrlimit(resource.RLIMIT_FSIZE)
    recorder = live_recorder(path)
    recorder.send("all", Generic(values=[1]))
    recorder.advance(1)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 50, limits[1]))
    try:
        recorder.module.stop()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "cannot be written" in recorder.module.problem
    assert counts(path) == [1]

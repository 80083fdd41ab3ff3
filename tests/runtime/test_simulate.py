import re
import signal
import subprocess
import sys
from itertools import groupby

import pytest

from kinesync.messages import Generic
from tests.support import KINESYNC, kinesync, recorded, wait_until, write_wiring


def test_the_first_live_source_takes_over_and_hands_back(tmp_path):
    write_wiring(
        tmp_path,
        """
        modules:
          camera:  {use: "PROBES:Talker", with: {begin: 1, end: 2}}
          standin: {use: "PROBES:Talker"}
          watcher: {use: "PROBES:Relay", inputs: {heard: camera, seen: {first_live: [camera, standin]}}}
        """,
    )
    kinesync("simulate", "--duration", 3, "--record", "run.mcap", cwd=tmp_path)
    seen = [m for m in recorded(tmp_path / "run.mcap", "watcher", Generic) if m.topic == "Skeleton"]
    spells = [(body, round(next(group).envelope.sent, 1)) for body, group in groupby(seen, lambda m: m.body)]
    assert spells == [("standin", 0), ("camera", 1), ("standin", 2)]


def test_the_last_messages_reach_the_recording(tmp_path):
    write_wiring(tmp_path, 'modules: {talker: {use: "PROBES:Talker", with: {rate: 10}}}')
    kinesync("simulate", "--duration", 2, "--record", "run.mcap", cwd=tmp_path)
    assert len(recorded(tmp_path / "run.mcap", kind=Generic)) == 21


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_an_interrupted_simulation_says_how_much_it_recorded(tmp_path):
    write_wiring(tmp_path, 'modules: {talker: {use: "PROBES:Talker", with: {rate: 10}}}')
    path = tmp_path / "run.mcap"
    command = [*KINESYNC, "simulate", "--duration", "1e6", "--record", path.name]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: path.exists() and path.stat().st_size > 10_000)
            process.send_signal(signal.SIGINT)
            said, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    seconds = float(re.fullmatch(r"Interrupted after (\S+) of .* run.mcap holds that much.\n", said)[1])
    assert recorded(path, kind=Generic)[-1].envelope.sent == pytest.approx(seconds, abs=0.11)

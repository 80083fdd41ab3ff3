"""Time and peak memory of `kinesync report` on a recording, and on one that is ten times as long.

Each recording is a real simulation's messages, repeated with shifted times. Beside the report, the mcap
library merely reads the same file without decoding a message.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from kinesync.formats.recording import Recording, RecordingWriter
from kinesync.messages import Match, Message, Touch

from .support import KINESYNC, kinesync

SCENARIOS = {"fitness-duo": [], "volleyball": [], "audience": ["--set", "listeners=60"]}
FLUSH = 0.5
"""Seconds between chunks, as the recorder writes them."""
PEER = """
import sys
from mcap.reader import make_reader
with open(sys.argv[1], "rb") as file:
    sum(1 for _ in make_reader(file).iter_messages(log_time_order=False))
"""


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:6.1f} s ({self.cpu:5.1f} s of CPU), {self.megabytes:4.0f} MB"


def repeat(original: Path, lap: float, seconds: float, path: Path) -> int:
    """Returns how many messages it wrote."""
    recording = Recording(original)
    messages = [message for message in recording if message.envelope.sent < lap]
    sequences: Counter[tuple[str, type[Message]]] = Counter()
    with path.open("wb") as file:
        writer = RecordingWriter(file, wiring=recording.wiring, seed=recording.seed, start=0)
        flushed = 0.0
        for _ in range(round(seconds / lap)):
            for message in messages:
                envelope = message.envelope
                sequences[channel := (envelope.source, type(message))] += 1
                envelope.sequence = sequences[channel]
                writer.write(message)
                if envelope.sent > flushed + FLUSH:
                    flushed = envelope.sent
                    writer.flush()
                envelope.sent += lap
                envelope.time += lap
                envelope.cause += lap
                if isinstance(message, Match | Touch) and message.rally:
                    message.rally += 1000
        writer.finish()
    return sequences.total()


def cost(*command: object) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(SCENARIOS))
    parser.add_argument("--minutes", type=float, default=60, help="of the longer recording")
    parser.add_argument("--lap", type=float, default=60, help="seconds that are really simulated")
    options = parser.parse_args()
    lap = min(options.lap, 6 * options.minutes)
    for scenario in options.scenarios:
        with tempfile.TemporaryDirectory() as folder:
            original, path, page = (Path(folder, name) for name in ("lap.mcap", "run.mcap", "run.html"))
            settings = SCENARIOS.get(scenario, [])
            kinesync("simulate", scenario, *settings, "--duration", lap, "--seed", 1, "--record", original)
            print(f"{' '.join([scenario, *settings])}, {lap:g} simulated seconds repeated", flush=True)
            costs = []
            for minutes in (options.minutes / 10, options.minutes):
                # Elsewhere, since a child's peak memory is never less than what its parent held.
                with ProcessPoolExecutor(1) as pool:
                    count = pool.submit(repeat, original, lap, 60 * minutes, path).result()
                page.unlink(missing_ok=True)
                costs.append(cost(*KINESYNC, "report", path, "-o", page))
                print(f"  {minutes:g} min, {count:,} messages, {path.stat().st_size / 1e6:.0f} MB")
                print(f"    report      {costs[-1]}, a page of {page.stat().st_size / 1e6:.1f} MB")
                print(f"    mcap reads  {cost(sys.executable, '-c', PEER, path)}", flush=True)
            short, long = costs
            times, memory = long.seconds / short.seconds, long.megabytes / short.megabytes
            print(f"  Ten times the length: {times:.1f} times the time, {memory:.1f} times the memory")


if __name__ == "__main__":
    main()

"""What `fitness-duo` costs: simulated on one core against real time, and live. Needs Linux."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from kinesync.formats.recording import Recording

from .support import KINESYNC, kinesync

_SIMULATED, _LIVE = 300, 30


def simulated() -> None:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    began = time.perf_counter()
    kinesync("simulate", "fitness-duo", "--duration", _SIMULATED)
    print(f"simulate: {_SIMULATED / (time.perf_counter() - began):.1f} times real time on one core")
    os.sched_setaffinity(0, cores)


def live(path: Path) -> None:
    """With a recorder as an eighth module, since that is how the rates are known."""
    began = time.time()
    command = [
        *KINESYNC,
        "run",
        "fitness-duo",
        "--no-browser",
        "--duration",
        str(_LIVE),
        "--record",
        str(path),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as launcher:
        time.sleep(_LIVE / 3)
        processes = [psutil.Process(launcher.pid), *psutil.Process(launcher.pid).children()]
        for process in processes:
            process.cpu_percent()
        time.sleep(_LIVE / 2)
        load = sum(process.cpu_percent() for process in processes) / 100
        memory = sum(process.memory_full_info().pss for process in processes)
    print(f"run: {len(processes)} processes, {memory / 1e6:.0f} MB summed PSS, {load:.2f} cores")

    sent: dict[str, list[float]] = {}
    first_exercise = np.inf
    for message in Recording(path):
        sent.setdefault(f"{message.envelope.source}.{type(message).__name__}", []).append(
            message.envelope.sent
        )
        if getattr(message, "gesture", "idle") != "idle":
            first_exercise = min(first_exercise, message.envelope.sent)
    first_pose = sent["agent.Skeleton"][0]
    print(f"first pose after {first_pose - began:.1f} s, first exercise after {first_exercise - began:.1f} s")
    for stream, times in sorted(sent.items()):
        if stream.endswith((".Skeleton", ".Features", ".GestureRecognition", ".Coupling")):
            gaps = np.diff(times)
            print(f"  {stream:36} {1 / gaps.mean():5.1f} Hz, longest gap {gaps.max() * 1000:3.0f} ms")


if __name__ == "__main__":
    simulated()
    with tempfile.TemporaryDirectory() as folder:
        live(Path(folder, "run.mcap"))

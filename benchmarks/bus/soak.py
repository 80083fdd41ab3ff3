"""Each process's memory over a long `fitness-duo` run that is recorded."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

from .isolation import isolate
from .running import running

_SAMPLING = 10


def soak(minutes: float, recording: Path) -> None:
    with running("fitness-duo", "--record", recording) as platform:
        processes = {"launcher": platform.launcher}
        processes |= {Path(child.cmdline()[-1]).stem: child for child in platform.launcher.children()}
        samples = []
        for _ in range(round(minutes * 60 / _SAMPLING)):
            time.sleep(_SAMPLING)
            samples.append([process.memory_info().rss / 1e6 for process in processes.values()])
        statuses = platform.monitor.survey()
    # The first quarter is left out of the trend, as windows and caches fill in it.
    settled = np.array(samples)[len(samples) // 4 :]
    slopes = np.polyfit(np.arange(len(settled)) * _SAMPLING / 3600, settled, 1)[0]
    print(f"Resident MB after {minutes / 4:g} and {minutes:g} minutes, and the trend between them")
    for name, first, last, slope in zip(processes, settled[0], settled[-1], slopes, strict=True):
        print(f"  {name:17} {first:6.1f} {last:6.1f} {slope:+6.1f} an hour")
    print(f"  {'all':17} {settled[0].sum():6.1f} {settled[-1].sum():6.1f} {slopes.sum():+6.1f} an hour")
    for count in ("restarts", "skipped", "lost", "malformed"):
        print(f"{count}: {sum(getattr(status, count) for status in statuses)}")
    print(f"recording: {recording.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    options = parser.parse_args()
    isolate()
    with tempfile.TemporaryDirectory() as folder:
        soak(options.minutes, Path(folder, "soak.mcap"))

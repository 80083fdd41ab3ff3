"""A student agent joins real squats that reach it, live, through each network protocol."""

import subprocess
import tempfile
from pathlib import Path

from kinesync.formats import write_motion
from kinesync_modules.capture.trackers.command import PROTOCOLS

from .bus.isolation import isolate
from .following import Following, measure, squats
from .support import DATA, KINESYNC, Exported

_SECONDS = 22


def follow_through(protocol: str, folder: Path, port: int | None = None) -> Following:
    write_motion(squats(DATA / "gestures/ui-prmd/s01", "as recorded"), folder / "squats.csv")
    sending = [*KINESYNC, "stand-in", protocol, str(folder / "squats.csv")]
    running = ["run", "fitness", "--no-browser", "--duration", _SECONDS, "--set", "decision.role=student"]
    if port:
        sending, running = [*sending, f"--port={port}"], [*running, f"--set=partner.port={port}"]
    with subprocess.Popen(sending, stdout=subprocess.DEVNULL) as stand_in:
        try:
            return measure(Exported(folder, *running, "--partner", protocol))
        finally:
            stand_in.kill()


if __name__ == "__main__":
    isolate()
    for name in PROTOCOLS:
        with tempfile.TemporaryDirectory() as scratch:
            start, error, offset = follow_through(name, Path(scratch))
        print(f"{name:10} starts after {start:.1f} s, period error {error:.1%}, {offset:.2f} out of step")

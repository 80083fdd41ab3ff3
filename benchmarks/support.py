"""Runs scenarios as a user would, and reads what they export."""

import csv
import subprocess
import sys
from pathlib import Path

import numpy as np

from kinesync.body import Motion
from kinesync.body.joints import Array
from kinesync.formats import read_motion

KINESYNC = [sys.executable, "-m", "kinesync"]
DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def kinesync(*arguments: object) -> str:
    return subprocess.run(
        [*KINESYNC, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


class Exported:
    """The tables of one `run` or `simulate`."""

    def __init__(self, folder: Path, *command: object) -> None:
        self.folder = folder
        self.recording = folder / "run.mcap"
        kinesync(*command, "--record", self.recording)
        kinesync("export", self.recording, "-o", folder)

    def rows(self, table: str) -> list[dict[str, str]]:
        with (self.folder / f"{table}.csv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def body(self, module: str) -> Motion:
        """With the recording's own times, so that two bodies can be compared."""
        return read_motion(self.folder / f"{module}.Skeleton.csv", keep_clock=True)


def resampled(motion: Motion, times: Array) -> Motion:
    columns = motion.positions.reshape(len(motion), -1).T
    positions = np.stack([np.interp(times, motion.times, column) for column in columns], axis=1)
    return Motion(times, positions.reshape(len(times), -1, 3))

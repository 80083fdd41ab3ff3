"""Gaze over time, and gaze CSV: `time,gaze_x,gaze_y,gaze_z,valid,...`."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..body.joints import Array
from .files import replacing


@dataclass(frozen=True)
class GazeTrack:
    times: Array
    """Seconds."""
    directions: Array
    """(samples, 3): unit vectors along the head's own left, up and forward. NaN where not valid."""
    measures: dict[str, Array]
    """Those that the tracker gives, named as the fields of `Gaze`. NaN where unknown."""

    @property
    def valid(self) -> NDArray[np.bool_]:
        return np.isfinite(self.directions[:, 0])


def write_gaze_csv(track: GazeTrack, path: Path, *, overwrite: bool = False) -> None:
    """`valid` is 1 or 0, and what is unknown is left empty."""
    table = np.column_stack([track.directions, track.valid, *track.measures.values()])
    with (
        replacing(path, overwrite=overwrite) as scratch,
        scratch.open("w", encoding="utf-8", newline="") as file,
    ):
        file.write(",".join(["time", "gaze_x", "gaze_y", "gaze_z", "valid", *track.measures]) + "\n")
        for time, row in zip(track.times, table, strict=True):
            cells = ("" if math.isnan(value) else f"{value:z.6g}" for value in row.tolist())
            file.write(f"{time:.6f},{','.join(cells)}\n")

"""What Varjo's gaze samples mean, whether they come from a log or from the headset."""

from collections.abc import Mapping

import numpy as np

from ..body.joints import Array
from .gaze import GazeTrack

EYES = ("left", "right")
FORWARD = ("gaze_forward_x", "gaze_forward_y", "gaze_forward_z")
COLUMNS = (
    *("status", *FORWARD, "stability", "focus_distance"),
    *(
        f"{eye}_{what}"
        for what in ("status", "pupil_size", "pupil_diameter_in_mm", "iris_diameter_in_mm", "eye_openness")
        for eye in EYES
    ),
)
"""Those that are used, by their names in Varjo Base's logs. Only `status` and `FORWARD` must be there."""

_GOOD = 2
"""The status of a valid sample, and the least that a well-seen eye has."""
_SMALLEST_IRIS = 8.0
"""Millimetres across. People's are about 12."""


def varjo_gaze(times: Array, columns: Mapping[str, Array]) -> GazeTrack:
    # Varjo's X is to the right, which makes its axes left-handed.
    directions = np.column_stack([columns[name] for name in FORWARD]) * (-1, 1, 1)
    lengths = np.linalg.norm(directions.clip(-1e6, 1e6), axis=1)
    valid = (columns["status"] == _GOOD) & (lengths > 0.5) & (lengths < 2)
    measures: dict[str, Array] = {}

    def keep(field: str, column: str, where: object, scale: float = 1.0) -> None:
        if (values := columns.get(column)) is not None:
            measures[field] = np.where(np.isfinite(values) & where, scale * values, np.nan)

    keep("stability", "stability", valid)
    keep("focus_distance", "focus_distance", valid)
    is_seen = {eye: columns.get(f"{eye}_status", columns["status"]) >= _GOOD for eye in EYES}
    scale = 2 if holds_radii(columns) else 1
    for eye in EYES:
        column = f"{eye}_pupil_diameter_in_mm"
        keep(f"{eye}_pupil_diameter", column, is_seen[eye] & (columns.get(column, 0) > 0), scale)
    for eye in EYES:
        keep(f"{eye}_pupil_size", f"{eye}_pupil_size", is_seen[eye])
    for eye in EYES:
        keep(f"{eye}_eye_open", f"{eye}_eye_openness", True)
    return GazeTrack(times, directions / np.where(valid, lengths, np.nan)[:, None], measures)


def holds_radii(columns: Mapping[str, Array]) -> bool:
    """Some versions of Varjo Base give radii as diameters, which the size of the iris gives away."""
    irises = np.concatenate([columns.get(f"{eye}_iris_diameter_in_mm", ()) for eye in EYES])
    return bool((irises > 0).any() and np.median(irises[irises > 0]) < _SMALLEST_IRIS)

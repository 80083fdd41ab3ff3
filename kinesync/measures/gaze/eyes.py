"""What an eye tracker says of the eyes themselves: whether it sees them, their steadiness, and the pupils."""

from collections.abc import Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...body.joints import Array
from ..findings import Findings
from .geometry import dot
from .ticks import RATE, Flags, binned, heat, mean

DIRECTION_CELL = 1.0
"""Degrees."""
_STEP, _STEPS = RATE // 10, 5
"""Travel is summed in steps of 0.1 s, since shorter ones would mostly add up the tracker's noise."""
_RESTLESS = np.radians(20)
_ROW = 0.1
_OUTCOMES = {
    "tracked": "eyes_tracked",
    "stability": "gaze_stability",
    "steadiness": "gaze_steadiness",
    "pupil_diameter": "pupil_diameter",
    "pupil_size": "pupil_size",
}


def eye_findings(ticks: Array, is_seen: Flags, directions: Array, measures: Mapping[str, Array]) -> Findings:
    """At each tick: a unit vector in the head, and what else the tracker gave, named as in `Gaze`."""
    given = {name: np.where(is_seen, values, np.nan) for name, values in measures.items()}
    unknown = np.full(len(ticks), np.nan)
    columns = {
        "tracked": is_seen.astype(float),
        "stability": given.get("stability", unknown),
        "steadiness": steadiness(directions),
    }
    for name in ("pupil_diameter", "pupil_size"):
        left, right = (given.get(f"{side}_{name}", unknown) for side in ("left", "right"))
        columns |= {name: _both_pupils(left, right), f"left_{name}": left, f"right_{name}": right}
    columns = {name: values for name, values in columns.items() if np.isfinite(values).any()}
    outcomes = {_OUTCOMES[name]: mean(values) for name, values in columns.items() if name in _OUTCOMES}
    findings = Findings(outcomes=outcomes)
    findings.add_table("eyes", [binned(ticks, columns, _ROW)])
    x, y, z = directions[np.isfinite(directions[:, 0])].T
    angles = np.degrees([np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))]).T
    findings.add_table("gaze_directions", [heat(angles, DIRECTION_CELL)])
    return findings


def steadiness(directions: Array) -> Array:
    """From the angle travelled in the last half second. Unknown if the eyes were unseen at any step."""
    span = _STEP * _STEPS
    rated = np.full(len(directions), np.nan)
    if len(directions) > span:
        steps = np.arccos(dot(directions[_STEP:], directions[:-_STEP]).clip(-1, 1))
        travel = sliding_window_view(steps, span - _STEP + 1)[:, ::_STEP].sum(axis=1)
        rated[span:] = (1 - travel / _RESTLESS).clip(0, 1)
    return rated


def _both_pupils(left: Array, right: Array) -> Array:
    """Their mean. If one is lost, their usual difference is allowed for, so that it does not jump."""
    half_difference = np.nan_to_num(mean(left - right)) / 2
    left, right = left - half_difference, right + half_difference
    both: Array = (np.fmin(left, right) + np.fmax(left, right)) / 2
    return both

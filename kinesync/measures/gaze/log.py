"""The measures of an eye tracker's own log, which holds no agent."""

from pathlib import Path

from ...errors import KinesyncError
from ...extras import require_extra
from ...formats.gaze_log import read_gaze_log
from ..findings import Findings
from .eyes import eye_findings
from .ticks import nearest, picked, ticks_between

_LONGEST = 24 * 3600


def measure_gaze_log(path: Path | str) -> Findings:
    """How long the eyes were seen, their stability and pupils, and where they pointed in the head."""
    require_extra("results", "Measuring a gaze log")
    track = read_gaze_log(path)
    if (seconds := track.times[-1]) > _LONGEST:
        cause = f"its time stamps span {seconds / 3600:,.0f} hours. Split it into logs of a day at most."
        raise KinesyncError(cause, Path(path))
    if not len(ticks := ticks_between(0, seconds)):
        raise KinesyncError("this gaze log is too short to measure. Record it again.", Path(path))
    rows = nearest(track.times, ticks)
    measures = {name: picked(values, rows) for name, values in track.measures.items()}
    is_seen = (rows >= 0) & track.valid[rows]
    findings = eye_findings(ticks, is_seen, picked(track.directions, rows), measures)
    findings.end = float(seconds)
    findings.remarks.append("A gaze log holds no agent, so it cannot show who looked at whom.")
    return findings

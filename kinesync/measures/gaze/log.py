"""The measures of an eye tracker's own log, which holds no agent."""

from pathlib import Path

from ...errors import KinesyncError
from ...extras import require_extra
from ...formats.gaze_log import read_gaze_log
from ..findings import Findings
from .ticks import nearest, picked, ticks_between

_LONGEST = 24 * 3600


def measure_gaze_log(path: Path | str) -> Findings:
    """How long the eyes were seen, their stability and pupils, and where they pointed in the head."""
    require_extra("results", "measuring a gaze log")
    from .eyes import eye_findings

    track = read_gaze_log(path)
    if (seconds := track.times[-1]) > _LONGEST:
        cause = f"its time stamps span {seconds / 3600:,.0f} hours. Split it into logs of a day at most."
        raise KinesyncError(cause, Path(path))
    if not len(ticks := ticks_between(0, seconds)):
        raise KinesyncError("this gaze log is too short to measure. Record it again.", Path(path))
    rows = nearest(track.times, ticks)
    measures = {name: picked(values, rows) for name, values in track.measures.items()}
    findings = eye_findings(ticks, picked(track.directions, rows), measures)
    findings.remarks.append("A gaze log holds no agent, so it cannot show who looked at whom.")
    return findings

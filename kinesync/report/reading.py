"""The findings in a recording, or in a gaze log."""

import math
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..errors import KinesyncError
from ..extras import require_extra
from ..formats.gaze_log import is_gaze_log
from ..measures.findings import Findings
from ..measures.gaze.log import measure_gaze_log
from ..measures.observer import measure_recording
from ..study.events import Began, Stopped, read_events
from ..study.visit import LOG


def is_recording(path: Path) -> bool:
    # The name decides first, since a recording may be larger than a log is allowed to be.
    return path.suffix.lower() == ".mcap" or not is_gaze_log(path)


def read_findings(path: Path, **choices: Any) -> Findings:
    """`choices` are those of `measure_recording`. One that is None keeps its default."""
    require_extra("results", "A report")
    given = {name: value for name, value in choices.items() if value is not None}
    if not is_recording(path):
        if given:
            cause = "a gaze log is measured whole, and has no bodies. Choose no times, body or radius."
            raise KinesyncError(cause, path)
        return measure_gaze_log(path)
    timed = {} if given.keys() & {"begin", "end"} else _timed_part(path)
    given |= timed
    findings = measure_recording(path, **given)
    if timed:
        findings.remarks.insert(
            0, "This is a study's block. Only the time in which its clock ran is measured."
        )
    if findings.begin and not findings.duration:
        raise KinesyncError(f"it ends before {findings.begin:g} s. Begin earlier.", path)
    return findings


def _timed_part(path: Path) -> dict[str, float]:
    """`begin` and `end` of a study's block, from the log of the visit beside it."""
    timed = {}
    with suppress(KinesyncError):  # It may be another program's log.
        for event in read_events(path.with_name(LOG)):
            if isinstance(event, Began | Stopped) and event.recording == path.name:
                timed["begin" if isinstance(event, Began) else "end"] = event.seconds
    return timed if "begin" in timed and timed["begin"] < timed.get("end", math.inf) else {}

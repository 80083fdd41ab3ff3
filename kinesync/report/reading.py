"""The findings in a recording, or in a gaze log."""

from pathlib import Path
from typing import Any

from ..errors import KinesyncError
from ..extras import require_extra
from ..formats.gaze_log import is_gaze_log
from ..measures.findings import Findings
from ..measures.gaze.log import measure_gaze_log
from ..measures.observer import measure_recording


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
    findings = measure_recording(path, **given)
    if findings.begin and not findings.duration:
        raise KinesyncError(f"it ends before {findings.begin:g} s. Begin earlier.", path)
    return findings

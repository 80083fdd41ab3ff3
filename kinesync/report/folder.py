"""A report's tables as a folder of CSV files."""

from pathlib import Path

from pandas import DataFrame

from ..formats.files import require_not_input, require_writable
from ..measures.catalogue import describe
from ..measures.findings import Findings
from ..pages.csv import write_table

OUTCOMES_FILE = "outcomes.csv"


def outcome_table(findings: Findings) -> DataFrame:
    rows = [
        (name, value, describe(name).unit, describe(name).meaning)
        for name, value in findings.outcomes.items()
    ]
    return DataFrame(rows, columns=["outcome", "value", "unit", "meaning"])


def write_tables(findings: Findings, source: Path, folder: Path, *, overwrite: bool) -> list[Path]:
    """If one would replace a file unasked, or the `source` of the findings, none is written."""
    frames = {folder / f"{name}.csv": frame for name, frame in findings.tables.items()}
    frames[folder / OUTCOMES_FILE] = outcome_table(findings)
    for path in frames:
        require_not_input(path, [source])
        require_writable(path, overwrite=overwrite)
    for path, frame in frames.items():
        write_table(frame, path, overwrite=overwrite)
    return list(frames)

"""What `kinesync report` draws, for use in Python.

`path` is a recording or a Varjo gaze log. `begin` and `end` are seconds from a recording's start, `partner`
and `agent` each name a body, and `head_radius` is in metres.
"""

from __future__ import annotations

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from ..measures.findings import Findings
from .reading import read_findings

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["outcomes", "tables"]

_log = logging.getLogger(__name__)


def tables(
    path: str | Path,
    *,
    begin: float | None = None,
    end: float | None = None,
    partner: str | None = None,
    agent: str | None = None,
    head_radius: float | None = None,
) -> dict[str, DataFrame]:
    """The tables by name. One that does not apply to the run is left out."""
    return _found(path, begin=begin, end=end, partner=partner, agent=agent, head_radius=head_radius).tables


def outcomes(
    path: str | Path,
    *,
    begin: float | None = None,
    end: float | None = None,
    partner: str | None = None,
    agent: str | None = None,
    head_radius: float | None = None,
) -> dict[str, float]:
    """One number for each measure that applies to the run."""
    return _found(path, begin=begin, end=end, partner=partner, agent=agent, head_radius=head_radius).outcomes


def _found(path: str | Path, **choices: object) -> Findings:
    """The remarks, which a page would show, are logged."""
    findings = read_findings(Path(path), **choices)
    for remark in findings.remarks:
        _log.warning("%s: %s", path, remark)
    return findings

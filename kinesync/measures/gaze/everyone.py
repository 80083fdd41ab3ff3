"""The partner's gaze with each of the other bodies of a world."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...body.joints import Array
from ..findings import Findings
from .looks import exchange
from .ticks import mean


class Other(NamedTuple):
    body: str
    basis: str
    looked_at: Array
    looking: Array


def everyone_findings(others: Iterable[Other], ticks: int, about: dict[str, object]) -> Findings:
    """A few poses a second of each are enough. `about` stands beside their shares."""
    at_anyone, with_anyone = np.full((2, ticks), np.nan)
    watchers, known = np.zeros((2, ticks))
    may_be_mutual = np.zeros(ticks, bool)
    rows = []
    for other in others:
        columns = exchange(other.looked_at, other.looking)
        shares = {name: mean(values) for name, values in columns.items()}
        rows.append({"body": other.body, **about, "agent_basis": other.basis, **shares})
        at_anyone, with_anyone = np.fmax(at_anyone, other.looked_at), np.fmax(with_anyone, columns["mutual"])
        may_be_mutual |= (other.looked_at == 1) & np.isnan(other.looking)
        watchers += other.looking == 1
        known += np.isfinite(other.looking)
    # A blink of the one who is looked at is unknown, though everybody else is known not to be met.
    with_anyone[may_be_mutual & (with_anyone == 0)] = np.nan
    outcomes = {
        "partner_gaze_anyone": mean(at_anyone),
        "mutual_gaze_anyone": mean(with_anyone),
        "others_gaze": mean(watchers / np.where(known, known, np.nan)),
    }
    findings = Findings(outcomes=outcomes)
    findings.add_rows("gaze_by_body", rows)
    return findings

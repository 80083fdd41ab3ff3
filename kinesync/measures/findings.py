"""What was found in a run."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Outcome:
    """One number for a whole run. It is a share, a rate or a mean, so that runs of any length compare."""

    name: str
    unit: str
    meaning: str


@dataclass
class Findings:
    """What does not apply to the run is left out."""

    tables: dict[str, DataFrame] = field(default_factory=dict)
    outcomes: dict[str, float] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    """What a reader must know to trust the rest, such as why something could not be measured."""

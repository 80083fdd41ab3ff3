"""What was found in a run."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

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
    begin: float = 0.0
    end: float = 0.0
    """The stretch that was measured, in seconds from the recording's start."""
    partner: str | None = None
    agent: str | None = None
    """The bodies that were taken for them."""

    @property
    def duration(self) -> float:
        return self.end - self.begin

    def add_table(self, name: str, parts: Iterable[Mapping[str, Any]]) -> None:
        """Parts are stacked. Each maps columns to their values, or to one value for all of its rows."""
        import pandas

        if frames := [frame for part in parts if len(frame := pandas.DataFrame(part))]:
            self._keep(name, pandas.concat(frames, ignore_index=True))

    def add_rows(self, name: str, rows: Sequence[Mapping[str, Any]]) -> None:
        import pandas

        if rows:
            self._keep(name, pandas.DataFrame(rows))

    def add_rate(self, name: str, count: float, seconds: float) -> None:
        """An outcome that is counted a minute."""
        if seconds > 0:
            self.outcomes[name] = 60 * count / seconds

    def _keep(self, name: str, table: DataFrame) -> None:
        is_over_time = table.columns[0] == "time"
        self.tables[name] = (
            table.sort_values("time", kind="stable", ignore_index=True) if is_over_time else table
        )

"""What the links of a live run dropped."""

from collections.abc import Iterable

from ..formats.losses import COUNTS, LinkLosses
from .findings import Findings
from .stretches import Period


class Drops:
    def __init__(self, period: Period) -> None:
        self._period = period
        self._latest: dict[tuple[str, int, str], LinkLosses] = {}
        self._totals: dict[tuple[str, str], list[int]] = {}
        self._rows: list[dict[str, object]] = []

    def add(self, moment: float, links: Iterable[LinkLosses], *, is_baseline: bool = False) -> None:
        """A baseline holds what was dropped before the recording began."""
        time = None if is_baseline else self._period.place(moment)
        for link in links:
            key = (link.module, link.process, link.source)
            before, self._latest[key] = self._latest.get(key), link
            total = self._totals.setdefault((link.module, link.source), [0] * len(COUNTS))
            new = [max(0, getattr(link, count) - getattr(before, count, 0)) for count in COUNTS]
            if time is not None and any(new):
                total[:] = map(sum, zip(total, new, strict=True))
                self._rows.append({"time": time} | _row(link.module, link.source, new))

    def report(self, findings: Findings) -> None:
        if not self._totals:
            if self._period.start:  # A simulation's clock starts at 0, and its links drop nothing.
                findings.remarks.append("What the links dropped is not known: the recording holds no counts.")
            return
        links = [(*link, total) for link, total in sorted(self._totals.items()) if link[1] or any(total)]
        findings.add_rows("drops", [_row(*link) for link in links])
        findings.add_rows("drops_over_time", self._rows)
        findings.add_rate("drops", sum(map(sum, self._totals.values())), findings.duration)


def _row(module: str, source: str, counts: list[int]) -> dict[str, object]:
    return {"module": module, "source": source, **dict(zip(COUNTS, counts, strict=True))}

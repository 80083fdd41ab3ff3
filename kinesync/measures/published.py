"""Numbers that modules publish for themselves, in `Generic` and `Signals`."""

import math
from array import array
from collections.abc import Iterable

import numpy as np

from ..messages import Generic, Signals
from .findings import Findings
from .stretches import Period, means_by

_MOST_NAMES = 100
_MOST_VALUES = 16
"""A longer list is a picture or a spectrum, whose items are no outcomes."""


class Numbers:
    def __init__(self, period: Period) -> None:
        self._period = period
        self._series: dict[str, array[float]] = {}
        """Times and values, in turn."""
        self._has_overflowed = False

    def add_generic(self, generic: Generic) -> None:
        topic, count = generic.topic or "value", len(generic.values)
        if count <= _MOST_VALUES:
            names = [topic] if count == 1 else [f"{topic}_{place + 1}" for place in range(count)]
            self._add(generic, generic.envelope.sent, names)

    def add_signals(self, signals: Signals) -> None:
        self._add(signals, signals.envelope.time, signals.names)

    def report(self, findings: Findings) -> None:
        parts = []
        for name, series in sorted(self._series.items()):
            times, values = np.array(series).reshape(-1, 2).T
            findings.outcomes[name] = float(values.mean())
            seconds, second = np.unique(np.floor(times), return_inverse=True)
            parts.append({"time": seconds, "name": name, "value": means_by(second, values, len(seconds))})
        findings.add_table("numbers", parts)
        if self._has_overflowed:
            findings.remarks.append(
                f"Of the numbers that modules published, only the first {_MOST_NAMES} are kept."
            )

    def _add(self, message: Generic | Signals, moment: float, names: Iterable[str]) -> None:
        if (time := self._period.place(moment)) is None:
            return
        for name, value in zip(names, message.values, strict=True):
            full_name = f"{message.envelope.source}.{name}"
            if full_name not in self._series and len(self._series) == _MOST_NAMES:
                self._has_overflowed = True
            elif math.isfinite(value):
                self._series.setdefault(full_name, array("d")).extend((time, value))

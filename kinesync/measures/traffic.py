"""How late each module's messages were, and how many of them are missing."""

import math
from array import array
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..body.joints import Array
from ..messages import Message
from .findings import Findings
from .stretches import Period

_BATCH = 500_000
"""Numbers that are gathered before they are boiled down."""
_MOST_STEPS = 300
_QUANTILES = {"median": 0.5, "p95": 0.95, "p99": 0.99, "max": 1.0}


class _Channel:
    """One module's messages of one type."""

    def __init__(self) -> None:
        self.missing = 0
        self._sequence = math.inf
        self._ages: list[NDArray[np.float32]] = []
        self._answers: list[Array] = []

    def extend(self, sequences: Array, sent: Array, times: Array, causes: Array) -> None:
        # A module that restarts counts from 1 again, which is no gap.
        self.missing += int(np.maximum(np.diff(sequences, prepend=self._sequence) - 1, 0).sum())
        self._sequence = sequences[-1]
        self._ages.append(np.stack((sent, (sent - times).round(6))).astype(np.float32))
        self._answers.append(_first_per_cause(np.stack((sent, causes))))

    def lateness(self) -> dict[str, tuple[NDArray[Any], NDArray[Any]]]:
        """Times of sending, with how late the messages were."""
        sent, ages = np.hstack(self._ages)
        answered, causes = _first_per_cause(np.hstack(self._answers))
        return {"age": (sent, ages), "delay": (answered, (answered - causes).round(6))}


class Traffic:
    def __init__(self, period: Period) -> None:
        self._period = period
        self._numbers: dict[tuple[str, type[Message]], int] = {}
        self._batch = array("d")
        self._channels: defaultdict[int, _Channel] = defaultdict(_Channel)

    def number(self, source: str, kind: type[Message]) -> int:
        return self._numbers.setdefault((source, kind), len(self._numbers))

    def add(self, message: Message) -> None:
        envelope = message.envelope
        channel = self.number(envelope.source, type(message))
        self._batch.extend((channel, envelope.sequence, envelope.sent, envelope.time, envelope.cause))
        if len(self._batch) > _BATCH:
            self._boil_down()

    def extend(self, envelopes: Array) -> None:
        """Rows of a channel's `number`, and an envelope's sequence, sent, time and cause."""
        self._batch.frombytes(envelopes.tobytes())
        if len(self._batch) > _BATCH:
            self._boil_down()

    def report(self, findings: Findings) -> None:
        self._boil_down()
        step = max(1, math.ceil(findings.duration / _MOST_STEPS))
        rows, parts = [], []
        for source, kind, number in sorted((s, k.__name__, n) for (s, k), n in self._numbers.items()):
            if channel := self._channels.get(number):
                names, lateness = {"source": source, "message": kind}, channel.lateness()
                row = names | {"count": len(lateness["age"][0]), "missing": channel.missing}
                for measure, (_, seconds) in lateness.items():
                    levels = np.quantile(seconds, [*_QUANTILES.values()], method="higher").tolist()
                    row |= {
                        f"{measure}_{name}": level for name, level in zip(_QUANTILES, levels, strict=True)
                    }
                rows.append(row)
                parts.append(_over_time(lateness, names, step))
        findings.add_rows("delays", rows)
        findings.add_table("delays_over_time", parts)

    def _boil_down(self) -> None:
        rows, self._batch = np.array(self._batch).reshape(-1, 5), array("d")
        rows[:, 2:] -= self._period.start
        sent = rows[:, 2]
        rows = rows[(self._period.begin <= sent) & (sent < self._period.end) & np.isfinite(rows).all(axis=1)]
        for number in np.unique(rows[:, 0]):
            self._channels[int(number)].extend(*rows[rows[:, 0] == number, 1:].T)


def _first_per_cause(answers: Array) -> Array:
    """Of (sent, cause). A decision stays the cause of every pose until the next, though none is late."""
    return answers[:, np.unique(answers[1], return_index=True)[1]]


def _over_time(
    lateness: dict[str, tuple[NDArray[Any], NDArray[Any]]], names: dict[str, str], step: int
) -> dict[str, Any]:
    steps = np.unique(lateness["age"][0] // step).astype(float)
    part: dict[str, Any] = {"time": steps * step, **names}
    for measure, (sent, seconds) in lateness.items():
        places = sent.astype(np.float32) // step
        order = np.lexsort((seconds, places))
        filled, first, counts = np.unique(places[order], return_index=True, return_counts=True)
        for name in ("median", "p95"):
            part[f"{measure}_{name}"] = column = np.full(len(steps), np.nan)
            ranks = np.ceil(_QUANTILES[name] * (counts - 1)).astype(int)
            column[np.searchsorted(steps, filled)] = seconds[order[first + ranks]]
    return part

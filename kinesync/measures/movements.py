"""Which movement each body was recognised doing, and its repetitions."""

import sys
from array import array
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..body.joints import Array
from ..messages import GestureRecognition, Repetition, Side
from .cast import Cast
from .findings import Findings
from .stretches import Period, lifetimes, standing, stretches

_NO_MOVEMENT = ("idle", "unknown", "")
_SIDES = {Side.SIDE_LEFT: "left", Side.SIDE_RIGHT: "right"}
_MEASURES = ("gesture", "count", "duration", "range", "distance", "joint", "smoothness")


class _Seen(NamedTuple):
    times: Array
    gestures: NDArray[np.object_]
    confidences: Array


@dataclass
class _Log:
    """What one module made of one body."""

    numbers: "array[float]" = field(default_factory=lambda: array("d"))
    gestures: list[str] = field(default_factory=list)
    repetitions: list[dict[str, Any]] = field(default_factory=list)

    def seen(self) -> _Seen:
        times, confidences = np.array(self.numbers).reshape(-1, 2).T
        order = np.argsort(times, kind="stable")
        return _Seen(times[order], np.array(self.gestures, dtype=object)[order], confidences[order])


class Movements:
    def __init__(self, period: Period) -> None:
        self._period = period
        self._logs: defaultdict[tuple[str, str, str], _Log] = defaultdict(_Log)

    @property
    def bodies(self) -> list[str]:
        return [body for body, _, _ in self._logs]

    def add_recognition(self, seen: GestureRecognition) -> None:
        envelope = seen.envelope
        if (time := self._period.place(envelope.time)) is not None:
            log = self._logs[seen.body, envelope.source, seen.capture]
            log.numbers.extend((time, seen.confidence))
            log.gestures.append(sys.intern(seen.gesture))

    def add_repetition(self, done: Repetition) -> None:
        if (time := self._period.place(done.envelope.time)) is not None:
            row = {name: getattr(done, name) for name in _MEASURES}
            log = self._logs[done.body, done.envelope.source, done.capture]
            log.repetitions.append({"time": time, **row, "side": _SIDES.get(done.side, "")})

    def report(self, cast: Cast, findings: Findings) -> None:
        parts, rows, by_role = [], [], {}
        for body, log in self._chosen(cast).items():
            role, seen = cast.role_of(body), log.seen()
            repetitions = log.repetitions
            if role == "partner" and cast.partner and cast.partner.stand_ins:
                # Not every module says whose skeletons it had.
                is_own = cast.has_partner_at(seen.times)
                seen = _Seen(seen.times[is_own], seen.gestures[is_own], seen.confidences[is_own])
                ends = np.array([row["time"] for row in repetitions])
                repetitions = list(compress(repetitions, cast.has_partner_at(ends)))
            rows += [{"time": row["time"], "role": role, "body": body} | row for row in repetitions]
            if len(seen.times):
                parts.append(_stretches(seen, role, body))
            if role:
                by_role[role] = seen
                watched = float(lifetimes(seen.times).sum()) or findings.duration
                findings.add_rate(f"{role}_repetitions", len(repetitions), watched)
        findings.add_table("movements", parts)
        findings.add_rows("repetitions", rows)
        if len(by_role) == 2 and len(same := _are_same(by_role["partner"], by_role["agent"])):
            findings.outcomes["same_movement"] = float(same.mean())

    def _chosen(self, cast: Cast) -> dict[str, _Log]:
        """Each body's fullest log that is not of a stand-in."""
        stand_ins = {role.body: role.stand_ins for _, role in cast.roles}
        by_length = sorted(self._logs.items(), key=lambda item: (len(item[1].gestures), item[0]))
        chosen = {
            body: log for (body, _, capture), log in by_length if capture not in stand_ins.get(body, ())
        }
        return dict(sorted(chosen.items()))


def _stretches(seen: _Seen, role: str, body: str) -> dict[str, Any]:
    first, time, duration = stretches(seen.times, seen.gestures)
    readings = np.diff(first, append=len(seen.times))
    return {
        "time": time,
        "duration": duration,
        "role": role,
        "body": body,
        "gesture": seen.gestures[first].tolist(),
        "confidence": np.add.reduceat(seen.confidences, first) / readings,
    }


def _are_same(partner: _Seen, agent: _Seen) -> NDArray[np.bool_]:
    """For each reading of the partner during which the agent was watched too."""
    latest = standing(agent.times, partner.times)
    own, other = partner.gestures[latest >= 0], agent.gestures[latest[latest >= 0]]
    same: NDArray[np.bool_] = (own == other) & ~np.isin(own, _NO_MOVEMENT)
    return same

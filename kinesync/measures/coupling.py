"""Coupling, modes and the lead, as the agent saw them."""

import math
from typing import NamedTuple

import numpy as np

from ..messages import Coupling, Mode
from .cast import Cast
from .findings import Findings
from .stretches import Period, lifetimes, stretches

_MODES = {
    Mode.MODE_CO_REGULATION: "co_regulation",
    Mode.MODE_VARIABILITY: "variability",
    Mode.MODE_INNOVATION: "innovation",
}


class _Reading(NamedTuple):
    time: float
    coupling: float
    mode: str
    initiator: str
    leader: str


class Couplings:
    def __init__(self, period: Period) -> None:
        self.couples: dict[tuple[str, str], None] = {}
        """Each agent with each of its partners, in the order of meeting."""
        self._period = period
        self._readings: dict[tuple[str, str], list[_Reading]] = {}

    def add(self, coupling: Coupling) -> None:
        envelope = coupling.envelope
        if (time := self._period.place(envelope.sent)) is not None and math.isfinite(coupling.coupling):
            body, mode = coupling.body or envelope.source, _MODES.get(coupling.mode, "")
            self.couples[body, coupling.partner] = None
            reading = _Reading(time, coupling.coupling, mode, coupling.initiator, coupling.leader)
            self._readings.setdefault((envelope.source, body), []).append(reading)

    def report(self, cast: Cast, findings: Findings) -> None:
        own = [each for (_, body), each in self._readings.items() if cast.role_of(body) == "agent"]
        if not own:
            return
        fullest = max(own, key=len)
        columns = [np.array(column) for column in zip(*sorted(fullest), strict=True)]
        is_kept = cast.has_partner_at(columns[0])
        times, values, modes, initiators, leaders = (column[is_kept] for column in columns)
        if not len(times):
            return
        initiators, leaders = (
            np.array([cast.role_of(body) or body for body in bodies.tolist()])
            for bodies in (initiators, leaders)
        )
        findings.add_table(
            "coupling",
            [{"time": times, "coupling": values, "mode": modes, "initiator": initiators, "leader": leaders}],
        )
        weights = lifetimes(times) if lifetimes(times).any() else None
        findings.outcomes["coupling"] = float(np.average(values, weights=weights))
        if (leaders != "").any():
            first, time, duration = stretches(times, leaders)
            findings.add_table("leading", [{"time": time, "duration": duration, "leader": leaders[first]}])
        if (modes == "").all():
            return
        for mode in _MODES.values():
            findings.outcomes[mode] = float(np.average(modes == mode, weights=weights))
        findings.add_rate("mode_changes", int((modes[1:] != modes[:-1]).sum()), float(lifetimes(times).sum()))
        # A reading goes on naming the last initiator in co-regulation, which nobody begins.
        initiators = np.where(modes == "co_regulation", "", initiators)
        first, time, duration = stretches(times, modes, initiators)
        begun_by = initiators[first]
        findings.add_table(
            "modes", [{"time": time, "duration": duration, "mode": modes[first], "initiator": begun_by}]
        )
        if (begun_by != "").any():
            findings.outcomes["agent_initiated"] = float(np.mean(begun_by[begun_by != ""] == "agent"))

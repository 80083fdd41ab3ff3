"""The partner's gaze and the others', as tables and outcomes."""

import math
from collections import Counter

import numpy as np
from pandas import DataFrame, concat

from ...body.joints import Array
from ...messages import Gaze, Skeleton
from ..findings import Findings
from .body_map import BodyMap
from .eyes import eye_findings
from .geometry import unit
from .looks import Exchange, glances, looks_at
from .poses import Poses
from .sight import BASES, sight_of
from .streams import EYE_FIELDS, Rows, Streams
from .ticks import binned, mean, nearest, picked

_WELL_KNOWN = 0.5


class Meeting:
    def __init__(
        self, streams: Streams, ticks: Array, partner: str, agent: str | None, radius: float
    ) -> None:
        self._streams, self._ticks, self._radius = streams, ticks, radius
        self._partner, self._agent = partner, agent
        # A crowd's module has a visitor in the world, not in their tracker's room. Otherwise the module that
        # began last is taken, as a camera takes over from a simulated person.
        skeletons = streams.of(Skeleton)
        sizes = Counter(stream.source for stream in skeletons)
        self._posed = {stream.body: stream for stream in sorted(skeletons, key=lambda s: sizes[s.source])}

    def findings(self) -> Findings:
        parts = [self._eyes(), *self._looks()]
        return Findings(
            {name: table for part in parts for name, table in part.tables.items()},
            {name: value for part in parts for name, value in part.outcomes.items() if math.isfinite(value)},
            [remark for part in parts for remark in part.remarks],
        )

    def _eyes(self) -> Findings:
        """From the tracker itself, since an avatar's gaze has no pupils and holds through blinks."""
        accounts = map(self._streams.rows, self._streams.of(Gaze, self._partner))
        rows = max(accounts, key=_eye_detail, default=None)
        if rows is None or not (rows["basis"] == Gaze.BASIS_EYES).any():
            return Findings(outcomes={"eyes_tracked": 0.0})
        at = nearest(rows["time"], self._ticks)
        at[rows["basis"][at] != Gaze.BASIS_EYES] = -1
        measures = {name: picked(rows[name], at) for name in EYE_FIELDS}
        return eye_findings(self._ticks, unit(picked(rows["gaze"], at)), measures)

    def _looks(self) -> list[Findings]:
        if not (others := self._others()):
            return [Findings(remarks=["There is no agent's body, so who looked at whom is not measured."])]
        own_poses = self._poses(self._partner)
        own = sight_of(self._partner, self._streams, own_poses, self._ticks, is_agent=False)
        body_map = BodyMap(own.rays, self._radius)
        together, rows = Exchange(*np.full((3, len(self._ticks)), np.nan)), []
        for body in others:
            poses = self._poses(body)
            basis, rays = sight_of(body, self._streams, poses, self._ticks, is_agent=True)
            exchange = Exchange.of(
                looks_at(own.rays, poses, self._radius), looks_at(rays, own_poses, self._radius)
            )
            about = {
                "partner": self._partner,
                "agent": body,
                "partner_basis": own.basis,
                "agent_basis": basis,
            }
            rows.append({**about, "head_radius": self._radius, **_shares(exchange)})
            if self._agent in (None, body):
                together = together.either(exchange)
                if poses:
                    body_map.add(poses)
        findings = _exchange_findings(together, self._ticks)
        findings.tables["gaze_shares"] = DataFrame(rows)
        findings.remarks = self._remarks(own.basis, findings.outcomes, len(others))
        return [findings, body_map.findings()]

    def _others(self) -> list[str]:
        """The agent first, and then whoever else is in the partner's world."""
        own = self._posed.get(self._partner)
        beside = [body for body, stream in self._posed.items() if own and stream.source == own.source]
        return [body for body in dict.fromkeys([self._agent, *beside]) if body not in (None, self._partner)]

    def _poses(self, body: str) -> Poses | None:
        return Poses(self._streams.rows(self._posed[body])) if body in self._posed else None

    def _remarks(self, basis: str, outcomes: dict[str, float], others: int) -> list[str]:
        remarks = []
        if basis == "none":
            remarks.append(
                "Nothing tells where on the stage the partner looked, so only the gaze towards them is "
                "measured. An eye tracker needs a head's pose on its input 'headset'."
            )
        elif basis != "eyes":
            remarks.append(f"The partner's gaze is taken from {BASES[basis]}.")
        if basis != "none" and (known := outcomes["gaze_known"]) < _WELL_KNOWN:
            remarks.append(f"Both gazes and both heads are known for only {100 * known:.0f} % of the time.")
        if self._agent is None and others > 1:
            remarks.append(f"For gaze, 'the agent' means any of the {others} other bodies.")
        return remarks


def _eye_detail(rows: Rows) -> tuple[bool, bool, int]:
    by_eyes = rows["basis"] == Gaze.BASIS_EYES
    return bool(by_eyes.any()), not rows["in_world"].any(), int((by_eyes & rows["valid"]).sum())


def _columns(exchange: Exchange) -> dict[str, Array]:
    looks = {"partner_looks": exchange.partner, "agent_looks": exchange.agent}
    return {"known": np.isfinite(exchange.mutual).astype(float), **exchange.states(), **looks}


def _shares(exchange: Exchange) -> dict[str, float]:
    return {name: mean(values) for name, values in _columns(exchange).items()}


def _exchange_findings(exchange: Exchange, ticks: Array) -> Findings:
    shares = _shares(exchange)
    outcomes = {"gaze_known": shares.pop("known")}
    outcomes |= {f"{name.removesuffix('_looks')}_gaze": share for name, share in shares.items()}
    spells = []
    for who, looks in exchange._asdict().items():
        starts, durations = glances(looks, ticks)
        outcomes[f"{who}_glance"] = mean(durations)
        spells.append(DataFrame({"time": starts.round(6) + 0.0, "who": who, "duration": durations}))
    tables = {
        "gaze": DataFrame(binned(ticks, _columns(exchange), 1.0)),
        "glances": concat(spells).sort_values("time", kind="stable", ignore_index=True),
    }
    return Findings(tables, outcomes)

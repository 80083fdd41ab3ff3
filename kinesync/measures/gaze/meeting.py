"""The findings on a partner's and an agent's gaze, from whichever streams tell most about them."""

import math

import numpy as np

from ...body.joints import Array
from ...messages import Gaze, Skeleton
from ..findings import Findings
from .body_map import body_findings
from .eyes import eye_findings
from .geometry import unit
from .looks import look_findings, looks_at
from .poses import Poses
from .sight import BASES, Sight, sight_of
from .streams import EYE_FIELDS, Rows, Streams
from .ticks import Flags, nearest, picked

_WELL_KNOWN = 0.5


class Meeting:
    def __init__(self, streams: Streams, ticks: Array, partner: str | None, agent: str | None) -> None:
        self._streams, self._ticks, self._partner, self._agent = streams, ticks, partner, agent

    def findings(self, head_radius: float) -> Findings:
        eyes, is_seen = self._eyes()
        parts = [eyes, *self._looks(is_seen, head_radius)]
        return Findings(
            {name: table for part in parts for name, table in part.tables.items()},
            {name: value for part in parts for name, value in part.outcomes.items() if math.isfinite(value)},
            [remark for part in parts for remark in part.remarks],
        )

    def _eyes(self) -> tuple[Findings, Flags]:
        """From the tracker itself, since an avatar's gaze has no pupils and holds through blinks."""
        gazes, posed = self._streams.of(Gaze), {stream.body for stream in self._streams.of(Skeleton)}
        own = [stream for stream in gazes if stream.body == self._partner]
        # An eye tracker that is wired to no headset names its body after itself.
        strays = [stream for stream in gazes if stream.body not in posed and stream.body != self._agent]
        is_stray = not own and len(strays) == 1
        rows = max(map(self._streams.rows, strays if is_stray else own), key=_eye_detail, default=None)
        if rows is None or not (by_eyes := rows["basis"] == Gaze.BASIS_EYES).any():
            outcomes = {} if self._partner is None else {"eyes_tracked": 0.0}
            return Findings(outcomes=outcomes), np.ones(len(self._ticks), bool)
        at = nearest(rows["time"], self._ticks)
        at[~by_eyes[at]] = -1
        is_seen = (at >= 0) & rows["valid"][at]
        measures = {name: picked(rows[name], at) for name in EYE_FIELDS}
        findings = eye_findings(self._ticks, is_seen, unit(picked(rows["gaze"], at)), measures)
        if is_stray:
            findings.remarks.append(f"The eyes of '{strays[0].body}' are taken to be the partner's.")
        return findings, is_seen

    def _looks(self, is_seen: Flags, head_radius: float) -> list[Findings]:
        if self._partner is None or self._agent is None or self._partner == self._agent:
            return [Findings(remarks=["Who looked at whom is not measured, since that takes two bodies."])]
        partner_poses, partner = self._account(self._partner, self._agent)
        agent_poses, agent = self._account(self._agent, self._partner)
        if partner.basis == "eyes":
            partner.rays.directions[~is_seen] = np.nan
        findings = look_findings(
            self._ticks,
            looks_at(partner.rays, agent_poses, head_radius),
            looks_at(agent.rays, partner_poses, head_radius),
            {"head_radius": head_radius, "partner_basis": partner.basis, "agent_basis": agent.basis},
        )
        findings.remarks = _remarks(partner.basis, findings.outcomes["gaze_known"])
        return (
            [findings, body_findings(partner.rays, agent_poses, head_radius)] if agent_poses else [findings]
        )

    def _account(self, body: str, other: str) -> tuple[Poses | None, Sight]:
        """A module that has both bodies has them in one space, as a crowd has. Otherwise the one that began
        last is taken, as a camera takes over from a simulated person, or a late copy from its original."""
        shared = {stream.source for stream in self._streams.of(Skeleton, other)}
        posed = max(
            self._streams.of(Skeleton, body)[::-1], key=lambda each: each.source in shared, default=None
        )
        poses = Poses(self._streams.rows(posed)) if posed else None
        accounts = [self._streams.rows(stream) for stream in reversed(self._streams.of(Gaze, body))]
        return poses, sight_of(accounts, poses, self._ticks, is_agent=body == self._agent)


def _eye_detail(rows: Rows) -> tuple[bool, bool, int]:
    by_eyes = rows["basis"] == Gaze.BASIS_EYES
    return bool(by_eyes.any()), not rows["in_world"].any(), int((by_eyes & rows["valid"]).sum())


def _remarks(partner_basis: str, known: float) -> list[str]:
    if partner_basis == "none":
        return ["Nothing tells where on the stage the partner looked, so mutual gaze is not measured."]
    remarks = [] if partner_basis == "eyes" else [f"The partner's gaze is taken from {BASES[partner_basis]}."]
    if known < _WELL_KNOWN:
        remarks.append(f"Both gazes and both heads are known for only {100 * known:.0f} % of the time.")
    return remarks

"""The findings on a partner's and an agent's gaze, from whichever streams tell most about them."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from ...body.joints import Array
from ...messages import Gaze, Skeleton
from ..findings import Findings
from .body_map import body_findings
from .everyone import Other, everyone_findings
from .eyes import eye_findings
from .geometry import unit
from .looks import look_findings, looks_at
from .poses import Poses
from .sight import BASES, Sight, sight_of
from .streams import EYE_FIELDS, Rows, Streams
from .ticks import Flags, nearest, picked


class Meeting:
    def __init__(self, streams: Streams, ticks: Array, partner: str | None, agent: str | None) -> None:
        self._streams, self._ticks, self._partner = streams, ticks, partner
        self._agent = None if agent == partner else agent
        # A crowd's module has a visitor in the world, and not in their tracker's room. Otherwise the module
        # that began last counts, as a camera takes over from a simulated person.
        skeletons = streams.of(Skeleton)
        sizes = Counter(stream.source for stream in skeletons)
        self._posed = {stream.body: stream for stream in sorted(skeletons, key=lambda s: sizes[s.source])}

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
        gazes = self._streams.of(Gaze)
        own = [stream for stream in gazes if stream.body == self._partner]
        # An eye tracker that is wired to no headset names its body after itself.
        strays = [stream for stream in gazes if stream.body not in (*self._posed, self._agent)]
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

    def _looks(self, is_seen: Flags, radius: float) -> Iterator[Findings]:
        bystanders = self._bystanders()
        if self._partner is None or not (self._agent or bystanders):
            yield Findings(remarks=["Who looked at whom is not measured: name both a partner and an agent."])
            return
        own_poses, own = self._account(self._partner)
        if own.basis == "eyes":
            own.rays.directions[~is_seen] = np.nan
        else:
            yield Findings(remarks=[_lesser_basis(own.basis)])

        def meet(body: str) -> Other:
            poses, sight = self._account(body)
            looks = looks_at(own.rays, poses, radius), looks_at(sight.rays, own_poses, radius)
            return Other(body, sight.basis, *looks)

        about: dict[str, object] = {"head_radius": radius, "partner_basis": own.basis}
        if self._agent:
            agent = meet(self._agent)
            yield look_findings(
                self._ticks, agent.looked_at, agent.looking, {**about, "agent_basis": agent.basis}
            )
            if poses := self._poses(self._agent):
                yield body_findings(own.rays, poses, radius)
        if bystanders:
            others = map(meet, filter(None, [self._agent, *bystanders]))
            yield everyone_findings(others, len(self._ticks), about)

    def _bystanders(self) -> list[str]:
        """The other bodies of the module that has the partner's."""
        own = self._posed.get(self._partner or "")
        beside = (body for body, stream in self._posed.items() if own and stream.source == own.source)
        return [body for body in beside if body not in (self._partner, self._agent)]

    def _poses(self, body: str) -> Poses | None:
        return Poses(self._streams.rows(self._posed[body])) if body in self._posed else None

    def _account(self, body: str) -> tuple[Poses | None, Sight]:
        accounts = [self._streams.rows(stream) for stream in reversed(self._streams.of(Gaze, body))]
        poses = self._poses(body)
        return poses, sight_of(accounts, poses, self._ticks, is_agent=body != self._partner)


def _eye_detail(rows: Rows) -> tuple[bool, bool, int]:
    by_eyes = rows["basis"] == Gaze.BASIS_EYES
    return bool(by_eyes.any()), not rows["in_world"].any(), int((by_eyes & rows["valid"]).sum())


def _lesser_basis(basis: str) -> str:
    if basis == "none":
        return "Nothing tells where on the stage the partner looked, so mutual gaze is not measured."
    return f"The partner's gaze is taken from {BASES[basis]}."

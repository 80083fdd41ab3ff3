"""From a run's messages to its findings."""

import math
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import KinesyncError
from ..extras import require_extra
from ..formats.recording import Recording
from ..messages import (
    Coupling,
    Gaze,
    Generic,
    GestureRecognition,
    Match,
    Message,
    Presence,
    Repetition,
    Signals,
    Skeleton,
    Touch,
    Turn,
    Utterance,
)
from .casting import Casting
from .catalogue import OUTCOMES
from .coupling import Couplings
from .drops import Drops
from .findings import Findings
from .gaze.observer import HEAD_RADIUS, GazeObserver
from .movements import Movements
from .published import Numbers
from .rallies import Rallies
from .reading import GLIMPSE, Reading
from .stretches import Period
from .synchrony import report_synchrony
from .talk import Talk
from .tracking import report_speed, report_tracking
from .tracks import Frames
from .traffic import Traffic
from .wired import Wired

KINDS: frozenset[type[Message]] = frozenset(
    {Skeleton, Presence, Coupling, GestureRecognition, Repetition, Touch, Match, Generic, Signals}
).union({Turn, Utterance}, GazeObserver.KINDS)
"""The types that outcomes come from. Any other only adds rows to the tables of delays."""


class Observer:
    """Takes messages in the order of their arrival.

    `start` is the run's clock at 0, and `begin` and `end` are seconds from then. `wiring` is the run's, as
    text. `partner` and `agent` each name a body, or a module that has one.
    """

    kinds = KINDS

    def __init__(
        self,
        start: float,
        *,
        wiring: str = "",
        begin: float = 0,
        end: float = math.inf,
        partner: str | None = None,
        agent: str | None = None,
        head_radius: float = HEAD_RADIUS,
    ) -> None:
        require_extra("results", "Measuring a run")
        if not (math.isfinite(begin) and begin < end):
            raise KinesyncError(
                f"there is no time from {begin:g} to {end:g} s. Give an end after the beginning."
            )
        self._period = period = Period(start, max(begin, 0), end)
        self._wired = Wired(wiring)
        self._casting = Casting(self._wired, partner, agent)
        self._last = start
        self._glimpsed: dict[tuple[str, type[Message], str], float] = {}
        self._frames: defaultdict[tuple[str, str], Frames] = defaultdict(Frames)
        self.traffic, self.drops = Traffic(period), Drops(period)
        self._couplings, self._movements = Couplings(period), Movements(period)
        self._talk, self._rallies, self._numbers = Talk(period, self._wired), Rallies(period), Numbers(period)
        self._gaze = GazeObserver(start, begin=period.begin, end=end, head_radius=head_radius)
        self._readers: dict[type[Message], Callable[[Any], None]] = {
            Skeleton: self._add_skeleton,
            Presence: self._casting.meet,
            Coupling: self._couplings.add,
            GestureRecognition: self._movements.add_recognition,
            Repetition: self._movements.add_repetition,
            Turn: self._talk.add_turn,
            Utterance: self._talk.add,
            Touch: self._rallies.add_touch,
            Match: self._add_match,
            Generic: self._numbers.add_generic,
            Signals: self._numbers.add_signals,
        }

    def add(self, message: Message) -> None:
        self.traffic.add(message)
        if type(message) in KINDS:
            self.read(message)

    def read(self, message: Message) -> None:
        """As `add`, for one of `KINDS` whose envelope `traffic` has had."""
        kind, envelope = type(message), message.envelope
        if self.ignores(envelope.source, kind, message.body):
            stream, slot = (envelope.source, kind, message.body), envelope.sent // GLIMPSE
            if envelope.source not in self._wired.copiers and self._glimpsed.get(stream) != slot:
                self._glimpsed[stream] = slot
                self._gaze.add(message)
            return
        self._last = max(self._last, envelope.sent)
        if reader := self._readers.get(kind):
            reader(message)
        if kind in GazeObserver.KINDS:
            self._gaze.add(message)

    @property
    def is_in_world(self) -> bool:
        return self._casting.is_in_world

    def ignores(self, source: str, kind: type[Message], body: str) -> bool:
        """Late copies that only modules get, and a crowd's gaze and poses, but for a tracker's poses."""
        if (kind is Skeleton or kind is Gaze) and self._casting.is_bystander(body):
            return kind is Gaze or not self._casting.is_tracked_by(source, body)
        return source in self._wired.copiers

    def findings(self) -> Findings:
        period = self._period
        end = min(period.end, self._last - period.start)
        if end < period.begin:
            remark = f"The run ends at {end:.1f} s, so there is nothing from {period.begin:g} s on."
            return Findings(remarks=[remark], begin=period.begin, end=period.begin)
        tracks = [
            track
            for (source, body), frames in sorted(self._frames.items())
            if not self.ignores(source, Skeleton, body)
            and len((track := frames.track(source, body, period.start)).times)
        ]
        others = [*self._movements.bodies, *self._talk.bodies]
        cast = self._casting.cast(tracks, list(self._couplings.couples), others)
        partner, agent = (role.body if role else None for role in (cast.partner, cast.agent))
        findings = Findings(begin=period.begin, end=end, partner=partner, agent=agent)
        findings.remarks += self._casting.remarks(cast)

        for part in (self._couplings, self._movements, self._talk, self._rallies):
            part.report(cast, findings)
        report_synchrony(cast, findings)
        report_speed(cast, findings)
        report_tracking(tracks, cast, self._wired, findings)
        for whole in (self._numbers, self.traffic, self.drops):
            whole.report(findings)
        if self._wired.copiers and "delay" in findings.outcomes:
            findings.remarks.append("A delay was added on purpose. It shows in the lag, and not in 'delay'.")
        gaze = self._gaze.findings(partner, agent)
        findings.tables |= gaze.tables
        findings.remarks += gaze.remarks
        known = {
            name: value for name, value in (findings.outcomes | gaze.outcomes).items() if math.isfinite(value)
        }
        findings.outcomes = {name: float(known[name]) for name in (*OUTCOMES, *known) if name in known}
        return findings

    def _add_match(self, match: Match) -> None:
        self._casting.see_line_up(match)
        self._rallies.add_match(match)

    def _add_skeleton(self, skeleton: Skeleton) -> None:
        envelope = skeleton.envelope
        if self._period.place(envelope.time) is not None:
            self._frames[envelope.source, skeleton.body].add(skeleton)


def measure_recording(
    path: Path | str,
    *,
    begin: float = 0,
    end: float = math.inf,
    partner: str | None = None,
    agent: str | None = None,
    head_radius: float = HEAD_RADIUS,
) -> Findings:
    """The tables and outcomes of a recording, or of its seconds from `begin` until `end`."""
    recording = Recording(Path(path))
    observer = Observer(
        recording.start,
        wiring=recording.wiring,
        begin=begin,
        end=end,
        partner=partner,
        agent=agent,
        head_radius=head_radius,
    )
    remarks = Reading(recording, observer).run()
    try:
        findings = observer.findings()
    except KinesyncError as error:
        raise KinesyncError(error.cause, recording.path) from None
    findings.remarks[:0] = remarks
    return findings

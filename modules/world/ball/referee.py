"""The rules: what may be done to the ball, who wins a rally, and what comes next."""

from kinesync.messages import Match, Scene, Stroke
from kinesync.world.court import Half, is_in
from kinesync.world.flight import RADIUS

from .hall import Event, Met
from .hands import Figure
from .lineup import Lineup

TOUCHES = 3
_LEAD = 2
_PAUSE = 8.0
"""Seconds between sets."""
_FETCHING = 20.0
"""Seconds that a handover is given, beyond the server's own."""


class Referee:
    def __init__(self, court: Scene.Court, lineup: Lineup, goal: int, patience: float) -> None:
        self.lineup = lineup
        self.phase = Match.PHASE_UNSPECIFIED
        self.since = 0.0
        """When the phase began."""
        self.points = dict.fromkeys(Half, 0)
        self.sets = dict.fromkeys(Half, 0)
        self.rally = 0
        self.number = 0
        """Of the latest touch in this rally."""
        self.toucher, self.touches = "", 0
        self.scorer: Half | None = None
        self.reason = Match.REASON_UNSPECIFIED
        self._court, self._goal, self._patience = court, goal, patience
        self._now = 0.0
        self._last = Half.NEAR
        """The team that touched it last."""
        self._netted = False
        self._awaited, self._has_held, self._deadline = "", False, 0.0

    @property
    def in_rally(self) -> bool:
        return self.phase == Match.PHASE_RALLY

    def call_roll(self, complete: bool) -> None:
        """Between rallies, play waits for whoever is missing."""
        if not complete:
            self._enter(Match.PHASE_UNSPECIFIED)
        elif self.phase == Match.PHASE_UNSPECIFIED:
            self._await_what_is_next()

    def watch(self, now: float, holder: str) -> bool:
        """Go on to whatever is due. True if the serve has gone to somebody else."""
        self._now = now
        if self.phase == Match.PHASE_SET_OVER and now - self.since >= _PAUSE:
            self.points = dict.fromkeys(Half, 0)
            self.lineup.serving = Half.FAR if sum(self.sets.values()) % 2 else Half.NEAR
            self._await_what_is_next()
        if self.phase not in (Match.PHASE_HANDOVER, Match.PHASE_SERVE):
            return False
        if now >= self._deadline:
            serving = self.lineup.serving
            self.lineup.give_serve(serving if len(self.lineup.agents[serving]) > 1 else serving.other)
        if self.lineup.server != self._awaited:
            self._await_what_is_next()
            return True
        if holder == self._awaited and not self._has_held:
            self._has_held, self._deadline = True, now + self._patience
        if holder:
            self._enter(Match.PHASE_SERVE if holder == self._awaited else Match.PHASE_HANDOVER)
        return False

    def allows(self, kind: Stroke.Kind, body: str, figure: Figure, holder: str, ball_z: float) -> bool:
        """Whether it can be done at all. What can be done may still be a fault."""
        match kind:
            case Stroke.KIND_TAKE:
                return not self.in_rally and body != holder and (not holder or body == self.lineup.server)
            case Stroke.KIND_THROW:
                return body == holder
            case Stroke.KIND_SERVE:
                line = 0 if figure.person else self._court.length / 2
                in_place = self.lineup.serving * figure.at[1] > line
                return self.phase == Match.PHASE_SERVE and body == self.lineup.server and in_place
        half = self.lineup.half_of(body)
        return self.in_rally and half is not None and half * ball_z > -RADIUS

    def touches_of(self, half: Half) -> int:
        return self.touches if half is self._last else 0

    def serve(self) -> None:
        self._enter(Match.PHASE_RALLY)
        self.rally += 1
        self.number, self.toucher, self.touches = 1, self.lineup.server, TOUCHES
        self._last, self._netted = self.lineup.serving, False

    def touch(self, body: str, half: Half) -> None:
        twice = body == self.toucher
        self.number, self.toucher, self.touches = self.number + 1, body, self.touches_of(half) + 1
        self._last, self._netted = half, False
        if twice or self.touches > TOUCHES:
            self._award(half.other, Match.REASON_DOUBLE_TOUCH if twice else Match.REASON_FOUR_TOUCHES)

    def see(self, event: Event) -> None:
        if self.in_rally:
            self._judge(event)
        elif self.phase == Match.PHASE_SERVE and event.met is Met.FLOOR:
            self._enter(Match.PHASE_HANDOVER)

    def _judge(self, event: Event) -> None:
        x, y, z = event.at.tolist()
        match event.met:
            case Met.NET:
                self._netted = True
            case Met.OTHER_HALF if abs(x) > self._court.width / 2:
                self._award(self._last.other, Match.REASON_OUT)
            case Met.OTHER_HALF if y < self._court.net_height:
                self._award(self._last.other, Match.REASON_NET)
            case Met.FLOOR if self._netted and Half.at(z) is self._last:
                self._award(self._last.other, Match.REASON_NET)
            case Met.FLOOR if is_in(self._court, (x, z)):
                self._award(Half.at(z).other, Match.REASON_IN)
            case Met.FLOOR | Met.WALL:
                self._award(self._last.other, Match.REASON_OUT)

    def _award(self, half: Half, reason: Match.Reason) -> None:
        self.points[half] += 1
        self.scorer, self.reason, self.toucher, self.touches = half, reason, "", 0
        if half is not self.lineup.serving:
            self.lineup.give_serve(half)
        self.sets[half] += self._is_set_won()
        self._await_what_is_next()

    def _is_set_won(self) -> bool:
        fewer, more = sorted(self.points.values())
        return more >= max(self._goal, fewer + _LEAD)

    def _await_what_is_next(self) -> None:
        self._enter(Match.PHASE_SET_OVER if self._is_set_won() else Match.PHASE_HANDOVER)
        self._awaited, self._has_held = self.lineup.server, False
        self._deadline = self._now + _FETCHING + self._patience

    def _enter(self, phase: Match.Phase) -> None:
        if phase != self.phase:
            self.phase, self.since = phase, self._now

"""What one listener looks at, and when it looks elsewhere."""

from typing import NamedTuple

from numpy.random import Generator

from kinesync.messages import Listener
from kinesync.personality import TRAITS

from .casting import Part
from .habits import (
    BESIDE,
    BODY,
    DISTRACTION,
    EYES,
    FEET,
    GLANCE,
    HABITS,
    IDLE,
    IDLE_DRIFT,
    SLIDE,
    Choice,
    allowed,
    liking,
)
from .markers import Focus, Markers
from .temper import Temper

_DWELL_SPREAD, _SHORTEST_DWELL = 5.0, 0.5
_GLANCE = (0.5, 1.0)
_REACTION = (0.25, 0.6)
_FOLLOWING_DELAY = (0.3, 1.5)
_STIRRING = (0.3, 2.5)
"""Seconds. Every span here is drawn anew each time."""
_LOYALTY = 0.9
"""The chance that an attentive follower goes with its leader."""
_LAP = Focus(Listener.MARKER_DISTRACTION, "lap")
_MARKERS = {
    EYES: Listener.MARKER_EYES,
    GLANCE: Listener.MARKER_EYES,
    BODY: Listener.MARKER_BODY,
    FEET: Listener.MARKER_FEET,
    SLIDE: Listener.MARKER_SLIDE,
}


class _Call(NamedTuple):
    time: float
    focus: Focus
    seconds: float


class Attention:
    def __init__(self, part: Part, markers: Markers, temper: Temper, rng: Generator) -> None:
        self.part, self.temper = part, temper
        self.zone = Listener.ZONE_UNSPECIFIED
        self.focus = Focus()
        self.since = self.due = 0.0
        """When it turned to its focus, and when it will next choose."""
        self._personality, self._markers, self._rng = TRAITS[part.trait], markers, rng
        self._distractions = markers.distractions(part)
        self._choice: Choice | None = None
        """Nothing while it goes with a leader or a call."""
        self._call: _Call | None = None
        self._absorbed_until = 0.0
        self._must_react = self._has_phone = False

    @property
    def is_looked_at(self) -> bool:
        return self.zone == Listener.ZONE_EYE_CONTACT

    def enter(self, zone: Listener.Zone, now: float) -> None:
        self.zone = zone
        if self.is_looked_at:
            self._must_react, self._call, self._absorbed_until = True, None, now
            self.due = now + self._rng.uniform(*_REACTION)
        elif zone and self._choice and self._choice not in self._allowed() | GLANCE:
            self._choose_within(_REACTION, now)

    def stir(self, now: float) -> None:
        """Choose anew before long, whatever it was doing."""
        self._must_react, self._call, self._absorbed_until = False, None, now
        self.due = now + self._rng.uniform(*_STIRRING)

    def call(self, focus: Focus, time: float, seconds: float) -> None:
        """Something will draw its look at that time, unless the speaker holds it."""
        if not self._is_addressed:
            self._call, self._absorbed_until = _Call(time, focus, seconds), time + seconds
            self.due = time

    def see_leader_turn(self, now: float) -> None:
        if not self._is_addressed and now >= self._absorbed_until:
            self._choose_within(_FOLLOWING_DELAY, now)

    def hold_phone(self, has_phone: bool, now: float) -> None:
        """Its posture says so. It then looks at its lap."""
        if has_phone != self._has_phone:
            self._has_phone = has_phone
            self._choose_within(_REACTION, now)

    def choose(self, now: float, leaders: Focus | None, *, has_speaker: bool) -> bool:
        """Call it once it is due. `leaders` is its leader's focus. True if it turns."""
        choices, drift = (self._allowed(), self.temper.drift) if has_speaker else (IDLE, IDLE_DRIFT)
        if self._call:
            _, focus, seconds = self._call
            self._choice = self._call = None
        elif self._has_phone and not self._is_addressed:
            self._choice, focus, seconds = None, _LAP, self._dwell(is_brief=False)
        elif leaders and self._follows(leaders, choices, has_speaker=has_speaker):
            is_brief = leaders.marker == Listener.MARKER_EYES and EYES not in choices
            self._choice, focus, seconds = None, leaders, self._dwell(is_brief=is_brief)
        else:
            self._choice = self._pick(
                HABITS[self.part.trait].reaction if self._must_react else choices, drift
            )
            focus, seconds = self._focus_for(self._choice), self._dwell(is_brief=self._choice == GLANCE)
        self._must_react, self.due = False, now + seconds
        if focus == self.focus:
            return False
        self.focus, self.since = focus, now
        return True

    @property
    def _is_addressed(self) -> bool:
        return self.is_looked_at or self._must_react

    def _allowed(self) -> Choice:
        return allowed(self.part.trait, self.zone, self.temper)

    def _choose_within(self, span: tuple[float, float], now: float) -> None:
        if not self._call:
            self.due = min(self.due, max(now + self._rng.uniform(*span), self.since + _SHORTEST_DWELL))

    def _follows(self, leaders: Focus, choices: Choice, *, has_speaker: bool) -> bool:
        if self._is_addressed or not leaders.marker or leaders.target == self.part.body:
            return False
        if leaders.marker == Listener.MARKER_DISTRACTION:
            return self._rng.random() < _LOYALTY
        if leaders.marker != Listener.MARKER_SLIDE and not has_speaker:
            return False
        has_glanced = leaders.marker == self.focus.marker == Listener.MARKER_EYES and EYES not in choices
        return not has_glanced and self._rng.random() < _LOYALTY * (1 - self.temper.drift**2)

    def _pick(self, choices: Choice, drift: float) -> Choice:
        if self.focus.marker == Listener.MARKER_EYES and choices != GLANCE:
            choices &= ~GLANCE  # Two in a row would be a long look.
        if self._markers.screen is None:
            choices &= ~SLIDE
        mood, personality = self.temper.mood, self._personality
        # Of waits that are exponential at these rates, each is the shortest in proportion to its rate.
        return min(choices, key=lambda each: self._rng.exponential() / liking(each, personality, mood, drift))

    def _focus_for(self, choice: Choice) -> Focus:
        if choice == BESIDE:
            return Focus(Listener.MARKER_BESIDE_HEAD, self._markers.free_side(self.part.seat))
        if choice != DISTRACTION:
            return Focus(_MARKERS[choice])
        if not self._distractions or self._rng.random() < self._personality.downward_gaze:
            return _LAP
        return Focus(
            Listener.MARKER_DISTRACTION, self._distractions[self._rng.integers(len(self._distractions))]
        )

    def _dwell(self, *, is_brief: bool) -> float:
        if is_brief:
            return self._rng.uniform(*_GLANCE)
        return max(
            self._personality.dwell + self._rng.uniform(-_DWELL_SPREAD, _DWELL_SPREAD), _SHORTEST_DWELL
        )

"""The fitness behaviour: what each role does in each mode."""

import math
from collections.abc import Mapping, Sequence

from numpy.random import Generator

from kinesync.animation import Movement
from kinesync.messages import Mode

from ..coupling import Aspect, Reading, same
from ..engine import Behaviour, Situation
from ..rules import Parameter
from .settings import ROLES, SLOWEST, SMALLEST, FitnessSettings
from .sighting import IDLE, UNKNOWN

BOW, REFUSE, HEAD_SHAKE = SIGNALS = ("bow", "refuse", "head_shake")

_REST = 5.0
"""Seconds between a bow and the next workout: long enough to see the bow returned."""
_HESITATION = (0.3, 1.0)
"""Seconds that a leader leaves its partner to begin."""
_SHAKE_INTERVAL = 10.0
_RECENT = 3.0
"""Seconds for which a partner's new movement counts as an offer."""
_TOLERANCE = {"speed": 0.02, "amplitude": 0.05}
"""Differences that are left alone. Two agents would otherwise chase each other's errors of measurement."""
_OTHER_MOVEMENT = 0.35
"""The share of a leader's variations that go back to a known movement."""


class Workout(Behaviour):
    def __init__(self, settings: FitnessSettings, movements: Mapping[str, Movement], rng: Generator) -> None:
        self._settings = settings
        self._role = ROLES[settings.role]
        self._movements = movements
        self._exercises = [name for name, movement in movements.items() if movement.kind == "exercise"]
        self._rng = rng
        self.aspects = (
            Aspect("gesture", 0.6, same, choices=tuple(dict.fromkeys([*movements, IDLE, UNKNOWN]))),
            Aspect("speed", 0.25),
            Aspect("amplitude", 0.15),
        )
        self.parameters = {
            "speed": Parameter(1, SLOWEST, settings.max_speed),
            "amplitude": Parameter(1, SMALLEST, settings.max_amplitude),
            "speed_range": Parameter(0.12, 0.05, 0.35),
            "amplitude_range": Parameter(0.15, 0.05, 0.35),
            "matching": Parameter(self._role.matching, 0, 5),
            "innovation_per_cycle": Parameter(0.1 if self._role.offers else 0.01, 0, 1),
            "variability_growth": Parameter(0.02 if self._role.offers else 0.004, 0, 1),
        }
        self.reason = "waits"
        self.in_step = False
        """Whether the agent is keeping to its partner's beat."""
        self.leading = False
        """Whether the present exercise was the agent's own idea."""
        self._exercise: str | None = None
        self._signal: str | None = None
        self._signal_until = self._resting_until = self._last_shake = -math.inf
        self._now = 0.0
        self._began: float | None = None
        self._offer_at: float | None = None
        self._known: set[str] = set()
        self._seen: object = IDLE
        self._seen_since = 0.0

    def keep_to(self, settings: FitnessSettings) -> None:
        """Go on under other caps and switches. The role stays."""
        self._settings = settings
        for name, cap in (("speed", settings.max_speed), ("amplitude", settings.max_amplitude)):
            self.parameters[name].highest = cap
            self.parameters[name].value = min(self.parameters[name].value, cap)
        if settings.repeat and self._resting_until == math.inf:
            self._resting_until = self._now

    @property
    def now(self) -> float:
        """The engine's clock, which stands during a freeze."""
        return self._now

    @property
    def _follows(self) -> bool:
        return self._role.follows or not self._settings.refusing

    @property
    def gesture(self) -> str:
        if self._signal and self._now < self._signal_until:
            return self._signal
        return self._exercise or IDLE

    @property
    def busy(self) -> bool:
        return self._now < max(self._signal_until, self._resting_until)

    def is_still(self, reading: Reading) -> bool:
        return reading["gesture"] == IDLE

    def interpret(self, partner: Reading) -> Mode | None:
        gesture = partner["gesture"]
        is_fresh = gesture != self._seen or self._now - self._seen_since < _RECENT
        if gesture in (IDLE, REFUSE, HEAD_SHAKE) or not (is_fresh or gesture == self._exercise):
            return None
        if gesture == self._exercise or gesture in self._known:
            return Mode.MODE_VARIABILITY
        # With no telling which movement it is, it is new only if there was none before.
        return Mode.MODE_VARIABILITY if gesture == UNKNOWN and self._exercise else Mode.MODE_INNOVATION

    def co_regulation(self, situation: Situation) -> Mode | None:
        if not self._attend(situation):
            return None
        theirs = situation.partner["gesture"]
        if theirs in self._exercises and theirs != self._exercise and self._follows:
            self._take_up(theirs, "follows", leading=False)
        elif theirs == IDLE and not self._role.offers:
            self._take_up(None, "waits for a movement", leading=False)
        elif self._exercise is None and self._role.offers:
            self._offer_at = self._offer_at or self._now + self._rng.uniform(*_HESITATION)
            if self._now >= self._offer_at:
                if not situation.forced:
                    return Mode.MODE_INNOVATION
                self._take_up(self._pick(self._exercises), "offers a movement", leading=True)
        if self._exercise:
            self.reason = "keeps in step" if self._match(situation) else "keeps going"
        return None

    def variability(self, situation: Situation) -> Mode | None:
        if self._has_nothing_to_change(situation):
            return self.co_regulation(situation)
        if not self._attend(situation):
            return None if self.busy else Mode.MODE_CO_REGULATION
        if situation.initiator == "partner":
            return self._respond(situation)
        if not situation.entered:
            return None
        if self._exercise is None:
            return Mode.MODE_CO_REGULATION
        others = [name for name in self._exercises if name in self._known and name != self._exercise]
        if self._role.offers and others and self._rng.random() < _OTHER_MOVEMENT:
            self._take_up(self._pick(others), "goes back to a known movement", leading=True)
        else:
            self._vary_manner()
        return None

    def innovation(self, situation: Situation) -> Mode | None:
        if self._has_nothing_to_change(situation):
            return self.co_regulation(situation)
        if not self._attend(situation):
            return None if self.busy else Mode.MODE_CO_REGULATION
        if situation.initiator == "partner":
            return self._respond(situation)
        if not situation.entered:
            return None if self._exercise else Mode.MODE_CO_REGULATION
        choices = [name for name in self._exercises if name != self._exercise] or self._exercises
        unknown = [name for name in choices if name not in self._known]
        is_over = self._began is not None and self._now - self._began >= self._settings.workout_length
        if self._settings.bowing_out and (is_over or (self._role.offers and not unknown)):
            self._bow("ends the workout" if self._role.offers else "is bored, and bows out")
        elif self._role.offers:
            self._take_up(self._pick(unknown or choices), "offers a new movement", leading=True)
        else:
            return Mode.MODE_CO_REGULATION
        return None

    def _has_nothing_to_change(self, situation: Situation) -> bool:
        """A forced mode cannot be declined, and the workout has to begin somehow."""
        return situation.forced and self._exercise is None

    def _attend(self, situation: Situation) -> bool:
        """Keep the books for this step, and say whether the agent is free to act in it."""
        self._now, self.in_step = situation.now, False
        if (seen := situation.partner.get("gesture")) != self._seen:
            self._seen, self._seen_since = seen, self._now
        if self.busy:
            if self._now >= self._signal_until:
                self.reason = "rests"
            return False
        if not situation.partner:
            self._take_up(None, "waits for a partner", leading=False)
            return False
        if self._exercise and situation.own.get("gesture") == situation.partner["gesture"] == self._exercise:
            self._known.add(self._exercise)
        return True

    def _respond(self, situation: Situation) -> Mode | None:
        """Answer what the partner began."""
        theirs = situation.partner["gesture"]
        if theirs == self._exercise:
            if self._match(situation) and situation.entered:
                self.reason = "adapts"
        elif theirs == BOW and situation.entered:
            self._bow("returns the bow")
        elif theirs in self._exercises and self._follows:
            self._take_up(theirs, "follows", leading=False)
        elif not situation.entered:
            return None if self._exercise and theirs != IDLE else Mode.MODE_CO_REGULATION
        elif not self._follows and (theirs != UNKNOWN or self._may_shake()):
            self._give_signal(REFUSE, "refuses")
        elif self._follows and self._may_shake():
            self._give_signal(HEAD_SHAKE, "cannot tell which movement")
        return None

    def _may_shake(self) -> bool:
        """Someone who walks about should not be told off at every step."""
        if self._now - self._last_shake < _SHAKE_INTERVAL:
            return False
        self._last_shake = self._now
        return True

    def _match(self, situation: Situation) -> bool:
        """Move towards the partner's speed and amplitude, if it is doing the same movement."""
        partner = situation.partner
        if partner["gesture"] != self._exercise or "speed" not in partner:
            return False
        share = -math.expm1(-self.parameters["matching"].value * situation.dt)
        for name, tolerance in _TOLERANCE.items():
            gap = float(partner[name]) - self.parameters[name].value
            if abs(gap) > tolerance * self.parameters[name].value:
                self.parameters[name].value += share * gap
        self.in_step = float(partner["speed"]) <= self._settings.max_speed
        return True

    def _vary_manner(self) -> None:
        name = self._pick(("speed", "amplitude"))
        parameter = self.parameters[name]
        factor = 1 + self.parameters[f"{name}_range"].value * self._rng.uniform(0.5, 1)
        has_room = self._settings.pushing and parameter.value * factor <= parameter.highest
        upward = has_room and (
            self._rng.random() < self._role.upward or parameter.value / factor < parameter.lowest
        )
        parameter.value *= factor if upward else 1 / factor
        self.reason = {"speed": ("slows down", "speeds up"), "amplitude": ("goes smaller", "goes larger")}[
            name
        ][upward]

    def _take_up(self, exercise: object, reason: str, *, leading: bool) -> None:
        self._exercise = None if exercise is None else str(exercise)
        self.reason, self.leading, self._offer_at = reason, leading, None
        # A new movement starts at its own tempo and size, whatever the last had come to.
        self.parameters["speed"].value = self.parameters["amplitude"].value = 1
        if exercise and self._began is None:
            self._began = self._now

    def _give_signal(self, signal: str, reason: str) -> None:
        self._signal, self.reason = signal, reason
        self._signal_until = self._now + self._movements[signal].duration

    def _bow(self, reason: str) -> None:
        self._take_up(None, reason, leading=False)
        self._give_signal(BOW, reason)
        self._resting_until = self._signal_until + _REST if self._settings.repeat else math.inf
        self._known.clear()
        self._began = None

    def _pick(self, names: Sequence[str]) -> str:
        return names[int(self._rng.integers(len(names)))]

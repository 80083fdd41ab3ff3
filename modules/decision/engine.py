"""Alive communication: an interaction that moves between co-regulation, variability and innovation."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from numpy.random import Generator

from kinesync.messages import Coupling, Mode
from kinesync.schema import fold

from .coupling import HIGH, LOW, Aspect, CouplingMeter, Reading
from .rules import Parameter, RuleSet, Vocabulary
from .rules_file import read_rules
from .signals import SIGNAL, SignalMix, SignalShare

Initiator: TypeAlias = Literal["none", "agent", "partner"]

_MODE_NAMES = {
    Mode.MODE_CO_REGULATION: "co_regulation",
    Mode.MODE_VARIABILITY: "variability",
    Mode.MODE_INNOVATION: "innovation",
}
SHORTEST_CHANGE = 4.0
"""Seconds that a variation or an innovation lasts at least."""
_PATIENCE = (8.0, 12.0)
"""Seconds to wait for coupling to recover. It varies, or two agents would give in to each other at once."""
_LONGEST_STEP = 0.5


@dataclass(frozen=True)
class Situation:
    """What a behaviour function is told at each step."""

    now: float
    """Seconds on a clock that stands while the engine is frozen."""
    dt: float
    coupling: float
    own: Reading
    partner: Reading
    """Empty while nobody is tracked."""
    initiator: Initiator
    entered: bool
    """True on the first step of a mode."""
    forced: bool = False
    """True while a cue holds the mode. It is entered afresh whenever it would end, and cannot be left."""


class Behaviour(ABC):
    """A scenario: its relevant features, its tunable parameters, and a function for each mode.

    A function may return another mode to move to it at once, on the agent's initiative.
    """

    aspects: Sequence[Aspect]
    parameters: Mapping[str, Parameter] = {}
    """What rules may change. The engine's own three can be given here too, with other values."""

    @abstractmethod
    def co_regulation(self, situation: Situation) -> Mode | None: ...

    @abstractmethod
    def variability(self, situation: Situation) -> Mode | None: ...

    @abstractmethod
    def innovation(self, situation: Situation) -> Mode | None: ...

    def interpret(self, partner: Reading) -> Mode | None:
        """The mode that a change by the partner begins. None lets it pass."""
        return Mode.MODE_VARIABILITY

    def likeness(self) -> float | None:
        """From 0 to 1, for a behaviour that compares the bodies itself. None leaves that to the aspects."""
        return None

    def notice(self) -> Mode | None:
        """A mode that the partner has just begun, for a behaviour that sees more than the aspects show."""
        return None

    def is_still(self, reading: Reading) -> bool:
        """Coupling is held while both bodies are still."""
        return False

    @property
    def busy(self) -> bool:
        """While this is true, only the behaviour itself changes the mode."""
        return False


class AliveEngine:
    """Chances are rates per second, so the step's length does not matter."""

    def __init__(
        self,
        behaviour: Behaviour,
        rng: Generator,
        rules: Path | None = None,
        signals: Mapping[str, SignalShare] | None = None,
    ) -> None:
        self.frozen = False
        """While this is set, steps run no behaviour and no rule, and the clock stands."""
        self.forced: Mode | None = None
        """Set this to enter a mode at the next step, and stay in it."""
        self.mode = Mode.MODE_CO_REGULATION
        self.initiator: Initiator = "none"
        self._behaviour = behaviour
        self._rng = rng
        self._meter = CouplingMeter(behaviour.aspects)
        self._mix = SignalMix(signals or {}, behaviour.aspects)
        self._parameters = {
            "variability_growth": Parameter(0.02, 0, 1),
            "innovation_growth": Parameter(0.01, 0, 1),
            "innovation_per_cycle": Parameter(0.01, 0, 1),
            **behaviour.parameters,
        }
        self.use_rules(rules)
        self._chances = {Mode.MODE_INNOVATION: 0.0, Mode.MODE_VARIABILITY: 0.0}
        self._previous: float | None = None
        self._since = self._patience = self._time_frozen = 0.0
        self._obeyed: Mode | None = None
        self._entered = True

    @property
    def coupling(self) -> float:
        return self._meter.coupling

    @property
    def wanted_signals(self) -> set[str]:
        """Those that coupling or a rule reads."""
        variables = self._mix.variables | self._rules.variables
        return {name.removeprefix(SIGNAL) for name in variables if name.startswith(SIGNAL)}

    def use_rules(self, rules: Path | None) -> None:
        """Parameters keep the values that earlier rules gave them. A bad file changes nothing."""
        self._rules = read_rules(rules, self._vocabulary()) if rules else RuleSet()

    def step(
        self, now: float, own: Reading, partner: Reading, signals: Mapping[str, float] | None = None
    ) -> None:
        """Take both bodies' readings, empty for one that is not tracked, and run the mode's behaviour."""
        now, dt = self._advance_clock(now)
        if self.forced and self.forced != self._obeyed:
            self._enter(self.forced, "agent", now)
        self._obeyed = self.forced
        if self.frozen:
            self._meter.interrupt()
            return
        behaviour, measured = self._behaviour, _measured(own, partner, signals or {})
        hold = not (own and partner) or (behaviour.is_still(own) and behaviour.is_still(partner))
        scores, likeness = self._mix.scores(measured), behaviour.likeness()
        self._meter.update(now, dt, own, partner, hold=hold, outside=scores, likeness=likeness)
        initiator_before = self.initiator
        if not behaviour.busy:
            self._choose_mode(now, 0 if hold else dt, partner)
        self._rules.step(now, self._variables(measured), self._parameters, self._rng)
        for _ in _MODE_NAMES:  # Bounded, in case two functions hand over to each other.
            forced = bool(self.forced)
            situation = Situation(now, dt, self.coupling, own, partner, self.initiator, self._entered, forced)
            self._entered = False
            if not (wanted := getattr(behaviour, _MODE_NAMES[self.mode])(situation)) or forced:
                break
            if situation.entered:
                self.initiator = initiator_before  # The behaviour declined, so nobody began anything.
            self._enter(wanted, "agent", now)

    def _advance_clock(self, now: float) -> tuple[float, float]:
        previous = now if self._previous is None else self._previous
        if self.frozen:
            self._time_frozen = now - previous
        self._previous = now = max(now - self._time_frozen, previous)
        return now, min(now - previous, _LONGEST_STEP)

    def _choose_mode(self, now: float, dt: float, partner: Reading) -> None:
        behaviour = self._behaviour
        if mode := behaviour.notice() or (self._meter.partner_broke_away() and behaviour.interpret(partner)):
            self._meter.forget_changes()
            self._enter(self.forced or mode, "partner", now)
        elif self.mode == Mode.MODE_CO_REGULATION:
            if not self.forced:
                self._draw(now, dt)
        elif now - self._since >= (SHORTEST_CHANGE if self.coupling >= HIGH else self._patience):
            self._enter(self.forced or Mode.MODE_CO_REGULATION, "agent", now)

    def _draw(self, now: float, dt: float) -> None:
        if self.coupling >= HIGH:
            self._chances[Mode.MODE_VARIABILITY] += self._parameters["variability_growth"].value * dt
        elif self.coupling < LOW:
            self._chances[Mode.MODE_INNOVATION] += self._parameters["innovation_growth"].value * dt
        for mode, rate in self._chances.items():
            if self._rng.random() < -math.expm1(-rate * dt):
                self._enter(mode, "agent", now)
                return

    def _enter(self, mode: Mode, initiator: Initiator, now: float) -> None:
        if mode != Mode.MODE_CO_REGULATION:
            self._chances[mode] = 0.0
            self.initiator = initiator
        elif self.mode == Mode.MODE_VARIABILITY:
            self._chances[Mode.MODE_INNOVATION] += self._parameters["innovation_per_cycle"].value
        self.mode, self._since, self._entered = mode, now, True
        self._patience = self._rng.uniform(*_PATIENCE)

    def _variables(self, measured: Reading) -> dict[str, float | str]:
        return {
            "coupling": self.coupling,
            "mode": _MODE_NAMES[self.mode],
            "initiator": self.initiator,
            **measured,
            **{name: parameter.value for name, parameter in self._parameters.items()},
        }

    def _vocabulary(self) -> Vocabulary:
        aspects = self._behaviour.aspects
        variables = {
            "coupling": None,
            "mode": tuple(_MODE_NAMES.values()),
            "initiator": ("none", "agent", "partner"),
            **{f"{body}.{aspect.name}": aspect.choices for body in ("own", "partner") for aspect in aspects},
            **dict.fromkeys(self._parameters),
        }
        return Vocabulary(variables, self._parameters, shares=("coupling",))


def _measured(own: Reading, partner: Reading, signals: Mapping[str, float]) -> Reading:
    return {
        **{f"own.{name}": value for name, value in own.items()},
        **{f"partner.{name}": value for name, value in partner.items()},
        **{SIGNAL + fold(name): value for name, value in signals.items()},
    }


def body_of(who: Initiator, agent: str, partner: str) -> str:
    return {"none": "", "agent": agent, "partner": partner}[who]


def coupling_of(engine: AliveEngine, agent: str, partner: str) -> Coupling:
    """The message for an engine's present state, given both bodies' names."""
    initiator = body_of(engine.initiator, agent, partner)
    return Coupling(
        body=agent, partner=partner, coupling=engine.coupling, mode=engine.mode, initiator=initiator
    )

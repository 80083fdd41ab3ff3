"""Classifier rules: conditions on the interaction, and actions that tune a behaviour's parameters."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .coupling import Reading


class Parameter:
    """A number that rules may change, but not beyond its bounds."""

    def __init__(self, value: float, lowest: float = -math.inf, highest: float = math.inf) -> None:
        self.lowest, self.highest = lowest, highest
        self.value = value

    @property
    def value(self) -> float:
        return self._value

    @value.setter
    def value(self, value: float) -> None:
        self._value = min(max(value, self.lowest), self.highest)


class Vocabulary(NamedTuple):
    """The names that a rules file may use."""

    variables: Mapping[str, tuple[str, ...] | None]
    """Each with its possible texts, or None for a number."""
    parameters: Mapping[str, Parameter]
    shares: Collection[str] = ()
    """The variables that run from 0 to 1."""


@dataclass
class Condition:
    variable: str
    above: float | None = None
    below: float | None = None
    equals: str | None = None
    differs: str | None = None
    duration: float = 0.0
    _true_since: float | None = None

    def has_held(self, now: float, variables: Reading) -> bool:
        """Call this at every step, as it keeps the time."""
        if not self._is_true(variables.get(self.variable)):
            self._true_since = None
            return False
        if self._true_since is None:
            self._true_since = now
        return now - self._true_since >= self.duration

    def _is_true(self, value: float | str | None) -> bool:
        if value is None:
            return False
        if isinstance(value, str):
            return self.equals in (None, value) and self.differs != value
        return (self.above is None or value > self.above) and (self.below is None or value < self.below)


@dataclass(frozen=True)
class Action:
    operation: str
    parameter: str
    span: tuple[float, float]
    """The amount is drawn evenly from between these."""
    target: str | None = None

    def apply(self, parameter: Parameter, variables: Reading, rng: np.random.Generator) -> None:
        amount = rng.uniform(*self.span)
        match self.operation:
            case "set":
                parameter.value = amount
            case "add":
                parameter.value += amount
            case "multiply":
                parameter.value *= amount
            case "approach" if self.target and self.target in variables:
                parameter.value += amount * (float(variables[self.target]) - parameter.value)


@dataclass(frozen=True)
class Rule:
    conditions: Sequence[Condition]
    actions: Sequence[Action]
    weight: float = 1.0


class RuleSet:
    """At a steady interval, draws one of the rules whose conditions hold, by weight, and applies it."""

    def __init__(self, rules: Sequence[Rule] = (), interval: float = 1.0) -> None:
        self._rules = rules
        self._interval = interval
        self._next_draw = -math.inf

    @property
    def variables(self) -> set[str]:
        """Those that the rules read."""
        tested = {condition.variable for rule in self._rules for condition in rule.conditions}
        return tested | {action.target for rule in self._rules for action in rule.actions if action.target}

    def step(
        self, now: float, variables: Reading, parameters: Mapping[str, Parameter], rng: np.random.Generator
    ) -> None:
        # Every condition is asked, even after one has failed, since each keeps its own time.
        verdicts = [
            [condition.has_held(now, variables) for condition in rule.conditions] for rule in self._rules
        ]
        if now < self._next_draw - 1e-6:
            return
        on_time = self._next_draw + self._interval
        self._next_draw = on_time if on_time > now else now + self._interval
        weights = np.array(
            [rule.weight * all(held) for rule, held in zip(self._rules, verdicts, strict=True)]
        )
        if weights.any():
            for action in self._rules[rng.choice(len(weights), p=weights / weights.sum())].actions:
                action.apply(parameters[action.parameter], variables, rng)

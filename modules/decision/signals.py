"""Measures from outside, such as the music's loudness, and their part in coupling."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import Field, model_validator

from kinesync import KinesyncError
from kinesync.errors import suggest
from kinesync.schema import Schema, fold

from .coupling import Aspect, Reading

SIGNAL = "signal."
"""What a signal's variable begins with, in rules."""


class SignalShare(Schema):
    share: float = Field(gt=0, le=1)
    """How much of coupling it makes up."""
    range: tuple[float, float] = (0.0, 1.0)
    """The signal's values that count as 0 and as 1."""
    matches: str | None = None
    """An aspect such as `own.speed`. The signal then scores by its likeness to that, not by its height."""

    @model_validator(mode="after")
    def _has_width(self) -> Self:
        if self.range[0] == self.range[1]:
            raise ValueError("'range' is empty. Give it two different ends")
        return self


class SignalMix:
    def __init__(self, shares: Mapping[str, SignalShare], aspects: Sequence[Aspect]) -> None:
        self._shares = {SIGNAL + fold(name): share for name, share in shares.items()}
        numbers = {
            f"{body}.{aspect.name}": aspect
            for body in ("own", "partner")
            for aspect in aspects
            if aspect.choices is None
        }
        self._matched = {fold(name): (name, aspect.similarity) for name, aspect in numbers.items()}
        for name, share in shares.items():
            if share.matches and fold(share.matches) not in self._matched:
                mend = suggest(share.matches, numbers)
                raise KinesyncError(f"the signal '{name}' cannot match '{share.matches}'. {mend}")
        if (total := sum(share.share for share in shares.values())) > 1 + 1e-9:
            raise KinesyncError(f"the signals' shares add up to {total:g}. Keep them to 1 in all.")

    @property
    def variables(self) -> set[str]:
        return set(self._shares)

    def scores(self, variables: Reading) -> list[tuple[float, float]]:
        """The share and the score of each signal that is measured."""
        return [
            (share.share, min(max(self._score(share, float(variables[name]), variables), 0.0), 1.0))
            for name, share in self._shares.items()
            if name in variables
        ]

    def _score(self, share: SignalShare, value: float, variables: Reading) -> float:
        low, high = share.range
        level = min(max((value - low) / (high - low), 0.0), 1e9)
        if not share.matches:
            return level
        name, similarity = self._matched[fold(share.matches)]
        return similarity(variables[name], level) if name in variables else 0.0

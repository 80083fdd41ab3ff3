"""A simulated participant, who moves and answers in a way of their own."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from ..answers import options_of
from ..model import Answer, Item, Questionnaire, Questions
from .recipe import Effect

TRAITS = {"delay": (0.3, 10.0), "imprecision": (0.4, 0.5), "initiative": (0.5, 30.0)}
"""Settings of `capture.simulated`: the spread of each one's logarithm among people, and its limit."""

# A rating is the sum of these, each given as a standard deviation in lengths of the scale.
_OUTLOOK, _OPINION = 0.09, 0.09
"""They last the whole visit: one for all ratings, and one for each subscale."""
_OCCASION, _ITEM = 0.065, 0.08


@dataclass(frozen=True)
class Person:
    """The same seed and place give the same person, whatever was asked of them before."""

    seed: int
    place: int

    def temperament(self, usual: Mapping[str, float]) -> dict[str, float]:
        """In proportion to the wiring's own values, so that what a study has set to 0 stays so."""
        return {
            name: round(min(usual[name] * math.exp(spread * self._normal(name)), limit), 4)
            for name, (spread, limit) in TRAITS.items()
        }

    def answers(self, step: Questions, order: Sequence[str], effects: Sequence[Effect]) -> dict[str, Answer]:
        # A closing questionnaire is about the condition too, if only one was met.
        condition = step.condition or (order[0] if len(order) == 1 else None)
        sizes = {effect.outcome: effect.size for effect in effects if effect.condition == condition}
        answers: dict[str, Answer] = {}
        for item in step.questionnaire.items:
            if item.kind == "likert":
                answers[item.name] = self._rating(step, item, sizes)
            elif item.kind == "text":
                answers[item.name] = "(simulated)"
            else:
                count = len(options_of(item, order))
                answers[item.name] = 1 + int(count * self._uniform(step.key, item.name))
        return answers

    def _rating(self, step: Questions, item: Item, sizes: Mapping[str, float]) -> int:
        questionnaire, steps = step.questionnaire, len(item.options) - 1
        topic = f"{questionnaire.name}.{item.subscale or item.name}"
        level = (
            _OUTLOOK * self._normal("outlook")
            + _OPINION * self._normal(topic)
            + _OCCASION * self._normal(topic, step.key)
            + _ITEM * self._normal(topic, step.key, item.name)
        )
        if item.subscale:
            level += sizes.get(topic, 0) * _spread(steps, _size_of(item.subscale, questionnaire))
        level *= -1 if item.reversed else 1
        level += sizes.get(f"{questionnaire.name}.{item.name}", 0) * _spread(steps, 1)
        return 1 + min(max(round((0.5 + level) * steps), 0), steps)

    def _normal(self, *purpose: str) -> float:
        return NormalDist().inv_cdf(self._uniform(*purpose))

    def _uniform(self, *purpose: str) -> float:
        digest = hashlib.sha256(repr((self.seed, self.place, *purpose)).encode()).digest()
        return (int.from_bytes(digest[:6]) + 0.5) / 2**48


def _size_of(subscale: str, questionnaire: Questionnaire) -> int:
    return sum(item.subscale == subscale for item in questionnaire.items)


def _spread(steps: int, items: int) -> float:
    """The standard deviation of a mean of items, with what rounding to whole points adds."""
    return math.sqrt(_OUTLOOK**2 + _OPINION**2 + _OCCASION**2 + (_ITEM**2 + 1 / (12 * steps**2)) / items)

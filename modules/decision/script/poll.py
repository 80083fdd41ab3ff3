"""The answers to one question."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from kinesync.messages import Answer, HeadGesture, Question, Utterance
from kinesync.speech.words import words_of

from .actions import Ask

_BY_HEAD = {HeadGesture.KIND_NOD: "yes", HeadGesture.KIND_SHAKE: "no"}
_LONGEST_ANSWER = 300
_SMALL_WORDS = {"the", "a", "an", "of", "and", "or", "to", "in", "at", "on", "i", "it", "is"}
_DENIALS = {"not", "no", "don't", "never", "but", "except"}


class Poll:
    def __init__(self, agent: str, number: int, ask: Ask, visitors: Collection[str], now: float) -> None:
        self._agent, self._number, self._ask = agent, number, ask
        self._visitors = set(visitors)
        self._votes: dict[str, str] = {}
        self._deadline: float | None = None
        self._result: str | None = None

    def hear(self, message: Answer | Utterance | HeadGesture) -> bool:
        """Whether it changed a vote."""
        if message.body not in self._visitors or self._result is not None or self._all_have_answered():
            return False
        choice = self._choice_in(message)
        if choice not in self._ask.choices or choice == self._votes.get(message.body):
            return False
        self._votes[message.body] = choice
        return True

    def attend(self, visitors: Collection[str]) -> None:
        """Newcomers may vote, and those who have left take their votes with them."""
        self._visitors = set(visitors)
        self._votes = {body: choice for body, choice in self._votes.items() if body in self._visitors}

    def start_clock(self, now: float) -> None:
        if self._deadline is None:
            self._deadline = now + self._ask.seconds

    def is_over(self, now: float) -> bool:
        is_late = self._deadline is not None and now >= self._deadline
        return is_late or self._all_have_answered() or self._result is not None

    def result(self, rng: np.random.Generator) -> str:
        """Closes the poll. The choice with the most votes, by lot in a tie, or '' if there are none."""
        if self._result is None:
            leaders = self._leaders()
            self._result = leaders[rng.integers(len(leaders))] if leaders else ""
        return self._result

    def message(self, now: float) -> Question:
        is_open = self._result is None
        remaining = self._ask.seconds if self._deadline is None else max(self._deadline - now, 0)
        return Question(
            body=self._agent,
            number=self._number,
            text=self._ask.text,
            choices=self._ask.choices,
            open=is_open,
            remaining=remaining if is_open else 0,
            voters=self._votes.keys(),
            votes=self._votes.values(),
            result=self._result,
        )

    def _all_have_answered(self) -> bool:
        return len(self._votes) == len(self._visitors) > 0

    def _leaders(self) -> list[str]:
        counts = Counter(self._votes.values())
        return [choice for choice in self._ask.choices if counts[choice] == max(counts.values(), default=1)]

    def _choice_in(self, message: Answer | Utterance | HeadGesture) -> str:
        if isinstance(message, Answer):
            return message.choice if message.question == self._number else ""
        if isinstance(message, Utterance):
            return _choice_said(message, self._ask.choices)
        # People nod as they listen, and again once they have answered.
        is_meant = self._deadline is not None and message.body not in self._votes
        return _BY_HEAD.get(message.kind, "") if is_meant else ""


def _choice_said(utterance: Utterance, choices: Sequence[str]) -> str:
    said, keyword = words_of(utterance.text[:_LONGEST_ANSWER]), words_of(utterance.keyword)
    forms = {words_of(choice): choice for choice in choices}
    if not any(word.isdecimal() for form in forms for word in form):
        forms |= {(str(number),): choice for number, choice in enumerate(choices, 1)}
    if whole := forms.get(said) or forms.get(keyword):
        return whole
    if _DENIALS.intersection(said):
        return ""
    # A word that only one choice has is enough.
    named = [
        choice
        for choice in choices
        if set(said)
        .intersection(words_of(choice))
        .difference(_SMALL_WORDS, *(words_of(other) for other in choices if other != choice))
    ]
    return named[0] if len(named) == 1 else ""

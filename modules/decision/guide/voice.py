"""An agent's lines, as far as its voice reports on them."""

from kinesync import Module
from kinesync.messages import Clause, Say, Turn

from .company import Member
from .steps import Steps, until, wait

_LETTERS = 15.0
"""A second, in usual speech."""
_ANSWER = 1.0
"""Seconds within which a living voice takes up a line."""
_SLOWEST, _GRACE = 4.0, 10.0
"""A line is cut short after so many times its usual length, and so many seconds more."""


class Voice:
    def __init__(self, me: Member, module: Module) -> None:
        self._me, self._module = me, module
        self._is_taken_up = False
        self._clauses: list[Clause] = []
        self._unheard = 0.0
        """Seconds of the present line that have passed with no voice."""
        self.line = ""
        """The one that is being said."""

    def hear_turn(self, turn: Turn) -> None:
        self._me.turn = turn
        self._is_taken_up |= turn.phase != Turn.PHASE_UNSPECIFIED

    def hear_clause(self, clause: Clause) -> None:
        if self.line:
            self._clauses.append(clause)

    @property
    def letters_said(self) -> float:
        """Of the present line."""
        now = self._module.now
        return _LETTERS * self._unheard + sum(
            (len(each.text) + 1) * min((now - each.envelope.time) / sum(each.durations), 1.0)
            for each in self._clauses
            if now > each.envelope.time and sum(each.durations) > 0
        )

    def say(self, text: str) -> Steps:
        """With no voice, the line takes its usual time, so that the rest keeps its pace."""
        usual = len(text) / _LETTERS
        self.line, self._clauses, self._is_taken_up, self._unheard = text, [], False, 0.0
        self._module.publish(Say(body=self._me.body, text=text))
        yield from until(lambda: self._is_taken_up, _ANSWER)
        while not self._is_taken_up and self._unheard < usual - _ANSWER:
            self._unheard += yield
        yield from until(lambda: not self._me.turn.phase, _SLOWEST * usual + _GRACE)
        if self._me.turn.phase:
            yield from self.fall_silent()
        self.line = ""

    def fall_silent(self) -> Steps:
        self._module.publish(Say(body=self._me.body, interrupt=True))
        yield from wait(_ANSWER / 2)

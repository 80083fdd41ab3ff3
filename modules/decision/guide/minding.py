"""What the guide does for its visitors between lines: it gives them the floor, and calls those who drift."""

from collections.abc import Callable

from kinesync import Module
from kinesync.messages import Reminder

from .agent import Agent
from .attention import Attention
from .company import Company, Member
from .steps import Steps, together, until, wait

_NOTICING = 0.6
"""Seconds for which it looks at a visitor before it speaks."""
_STARING = 1.0
"""Seconds for which it goes on looking after a firm call."""
_SILENCE, _SPEECH = 6.0, 20.0
"""Seconds that a visitor who has the floor has to begin, and to finish."""
_BETWEEN_REQUESTS = 20.0
"""Seconds before a visitor who has had the floor gets it again, so that nobody can stop the show."""


class Minding:
    """`line` gives the words for a kind of occasion and a visitor's name."""

    def __init__(self, guide: Agent, company: Company, attention: Attention, module: Module) -> None:
        self._guide, self._company, self._attention, self._module = guide, company, attention, module
        self.is_on_duty = True
        """False while the group is left to itself, and nobody owes the guide attention."""

    def watch(self, dt: float) -> None:
        watched = self._company.present if self.is_on_duty else []
        self._attention.manner = self._guide.bearing.manner
        self._attention.watch({each.body: each.engagement.level for each in watched if each.engagement}, dt)

    def give_the_floor(self, line: Callable[[str, str], str]) -> Steps:
        """To whoever has waited longest, if anybody does."""
        rested = (
            each for each in self._company.present if self._module.now - each.had_floor > _BETWEEN_REQUESTS
        )
        if not (waiting := [each for each in rested if each.hand_raised is not None]):
            return
        visitor = min(waiting, key=lambda each: each.hand_raised or 0.0)
        guide, before = self._guide, visitor.utterances

        def has_spoken() -> bool:
            return visitor.utterances > before or self._has_left(visitor)

        visitor.hand_raised = None
        yield from self._face(visitor)
        yield from guide.voice.say(line("raised_hand", visitor.name))
        yield from until(lambda: visitor.turn.phase or has_spoken(), _SILENCE)
        was_heard = visitor.turn.phase or visitor.utterances > before
        yield from until(lambda: not visitor.turn.phase or self._has_left(visitor), _SPEECH)
        if was_heard:
            yield from guide.gesture("nod")
        guide.let_go()
        visitor.had_floor = self._module.now

    def call_a_drifter(self, line: Callable[[str, str], str]) -> Steps:
        """If one is due."""
        if not (due := self._attention.due()):
            return
        body, kind = due
        visitor, at = self._company.visitors[body], self._guide.me.whereabouts
        if kind == Reminder.KIND_FIRM and (at is None or at.HasField("seat")):
            kind = Reminder.KIND_MILD
        self._module.publish(Reminder(body=self._guide.body, visitor=body, kind=kind))
        if kind == Reminder.KIND_MILD:
            yield from self._wave_to(visitor, line("mild", visitor.name))
        elif kind == Reminder.KIND_FIRM:
            yield from self._walk_up_to(visitor, line("firm", visitor.name))
        if not self._has_left(visitor):
            self._attention.dealt_with(body, kind)

    def _wave_to(self, visitor: Member, text: str) -> Steps:
        yield from self._face(visitor)
        yield from together(self._guide.gesture("wave"), self._guide.voice.say(text))
        self._guide.let_go()

    def _walk_up_to(self, visitor: Member, text: str) -> Steps:
        guide = self._guide
        yield from guide.walk_up_to(visitor.body)
        if not self._has_left(visitor):
            yield from guide.voice.say(text)
            yield from wait(_STARING)
        yield from guide.walk_back()

    def _face(self, visitor: Member) -> Steps:
        yield from self._guide.look(visitor.body)
        yield from wait(_NOTICING)

    def _has_left(self, visitor: Member) -> bool:
        return visitor.body not in self._company.visitors

"""What an agent shows of itself whatever it is doing: its gaze, its face and its speech beats."""

from collections.abc import Container, Iterator, Mapping

from numpy.random import Generator

from kinesync.animation.spatial import Vector
from kinesync.messages import Clause, Message, Turn

from ..attitude import Manner
from ..body_language.conduct import Conduct
from ..floor import Role
from ..gaze import Eyeline, Gazer, Look
from ..gaze.conversing import Conversing
from ..gaze.expression import Expression
from .company import Company
from .group_gaze import GroupGaze

_LISTENING, _SPEAKING = 0.85, 0.8
"""The shares of the time that it looks at somebody, at a neutral manner."""
_AHEAD, _DOWNWARD = 4.0, -0.1
"""Where it looks while walking, in metres and radians."""


class Bearing:
    def __init__(self, body: str, company: Company, sights: Mapping[str, Vector], rng: Generator) -> None:
        self._me, self._company, self._sights = company.agents[body], company, sights
        self._gazer, self._conversing, self._group = Gazer(body, rng), Conversing(rng), GroupGaze(rng)
        self._conversing.contact.listening, self._conversing.contact.speaking = _LISTENING, _SPEAKING
        self._expression, self._conduct = Expression(body), Conduct(body, rng, shifts=False)
        self._sits_out = False

    @property
    def manner(self) -> Manner:
        return self._gazer.manner

    @manner.setter
    def manner(self, manner: Manner) -> None:
        self._gazer.manner = self._conversing.contact.manner = self._conduct.manner = manner

    def speak(self, clause: Clause, now: float) -> None:
        self._conduct.speak(clause, now)

    def locate(self, name: str) -> Vector | None:
        """Somebody's eyes, or something of the scene."""
        member = self._company.get(name)
        return member.eyes if member else self._sights.get(name)

    def step(
        self, now: float, dt: float, *, focus: str, ignored: Container[str], has_free_hands: bool
    ) -> Iterator[Message]:
        """`focus` is what it must look at, if anything."""
        if not (own := self._me.skeleton and Eyeline.of(self._me.skeleton)):
            return
        role = self._role()
        yield self._gazer.step(own, self._look(own, role, focus, ignored, dt), dt)
        yield self._gazer.gaze(own)
        yield self._expression.face(self.manner, self._gazer.eyes_open, dt)
        layers = self._conduct.step(now, role)
        # Hands that come free do not jump into a run of beats that began without them.
        is_beating = not all(each.additive for each in layers)
        self._sits_out = is_beating and (self._sits_out or not has_free_hands)
        yield from (each for each in layers if each.additive or not self._sits_out)

    def _role(self) -> Role:
        if self._me.turn.phase == Turn.PHASE_SPEAKING:
            return Role.SPEAKING
        return Role.LISTENING if self._company.speaker else Role.WAITING

    def _look(self, own: Eyeline, role: Role, focus: str, ignored: Container[str], dt: float) -> Look:
        if point := self.locate(focus):
            return Look(point, focus, is_face=self._company.get(focus) is not None)
        if self._me.is_walking:
            return Look(own.point(0.0, _DOWNWARD, _AHEAD))
        speaker = self._company.speaker
        if role == Role.LISTENING and speaker and (eyes := speaker.eyes):
            return self._conversing.look(own, (speaker.body, eyes), role, dt)
        group = {each.body: eyes for each in self._company.present if (eyes := each.eyes)}
        chosen = self._group.step(own, group, ignored, dt)
        return self._conversing.look(own, (chosen, group[chosen]) if chosen else None, role, dt)

"""The messages for a room full of listeners, spread over the steps."""

from collections.abc import Callable, Iterator

from numpy.random import Generator

from kinesync.messages import Decision, Face, Listener, Skeleton, Targets

from ..gaze import Eyeline
from .audience import Audience
from .sitter import Sitter
from .talk import Talk

_BEAT = 0.151
"""Most seconds between the targets for a head at rest. They lapse after 0.25."""


class Stalls:
    """Each listener is tended on a beat of its own. In between, only a head that moves or a blink is sent."""

    def __init__(
        self, audience: Audience, skeleton: Callable[[str], Skeleton | None], rng: Generator
    ) -> None:
        self._audience, self._skeleton = audience, skeleton
        self._sitters = {body: Sitter(attention, rng) for body, attention in audience.listeners.items()}
        self._behaviours: dict[str, Decision] = {}
        """Those that wait for a step to themselves."""
        self._steps = 0

    def step(self, now: float, dt: float, talk: Talk) -> Iterator[Targets | Decision | Face | Listener]:
        audience, settings = self._audience, self._audience.settings
        self._steps += 1
        steps_a_beat = int(_BEAT * settings.rate)
        for index, (body, sitter) in enumerate(self._sitters.items()):
            is_on_beat = (self._steps + index) % steps_a_beat == 0
            attention = sitter.attention
            look = audience.markers.look(attention.focus, attention.part.seat, now - attention.since)
            is_wanted = is_on_beat or (settings.gaze and sitter.is_moving(look, now))
            if is_wanted and (skeleton := self._skeleton(body)) and (own := Eyeline.of(skeleton)):
                audience.eyes[index] = own.origin
                if settings.gaze:
                    yield sitter.targets(own, look, now, dt)
            if is_on_beat and settings.animation and (behaviour := sitter.behave(now, steps_a_beat * dt)):
                self._behaviours[body] = behaviour
            if (settings.gaze or settings.animation) and (
                face := sitter.face(now, dt, is_on_beat=is_on_beat)
            ):
                yield face
            if sitter.has_news(now, repeats=talk.is_running):
                yield sitter.report(talk.tallies[body], now)
        if self._behaviours:
            yield self._behaviours.pop(next(iter(self._behaviours)))

    def rest(self, now: float) -> list[Decision]:
        self._behaviours.clear()
        return [sitter.rest(now) for sitter in self._sitters.values()]

    def reports(self, now: float, talk: Talk) -> list[Listener]:
        return [sitter.report(talk.tallies[body], now) for body, sitter in self._sitters.items()]

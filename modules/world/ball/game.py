"""The ball among the players: who holds it, and whose hand plays it next."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kinesync.body.joints import Array
from kinesync.messages import Match, Position, Stroke, Touch
from kinesync.world.court import serving_spot
from kinesync.world.flight import RADIUS, REACH, TOP_SPEED, Flight

from . import contact
from .assist import assisted, lob
from .contact import Meeting
from .hall import Hall
from .hands import Figure, Hand
from .referee import TOUCHES, Referee

_ONE_CONTACT = 0.4
"""Seconds within which a person's hands do not play the ball again."""
_SWING = 1.5
"""Metres a second, at which a free hand serves."""
_PASSED_ON_AFTER = 1.5
"""Seconds for which tracked hands keep a ball that is not theirs to serve."""
_PUT_AFTER = 1.5
"""Seconds from a point until the server has the ball, without a handover."""
_CHEST, _FOREHEAD = 1.2, 1.6


class Play(NamedTuple):
    body: str
    kind: Stroke.Kind
    met: Meeting
    stroke: Stroke | None = None
    """None for what a tracked hand does by itself."""


class Game:
    def __init__(self, hall: Hall, referee: Referee, assist: float, handover: bool) -> None:
        x, z = serving_spot(hall.court, referee.lineup.serving)
        self.ball = Flight(hall.inside(np.array([x - 0.6, RADIUS, z])), np.zeros(3))
        self.holder = ""
        self.figures: dict[str, Figure] = {}
        self.referee = referee
        self._hall, self._assist, self._handover = hall, assist, handover
        self._now = 0.0
        self._strokes: dict[str, Stroke] = {}
        self._holding_side = 0
        self._toucher, self._touched_at = "", -math.inf
        self._pressed = False

    def intend(self, stroke: Stroke) -> None:
        self._strokes.pop(stroke.body, None)
        if stroke.kind and stroke.body in self.figures:
            self._strokes[stroke.body] = stroke

    def press(self, body: str) -> None:
        """`ball.play`, which lets go of a ball in a tracked hand."""
        self._pressed |= body == self.holder

    def call_roll(self) -> None:
        lineup = self.referee.lineup
        if not self.referee.in_rally:
            lineup.revise([body for body, figure in self.figures.items() if figure.person])
            self.referee.call_roll(not self.missing())

    def missing(self) -> list[str]:
        lineup = self.referee.lineup
        return [body for half in lineup.agents for body in lineup.players(half) if body not in self.figures]

    def step(self, now: float, seconds: float) -> Touch | None:
        self._now = now
        if self.referee.watch(now, self.holder) and self.holder != self.referee.lineup.server:
            self.holder = ""
        if not self._handover:
            self._put_in_servers_hands()
        if self.holder:
            self._carry(seconds)
            seconds = 0.0
        plays = [*self._intended(seconds), *self._by_hand(seconds)]
        self._pressed, touch = False, None
        if plays:
            play = min(plays, key=lambda each: each.met[:2])
            self._fly(play.met.after)
            touch, seconds = self._make(play), seconds - play.met.after
        self._fly(seconds)
        return touch

    def _fly(self, seconds: float) -> None:
        if not self.holder:
            self.ball, events = self._hall.advance(self.ball, seconds)
            for event in events:
                self.referee.see(event)

    def _palm(self, body: str) -> Array | None:
        figure = self.figures.get(body)
        hands = {hand.side: hand for hand in figure.hands(self._now)} if figure else {}
        hand = hands.pop(self._holding_side, None)
        if not figure or not hand:
            return None
        other = None if figure.is_tracked(self._now) else hands.get(1 - hand.side)
        return self._hall.inside(contact.palm(hand, other, figure.facing))

    def _carry(self, seconds: float) -> None:
        if (palm := self._palm(self.holder)) is None:
            self.holder = ""
        else:
            self.ball = contact.carried(self.ball, palm, seconds)

    def _put_in_servers_hands(self) -> None:
        referee, server = self.referee, self.referee.lineup.server
        if referee.phase == Match.PHASE_HANDOVER and self._now - referee.since >= _PUT_AFTER:
            self._holding_side = 0
            if (palm := self._palm(server)) is not None:
                self.ball, self.holder = Flight(palm, np.zeros(3)), server
                self._toucher, self._touched_at = server, self._now

    def _allows(self, kind: Stroke.Kind, body: str) -> bool:
        return self.referee.allows(kind, body, self.figures[body], self.holder, self.ball.at[2])

    def _intended(self, seconds: float) -> Iterator[Play]:
        for body, stroke in list(self._strokes.items()):
            age = self._now - stroke.envelope.time
            if age > stroke.latest or body not in self.figures:
                del self._strokes[body]
            elif age >= stroke.earliest and self._allows(stroke.kind, body):
                met = contact.meeting(self.ball, self.figures[body].hands(self._now), seconds)
                can_wait = met and 0 < seconds <= min(met.after, (stroke.latest - age) / 2)
                if met and not (can_wait and contact.comes_closer(self.ball, met)):
                    yield Play(body, stroke.kind, met, stroke)

    def _by_hand(self, seconds: float) -> Iterator[Play]:
        for body, figure in self.figures.items():
            busy = body == self._toucher and self._now - self._touched_at < _ONE_CONTACT
            if figure.is_tracked(self._now) and (not busy or (self._pressed and body == self.holder)):
                hands = figure.hands(self._now)
                play = self._let_go(hands) if body == self.holder else self._meet(body, hands, seconds)
                if play and self._allows(play.kind, body):
                    yield play

    def _meet(self, body: str, hands: list[Hand], seconds: float) -> Play | None:
        met = contact.meeting(self.ball, hands, 0.0) or contact.meeting(self.ball, hands, seconds)
        if met and not self.referee.in_rally:
            return Play(body, Stroke.KIND_TAKE, met)
        if not met or contact.closing_speed(self.ball, met.hand) <= 0:
            return None
        if met.hand.at[1] < _FOREHEAD:
            return Play(body, Stroke.KIND_BUMP, met)
        hard = math.hypot(*met.hand.velocity[::2]) > 2 * _SWING
        return Play(body, Stroke.KIND_ATTACK if hard else Stroke.KIND_SET, met)

    def _let_go(self, hands: list[Hand]) -> Play | None:
        serves = self.holder == self.referee.lineup.server
        if not self._pressed and serves:
            free = (hand for hand in hands if hand.side != self._holding_side and hand.speed > _SWING)
            hands = [hand for hand in free if contact.closing_speed(self.ball, hand) > _SWING]
        elif not self._pressed and self._now - self._touched_at < _PASSED_ON_AFTER:
            return None
        met = contact.meeting(self.ball, hands, 0.0)
        return met and Play(self.holder, Stroke.KIND_SERVE if serves else Stroke.KIND_THROW, met)

    def _make(self, play: Play) -> Touch | None:
        """Unless the ball has bounced or landed on its way to the hand."""
        body, kind, referee, at = play.body, play.kind, self.referee, self.ball.at
        reach = math.dist(at, play.met.hand.at)
        if reach > REACH or not self._allows(kind, body):
            return None
        self._strokes.pop(body, None)
        self._toucher, self._touched_at = body, self._now
        touch = Touch(body=body, kind=kind, at=Position(x=at[0], y=at[1], z=at[2]), reach=reach)
        if kind == Stroke.KIND_TAKE:
            self.holder, self._holding_side = body, play.met.hand.side
            return touch
        self.ball, self.holder = Flight(at, contact.limited(self._velocity(play), TOP_SPEED)), ""
        if kind == Stroke.KIND_THROW:
            return touch
        if kind == Stroke.KIND_SERVE:
            referee.serve()
        elif half := referee.lineup.half_of(body):
            referee.touch(body, half)
        touch.rally, touch.number = referee.rally, referee.number
        return touch

    def _velocity(self, play: Play) -> Array:
        at, court, lineup = self.ball.at, self._hall.court, self.referee.lineup
        if stroke := play.stroke:
            aim = np.array([stroke.aim.x, stroke.aim.y, stroke.aim.z])
            return Flight.between(at, aim, stroke.flight).velocity
        half = lineup.half_of(play.body)
        if play.kind == Stroke.KIND_THROW or half is None:
            x, z = self.figures.get(lineup.server, self.figures[play.body]).at
            return lob(at, np.array([x, _CHEST, z]), court).velocity
        if play.kind == Stroke.KIND_SERVE and not contact.closing_speed(self.ball, play.met.hand) > _SWING:
            return lob(at, np.array([0, RADIUS, -half * court.length / 3]), court).velocity
        must_cross = play.kind == Stroke.KIND_SERVE or self.referee.touches_of(half) >= TOUCHES - 1
        natural = Flight(at, contact.struck(self.ball, play.met.hand))
        return assisted(natural, court, half, must_cross, self._assist)

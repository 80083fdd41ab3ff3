"""What one listener's body is told, and what is told of it, as seldom as will do."""

import math

from numpy.random import Generator

from kinesync.animation.spatial import ORIGIN
from kinesync.messages import Decision, Face, Listener, Targets
from kinesync.personality import TRAITS

from ..gaze import Eyeline, Gazer, Look
from ..gaze.blinks import Blinks
from .attention import Attention
from .demeanour import Demeanour
from .talk import Tally

_TURNING = 0.7
"""Seconds that a turn takes to settle, at the usual speed."""
_STILL = math.radians(0.7)
"""The head's goal may move by this much unanswered."""
_FACE_REPEAT, _REPORT_REPEAT = 0.4, 1.7
"""Seconds. A page lets a face lapse after 0.7."""
_UNSEEN_CHANGE = 0.03


class Sitter:
    def __init__(self, attention: Attention, rng: Generator) -> None:
        self.attention = attention
        body, _, trait, _ = attention.part
        self._demeanour = Demeanour(body, trait, rng)
        self._gazer = Gazer(body, rng, head_speed=TRAITS[trait].head_speed)
        self._blinks = Blinks(rng, TRAITS[trait].blink_rate)
        self._goal, self._tolerance = ORIGIN, 0.0
        self._steered = self._face_sent = self._reported = -math.inf
        self._face, self._eyes_open = Face(), 1.0
        self._report: tuple[object, ...] = ()

    def behave(self, now: float, dt: float) -> Decision | None:
        attention, temper = self.attention, self.attention.temper
        decision = self._demeanour.step(
            dt, mood=temper.mood, interest=temper.interest, is_looked_at=attention.is_looked_at
        )
        attention.hold_phone(self._demeanour.is_on_phone, now)
        return decision

    def rest(self, now: float) -> Decision:
        self.attention.hold_phone(False, now)
        return self._demeanour.rest()

    def is_moving(self, look: Look, now: float) -> bool:
        """Whether its head is on the way, and so needs targets at every step."""
        is_turning = now - self.attention.since < _TURNING / self._gazer.head_speed
        return is_turning or math.dist(look.head or look.point, self._goal) > self._tolerance

    def targets(self, own: Eyeline, look: Look, now: float, dt: float) -> Targets:
        # The pause before a turn must not count as time on the way.
        elapsed = min(now - self._steered, now - self.attention.since + dt)
        self._goal, self._steered = look.head or look.point, now
        self._tolerance = _STILL * math.dist(own.origin, self._goal)
        return self._gazer.step(own, look, elapsed)

    def face(self, now: float, dt: float, *, is_on_beat: bool) -> Face | None:
        """Nothing, unless it has changed or is about to lapse. Off the beat, only a blink counts."""
        last, before = self._face, self._eyes_open
        self._eyes_open = self._blinks.step(dt)
        is_blinking = self._eyes_open != before
        if not (is_blinking or is_on_beat):
            return None
        face = self._demeanour.face(self._eyes_open)
        change = abs(face.smile - last.smile) + abs(face.left_brow - last.left_brow)
        if is_blinking or change > _UNSEEN_CHANGE or now - self._face_sent > _FACE_REPEAT:
            self._face, self._face_sent = face, now
            return face
        return None

    def has_news(self, now: float, *, repeats: bool) -> bool:
        """Whether its report has changed or, if it `repeats`, is due again."""
        is_due = repeats and now - self._reported > _REPORT_REPEAT
        return is_due or (self.attention.zone, self.attention.focus) != self._report

    def report(self, tally: Tally, now: float) -> Listener:
        attention = self.attention
        self._report, self._reported = (attention.zone, attention.focus), now
        body, seat, trait, leader = attention.part
        return Listener(
            body=body,
            seat=seat.name,
            trait=f"TRAIT_{trait.upper()}",
            zone=attention.zone,
            marker=attention.focus.marker,
            target=attention.focus.target,
            leader=leader,
            interest=attention.temper.interest,
            eye_contact_seconds=tally.eye_contact_seconds,
            general_view_seconds=tally.general_view_seconds,
            looks=tally.looks,
        )

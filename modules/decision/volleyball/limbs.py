"""Turns what a player wants, tick after tick, into as few messages as will do."""

import math
from collections.abc import Callable
from typing import NamedTuple

from kinesync.animation.spatial import Vector, about_y, seen_from
from kinesync.messages import Errand, Layer, Message, Position, Spot, Stroke, Targets, Whereabouts
from kinesync.world.geometry import Point, turn_between

from .forms import Form

Send = Callable[[Message], None]

_SAME_SPOT, _SAME_FACING = 0.06, 12.0
_INSISTING = 1.0
"""Seconds after which an order that has come to nothing is given again."""
_LAG = 0.08
"""Seconds by which a body follows its targets."""
_EARLY, _LATE = 0.045, 0.3
"""Seconds round the expected meeting in which the ball may be played."""
_COMMITTED = 0.12
"""Seconds before the meeting, from when a swing goes on whatever happens."""


class Legs:
    def __init__(self, body: str, send: Send) -> None:
        self._body, self._send = body, send
        self._errand = Errand()
        self._ordered = -math.inf

    def run(self, where: Whereabouts, spot: Point, facing: float, speed: float, now: float) -> None:
        last = self._errand
        is_same = (
            last.kind == Errand.KIND_DASH
            and math.dist(spot, (last.spot.x, last.spot.z)) < _SAME_SPOT
            and abs(turn_between(last.facing, facing)) < _SAME_FACING
        )
        is_astray = now - self._ordered > _INSISTING and math.dist(spot, (where.x, where.z)) > 0.3
        if not is_same or (is_astray and where.progress != Whereabouts.PROGRESS_UNDER_WAY):
            goal = Spot(x=spot[0], z=spot[1])
            self._order(Errand(kind=Errand.KIND_DASH, spot=goal, facing=facing, speed=speed), now)

    def sit(self, where: Whereabouts, near: Point, now: float) -> None:
        is_busy = where.HasField("seat") or where.progress == Whereabouts.PROGRESS_UNDER_WAY
        if self._errand.kind != Errand.KIND_SIT or (not is_busy and now - self._ordered > _INSISTING):
            self._order(Errand(kind=Errand.KIND_SIT, spot=Spot(x=near[0], z=near[1]), speed=2.0), now)

    def _order(self, errand: Errand, now: float) -> None:
        errand.body = self._body
        self._errand, self._ordered = errand, now
        self._send(errand)


class Swing(NamedTuple):
    form: Form
    ball: Vector | None
    """Where the hands meet it, in the world. None for one that they hold."""
    time: float
    aim: Vector = (0.0, 0.0, 0.0)
    flight: float = 0.0
    plays: bool = True
    """Otherwise the hands only go through the motions."""


class Arms:
    def __init__(self, body: str, send: Send) -> None:
        self.swing: Swing | None = None
        self._body, self._send = body, send
        self._offset: Vector = (0.0, 0.0, 0.0)
        self._announced: Swing | None = None

    def is_following_through(self, now: float) -> bool:
        swing = self.swing
        return swing is not None and -_COMMITTED < now - swing.time < swing.form.keys[-1].time

    def move(self, wanted: Swing | None, where: Whereabouts, now: float) -> None:
        if wanted and wanted.time - now < -wanted.form.keys[0].time:
            self.swing = wanted
            self._offset = _as_seen(wanted.ball, where, now) if wanted.ball else wanted.form.ball
            self._announce(wanted if wanted.plays else None, now)
        elif self.swing and not self.is_following_through(now):
            self.swing = None
            self._announce(None, now)
            self._send(Targets(body=self._body, layer=Layer.LAYER_IK, additive=True))
        if swing := self.swing:
            self._send(swing.form.targets(self._body, now + _LAG - swing.time, self._offset))

    def _announce(self, swing: Swing | None, now: float) -> None:
        last = self._announced
        if swing is None:
            if last and now < last.time + _LATE:
                self._send(Stroke(body=self._body))
        elif last and _is_alike(swing, last):
            return
        else:
            (x, y, z), wait = swing.aim, swing.time - now
            stroke = Stroke(body=self._body, kind=swing.form.kind, aim=Position(x=x, y=y, z=z))
            stroke.flight, stroke.earliest, stroke.latest = swing.flight, max(wait - _EARLY, 0), wait + _LATE
            self._send(stroke)
        self._announced = swing


def _is_alike(one: Swing, other: Swing) -> bool:
    return (
        one.form is other.form
        and abs(one.time - other.time) < 0.015
        and abs(one.flight - other.flight) < 0.01
        and math.dist(one.aim, other.aim) < 0.1
    )


def _as_seen(point: Vector, where: Whereabouts, now: float) -> Vector:
    """From where the body will be by the time that it has obeyed."""
    soon = min(now - where.envelope.time, 0.1) + _LAG
    origin = where.x + where.velocity_x * soon, 0.0, where.z + where.velocity_z * soon
    return seen_from(origin, about_y(math.radians(where.facing)), point)

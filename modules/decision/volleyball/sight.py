"""What one player knows of the ball and of the others, which is what it has seen."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kinesync.animation.spatial import Vector
from kinesync.messages import Ball, Whereabouts
from kinesync.world.flight import GRAVITY, RADIUS, Flight
from kinesync.world.geometry import Point, facing_towards

_FIELD = math.cos(math.radians(75))
"""From the line of sight to the edge of the view."""
_SHARPENING = 0.25
"""Seconds of watching in which the error falls to a third."""
_SWERVE = 0.7
"""Metres a second by which a ball must change its velocity to be judged afresh."""
_LONGEST_GUESS = 2.5
_GLANCING = 0.3
"""Seconds between noting where the others are."""
_MOST_KEPT = 60
HEAD_HEIGHT = 1.6


class Hall:
    """How things really are. Only a `Sight` looks in here."""

    def __init__(self) -> None:
        self.bodies: dict[str, Whereabouts] = {}
        self.balls: deque[Ball] = deque(maxlen=_MOST_KEPT)

    def ball_at(self, time: float) -> Ball | None:
        return next((ball for ball in reversed(self.balls) if ball.envelope.time <= time), None)


class View(NamedTuple):
    origin: Vector
    direction: Vector
    """A unit vector."""

    def covers(self, x: float, y: float, z: float) -> bool:
        (ox, oy, oz), (dx, dy, dz) = self
        x, y, z = x - ox, y - oy, z - oz
        return x * dx + y * dy + z * dz >= _FIELD * math.hypot(x, y, z)


class Sighting(NamedTuple):
    """The ball, as a player made it out."""

    time: float
    position: Vector
    velocity: Vector
    holder: str

    def at(self, time: float) -> Vector:
        """Where it should be by then. The guess knows of no bounce."""
        (x, y, z), (vx, vy, vz) = self.position, self.velocity
        seconds = 0.0 if self.holder else min(time - self.time, _LONGEST_GUESS)
        return x + vx * seconds, max(y + (vy - GRAVITY * seconds / 2) * seconds, RADIUS), z + vz * seconds

    def falls_to(self, height: float) -> float | None:
        """When it comes down through a height, if it does."""
        seconds = Flight(np.array(self.position), np.array(self.velocity)).falls_to(height)
        return None if self.holder or seconds is None else self.time + seconds

    @property
    def coming_from(self) -> float:
        """The way to face to see it come."""
        return facing_towards((self.velocity[0], self.velocity[2]), (0, 0))


class Sight:
    def __init__(self, body: str, hall: Hall, rng: Generator, *, reaction: float, error: float) -> None:
        """It sees the ball `reaction` seconds late, and at first misjudges it by `error` metres a second."""
        self.ball: Sighting | None = None
        self.others: dict[str, Point] = {}
        """Where it last saw each."""
        self.in_view: list[str] = []
        self._body, self._hall, self._rng = body, hall, rng
        self._reaction, self._error = reaction, error
        self._last = Ball()
        self._misjudgement = 0j
        self._next_glance = -math.inf

    def unseen_for(self, now: float) -> float:
        """Seconds since the ball was in view."""
        return now - self._reaction - self.ball.time if self.ball else math.inf

    def look(self, view: View | None, now: float) -> None:
        """With no view, it sees all round."""
        ball = self._hall.ball_at(now - self._reaction)
        if ball and (view is None or view.covers(ball.x, ball.y, ball.z)):
            self._watch(ball)
        if now >= self._next_glance:
            self._next_glance = now + _GLANCING
            self._glance(view)

    def _watch(self, ball: Ball) -> None:
        last, self._last = self._last, ball
        vx, vy, vz = ball.velocity_x, ball.velocity_y, ball.velocity_z
        if max(math.hypot(vx - last.velocity_x, vz - last.velocity_z), vy - last.velocity_y) > _SWERVE:
            self._misjudgement = complex(*self._rng.normal(0, self._error, 2))
        else:
            watched = min(ball.envelope.time - last.envelope.time, _SHARPENING / 2)
            self._misjudgement *= math.exp(-max(watched, 0.0) / _SHARPENING)
        velocity = vx + self._misjudgement.real, vy, vz + self._misjudgement.imag
        self.ball = Sighting(ball.envelope.time, (ball.x, ball.y, ball.z), velocity, ball.body)

    def _glance(self, view: View | None) -> None:
        bodies = self._hall.bodies
        seen = {
            body: (where.x, where.z)
            for body, where in bodies.items()
            if body != self._body and (view is None or view.covers(where.x, HEAD_HEIGHT, where.z))
        }
        self.in_view = list(seen)
        # Whoever is not where they were seen last has gone somewhere else.
        self.others = seen | {
            body: at
            for body, at in self.others.items()
            if body in bodies and body not in seen and view and not view.covers(at[0], HEAD_HEIGHT, at[1])
        }

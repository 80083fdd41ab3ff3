"""What a free ball runs into: the floor, the net, the walls and the ceiling."""

import math
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kinesync import KinesyncError
from kinesync.animation.easing import clamp
from kinesync.body.joints import Array
from kinesync.messages import Scene
from kinesync.world.flight import GRAVITY, RADIUS, Flight
from kinesync.world.geometry import NET_OVERHANG, point, solids

_NET_DEPTH = 1.0
_RUN_UP = 1.2
"""Metres behind each end line that a server needs."""
_HEADROOM = 2.0
"""Walls that end fewer metres above the net carry no ceiling."""
_GRAIN = 0.01
"""The furthest, in metres, that the ball goes into anything before it is turned back."""
_ROLLING_FRICTION = 2.5
"""Metres a second squared."""
_LAST_BOUNCE = 0.6
"""Metres a second. A ball that would rise more slowly rolls."""
_UP = np.array([0.0, 1.0, 0.0])


class Surface(NamedTuple):
    bounce: float
    friction: float

    def rebound(self, velocity: Array, normal: Array) -> Array:
        impact = -float(velocity @ normal)
        along = velocity + impact * normal
        sliding = math.hypot(*along)
        kept = max(0.0, 1 - self.friction * (1 + self.bounce) * impact / sliding) if sliding else 0.0
        return kept * along + self.bounce * impact * normal


_FLOOR, _WALL, _NET = Surface(0.5, 0.15), Surface(0.35, 0.15), Surface(0.1, 0.3)


class Met(Enum):
    FLOOR = auto()
    WALL = auto()
    """Or the ceiling."""
    NET = auto()
    OTHER_HALF = auto()


class Event(NamedTuple):
    met: Met
    at: Array


class Hall:
    """The ball keeps to a box that has nothing in it but the net, so it always ends where one can walk."""

    def __init__(self, scene: Scene) -> None:
        self.court = scene.court
        (left, back), (right, front) = _free_floor(scene)
        tallest = max((wall.height for wall in scene.walls), default=0.0)
        ceiling = tallest if tallest >= self.court.net_height + _HEADROOM else math.inf
        self._low = np.array([left, 0.0, back]) + RADIUS
        self._high = np.array([right, ceiling, front]) - RADIUS
        self._walls = [(axis, 1.0, float(self._low[axis])) for axis in (0, 2)]
        self._walls += [(axis, -1.0, float(self._high[axis])) for axis in (0, 1, 2)]
        """Each one's axis, the way that it faces, and how far the ball's middle can go."""

    def inside(self, at: Array) -> Array:
        """The nearest point where the ball can be."""
        return at.clip(self._low, self._high)

    def advance(self, ball: Flight, seconds: float) -> tuple[Flight, list[Event]]:
        """No stride is longer than the room around the ball, so it skips nothing at any speed."""
        events: list[Event] = []
        while seconds > 0 and not lies_still(ball):
            fastest = math.hypot(*ball.velocity.tolist()) + GRAVITY * seconds
            room = self._room(ball.at.tolist())
            stride = min(seconds, max(room, _GRAIN) / fastest)
            before = ball
            if _rolls(ball):
                ball = _rolled(ball, stride)
            elif (landing := ball.falls_to() or 0.0) <= stride:
                ball, stride = _landed(ball.after(landing)), landing
                events.append(Event(Met.FLOOR, ball.at))
            else:
                ball = ball.after(stride)
            if (before.at[2] < 0) != (ball.at[2] < 0):
                events.append(Event(Met.OTHER_HALF, ball.at))
            if room <= fastest * stride:
                ball = self._turned_back(ball, events)
            seconds -= stride
        return ball, events

    def _room(self, at: list[float]) -> float:
        to_walls = min(facing * (at[axis] - limit) for axis, facing, limit in self._walls)
        return min(to_walls, math.hypot(*self._from_net(at)) - RADIUS)

    def _from_net(self, at: list[float]) -> tuple[float, float, float]:
        x, y, z = at
        post, tape = self.court.width / 2 + NET_OVERHANG, self.court.net_height
        return x - clamp(x, -post, post), y - clamp(y, tape - _NET_DEPTH, tape), z

    def _turned_back(self, ball: Flight, events: list[Event]) -> Flight:
        at, velocity = ball
        for axis, facing, limit in self._walls:
            if facing * (at[axis] - limit) <= 0 and facing * velocity[axis] < 0:
                velocity = _WALL.rebound(velocity, facing * np.eye(3)[axis])
                events.append(Event(Met.WALL, at))
        away = np.array(self._from_net(at.tolist()))
        if (distance := math.hypot(*away)) <= RADIUS and velocity @ away < 0:
            velocity = _NET.rebound(velocity, away / distance)
            events.append(Event(Met.NET, at))
        return Flight(at, velocity)


def lies_still(ball: Flight) -> bool:
    return _rolls(ball) and not ball.velocity.any()


def _rolls(ball: Flight) -> bool:
    return bool(ball.at[1] <= RADIUS and ball.velocity[1] == 0)


def _rolled(ball: Flight, seconds: float) -> Flight:
    speed = math.hypot(*ball.velocity)
    velocity = ball.velocity * max(0.0, 1 - _ROLLING_FRICTION * seconds / speed)
    return Flight(ball.at + (ball.velocity + velocity) * (seconds / 2), velocity)


def _landed(ball: Flight) -> Flight:
    velocity = _FLOOR.rebound(ball.velocity, _UP)
    if velocity[1] < _LAST_BOUNCE:
        velocity[1] = 0.0
    return Flight(np.array([ball.at[0], RADIUS, ball.at[2]]), velocity)


def _free_floor(scene: Scene) -> Array:
    """The corners of a rectangle about the court. Each thing cuts it on the side where it is furthest out."""
    floor = [*map(point, scene.floor)]
    bare = Scene(walls=scene.walls, obstacles=scene.obstacles, seats=scene.seats)
    needed = np.array([scene.court.width / 2, scene.court.length / 2 + _RUN_UP])
    extent = np.array([-np.min(floor, axis=0), np.max(floor, axis=0)])
    for outline in [*solids(bare), *pairwise([*floor, floor[0]])]:
        begins = np.array([-np.max(outline, axis=0), np.min(outline, axis=0)])
        side = np.unravel_index(np.argmax(begins - needed), begins.shape)
        if (begins - needed)[side] < 0:
            x, z = np.mean(outline, axis=0)
            raise KinesyncError(
                f"something about [{x:.1f}, {z:.1f}] is in the way of the game. "
                f"Keep the court clear, and {_RUN_UP} m of floor behind each end line."
            )
        if (begins < extent).all():
            extent[side] = begins[side]
    return np.array([-extent[0], extent[1]])

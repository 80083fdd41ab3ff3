"""Help for people's hands, which feel no ball and are tracked late."""

import math

import numpy as np

from kinesync.animation.easing import clamp
from kinesync.body.joints import Array
from kinesync.messages import Scene
from kinesync.world.court import Half
from kinesync.world.flight import RADIUS, Flight

from .contact import limited

_BEND = 4.0
"""Metres a second by which an `assist` of one half may change a velocity."""
_MEANT_TO_CROSS = 3.5
"""Metres a second towards the net."""
_OVER_THE_TAPE = 0.3
_FLIGHTS = [tenths / 10 for tenths in range(8, 21)]
_PASS_TAKES, _PASS_HEIGHT = 1.5, 2.0
_WIDTH, _SHORT, _DEEP = 0.75, 0.3, 0.8
"""Shares of a half, within which a ball is playable."""


def assisted(ball: Flight, court: Scene.Court, half: Half, must_cross: bool, assist: float) -> Array:
    """The velocity, bent towards the playable one that is most like it."""
    x, _, z = ball.after(ball.falls_to() or 0.0).at
    wide, long = court.width / 2, court.length / 2
    x = clamp(x, -_WIDTH * wide, _WIDTH * wide)
    if must_cross or -half * ball.velocity[2] > _MEANT_TO_CROSS:
        depth = clamp(-half * z, _SHORT * long, _DEEP * long)
        playable = lob(ball.at, np.array([x, RADIUS, -half * depth]), court)
    else:
        depth = clamp(half * z, _SHORT * long / 2, long / 2)
        playable = Flight.between(ball.at, np.array([x, _PASS_HEIGHT, half * depth]), _PASS_TAKES)
    most = _BEND * assist / (1 - assist) if assist < 1 else math.inf
    return ball.velocity + limited(playable.velocity - ball.velocity, most)


def lob(start: Array, goal: Array, court: Scene.Court) -> Flight:
    """The lowest easy flight that the net does not stop."""
    flights = [Flight.between(start, goal, seconds) for seconds in _FLIGHTS]
    if start[2] * goal[2] > 0:
        return flights[len(flights) // 4]
    return next((each for each in flights if each.clears(court, _OVER_THE_TAPE)), flights[-1])

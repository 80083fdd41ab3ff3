"""A ball in free flight, without drag or spin. Points and velocities are arrays of x, y and z."""

import math
from typing import NamedTuple, Self

import numpy as np

from ..body.joints import Array
from ..messages import Ball, Scene

RADIUS = 0.105
GRAVITY = 9.81
REACH = 0.3
"""Metres from a wrist to the ball's middle, within which it can be played."""
TOP_SPEED = 22.0
"""Metres a second, at which the ball can leave a hand."""
_FALL = np.array([0.0, -GRAVITY, 0.0])


class Flight(NamedTuple):
    at: Array
    velocity: Array

    @classmethod
    def of(cls, ball: Ball) -> Self:
        velocity = ball.velocity_x, ball.velocity_y, ball.velocity_z
        return cls(np.array([ball.x, ball.y, ball.z]), np.array(velocity))

    @classmethod
    def between(cls, start: Array, goal: Array, seconds: float) -> Self:
        """The flight that takes so long to get there."""
        return cls(start, (goal - start) / seconds - _FALL * (seconds / 2))

    def after(self, seconds: float) -> "Flight":
        gained = _FALL * seconds
        return Flight(self.at + (self.velocity + gained / 2) * seconds, self.velocity + gained)

    def falls_to(self, height: float = RADIUS) -> float | None:
        """Seconds until its middle comes down through a height, by default to land. None if it will not."""
        rising = float(self.velocity[1])
        squared = rising**2 + 2 * GRAVITY * (float(self.at[1]) - height)
        if squared < 0:
            return None
        seconds = (rising + math.sqrt(squared)) / GRAVITY
        return seconds if seconds >= 0 else None

    def crosses(self) -> float | None:
        """Seconds until its middle is in the plane of the net. None if it is not heading there."""
        z, speed = float(self.at[2]), float(self.velocity[2])
        return -z / speed if z * speed < 0 else None

    def clears(self, court: Scene.Court, margin: float = 0.0) -> bool:
        """Whether it passes over the net and between the antennae, with so many metres to spare."""
        seconds = self.crosses()
        if seconds is None:
            return False
        (x, y, _), (_, rising, onward) = self.after(seconds)
        over_the_tape = (y - court.net_height) * abs(onward) / math.hypot(rising, onward)
        return bool(min(over_the_tape, court.width / 2 - abs(x)) > RADIUS + margin)

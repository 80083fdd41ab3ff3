"""A smooth path through reports of where a body is.

A point or a velocity on the floor is the complex number z + ix. So 1 is ahead, 1j is to the left, and
multiplying by `rect(1, angle)` turns to the left.
"""

from math import expm1, remainder, tau

from .easing import Spring, capped, clamp

_TELEPORT = 0.8
"""Metres between a report and where the body was expected."""
_LONGEST_GUESS = 0.15
"""Seconds that the body goes on without a report."""
_MENDING, _SMOOTHING = 0.07, 0.05
"""Time constants, in seconds: for making up a wrong guess, and for the velocity."""
_FASTEST_MENDING, _FASTEST = 1.5, 10.0
"""Metres a second."""
_FASTEST_SPIN = 6.0
"""Radians a second."""


class Course:
    def __init__(self, spot: complex, heading: float) -> None:
        self.spot = spot
        self.heading = heading
        """Radians to the left of +Z. It does not wrap round."""
        self.velocity = 0j
        self.spin = 0.0
        self._reported, self._reported_velocity, self._age = spot, 0j, 0.0
        self._error, self._braking = 0j, 0.0
        self._reported_heading = heading
        self._turning = Spring(heading, stiffness=24)

    def report(self, spot: complex, heading: float, velocity: complex, age: float) -> bool:
        """The body was there `age` seconds ago. False if that is too far to walk to."""
        self._reported, self._reported_velocity, self._age = spot, capped(velocity, _FASTEST), age
        self._reported_heading = self.heading + remainder(heading - self.heading, tau)
        self._error = self.spot - self._guess()
        return abs(self._error) < _TELEPORT

    def advance(self, dt: float) -> None:
        self._age += dt
        self._error += capped(self._error * expm1(-dt / _MENDING), _FASTEST_MENDING * dt)
        if abs(self._error) < 1e-5:
            self._error = 0j
        spot = self._guess() + self._error
        share, speed = -expm1(-dt / _SMOOTHING), abs(self.velocity)
        self.velocity += share * ((spot - self.spot) / dt - self.velocity)
        self._braking += share * ((speed - abs(self.velocity)) / dt - self._braking)
        self.spot = spot

        turn = self._turning.pull(self._reported_heading, dt) - self.heading
        self.spin = clamp(turn / dt, -_FASTEST_SPIN, _FASTEST_SPIN)
        self.heading += self.spin * dt

    def spot_after(self, seconds: float) -> complex:
        """If it is slowing down, it is taken to go on doing so until it stands."""
        if self._braking <= 0 or not (speed := abs(self.velocity)):
            return self.spot + self.velocity * seconds
        seconds = min(seconds, speed / self._braking)
        return self.spot + self.velocity * seconds * (1 - self._braking * seconds / speed / 2)

    def _guess(self) -> complex:
        return self._reported + self._reported_velocity * min(self._age, _LONGEST_GUESS)

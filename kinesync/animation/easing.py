"""Limits and changes that have no corner, so that velocity stays continuous."""

import math
from dataclasses import dataclass


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def capped(vector: complex, length: float) -> complex:
    return vector * length / abs(vector) if abs(vector) > length else vector


def mix(start: float, end: float, share: float) -> float:
    return start + share * (end - start)


def ramp(value: float, start: float, end: float) -> float:
    """0 up to `start`, 1 from `end`, and an S between."""
    if value <= start:
        return 0.0
    if value >= end:
        return 1.0
    part = (value - start) / (end - start)
    return part * part * (3 - 2 * part)


def at_most(value: float, limit: float, softness: float) -> float:
    """The lesser of the two, with the corner rounded within `softness` of it."""
    if value <= limit - softness:
        return value
    if value >= limit + softness:
        return limit
    return value - (value - limit + softness) ** 2 / (4 * softness)


def at_least(value: float, limit: float, softness: float) -> float:
    return -at_most(-value, -limit, softness)


def within(value: float, limit: float, softness: float) -> float:
    """Between `-limit` and `limit`."""
    return math.copysign(at_most(abs(value), limit, softness), value)


@dataclass(slots=True)
class Spring:
    """A critically damped number, which covers 90 % of a change in 4 / `stiffness` seconds."""

    value: float
    stiffness: float
    velocity: float = 0.0

    def pull(self, goal: float, dt: float) -> float:
        """Exact for any `dt`."""
        gap = self.value - goal
        if abs(gap) + abs(self.velocity) < 1e-6:
            self.value, self.velocity = goal, 0.0
            return goal
        decay = math.exp(-self.stiffness * dt)
        drift = (self.velocity + self.stiffness * gap) * dt
        self.value = goal + (gap + drift) * decay
        self.velocity = (self.velocity - self.stiffness * drift) * decay
        return self.value

"""The way from whatever the body was doing into a new movement."""

import math

import numpy as np

from ..body.joints import Array
from .easing import ramp
from .posture import per_channel

# A jump cannot wait, and the feet should know where to go before the weight arrives.
_SECONDS = per_channel({"foot": 0.5, "hips.jump": 0.25}, default=0.7)
_LONGEST = float(_SECONDS.max())
_BRAKING = 16.0
"""Per second: how fast the old motion dies away."""


class Transition:
    """Starts from a posture and its velocity, not from a movement, so it may interrupt another transition."""

    def __init__(self, posture: Array, velocity: Array) -> None:
        self._posture = posture
        self._velocity = velocity
        self._elapsed = 0.0

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return ramp(self._elapsed, 0.0, _LONGEST)

    def blend(self, goal: Array, dt: float) -> Array:
        self._elapsed = elapsed = self._elapsed + dt
        if elapsed >= _LONGEST:
            return goal
        coasting = self._posture + self._velocity * (elapsed * math.exp(-_BRAKING * elapsed))
        part = np.minimum(elapsed / _SECONDS, 1)
        blended: Array = coasting + (goal - coasting) * (part * part * (3 - 2 * part))
        return blended

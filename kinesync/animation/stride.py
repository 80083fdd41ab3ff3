"""How people step at a given velocity."""

from math import hypot, sqrt
from typing import NamedTuple

from .easing import mix, ramp
from .measures import STANCE

_WALK_RATIO = 0.345
"""A walker's step length over their cadence, in metre seconds, which hardly changes with speed."""
_SHUFFLING, _STROLLING = 2.0, 1.4
"""Steps a second: on the spot, and the fewest."""
_BREAKS_INTO_A_RUN = 1.8, 2.4
"""Metres a second."""
_TRACK = 0.075
"""Metres from the midline to an ankle, at a good walk."""


class Stride(NamedTuple):
    cadence: float
    """Steps a second."""
    swing: float
    """How many steps' time a foot is in the air. Above 1, both are for a while."""
    lead: float
    """Seconds from a foot's landing until the hips pass over it."""
    width: float
    """Metres from the midline to a foot's track."""
    length: float
    """Metres a step."""
    running: float
    """From 0 to 1."""

    @classmethod
    def at(cls, velocity: complex, spin: float, briskness: float) -> "Stride":
        """The velocity is as the legs see it. Steps back, aside and round are shorter and quicker."""
        speed, aside, back = abs(velocity), abs(velocity.imag), ramp(-velocity.real, 0.0, 1.0)
        running = ramp(speed * (1 + 0.2 * back) + 0.5 * aside, *_BREAKS_INTO_A_RUN)
        walking = max(sqrt(speed / _WALK_RATIO), mix(_SHUFFLING, _STROLLING, ramp(speed, 0.0, 0.4)))
        cadence = briskness * mix(walking, 2.35 + 0.2 * speed, running) * (1 + 0.15 * back)
        cadence = min(hypot(cadence, 2.6 * aside, 0.75 * spin), 4.2)
        swing = mix(0.76 + 0.08 * ramp(speed, 0.3, 1.5), 1.1 + 0.085 * min(speed, 5.0), running)
        contact = (2 - swing) / cadence
        lead = contact * mix(mix(0.39, 0.33, running), 0.5, max(back, aside / (speed + 0.01)))
        width = mix(STANCE, _TRACK, ramp(abs(velocity.real), 0.1, 0.9)) + 0.4 * aside * contact
        return cls(cadence, swing, lead, width, speed / cadence, running)

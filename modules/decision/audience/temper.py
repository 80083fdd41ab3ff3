"""One listener's interest and mood."""

from numpy.random import Generator

from kinesync.animation.easing import clamp, ramp
from kinesync.messages import Listener

_INTEREST = {
    Listener.ZONE_EYE_CONTACT: (1.0, 0.5),
    Listener.ZONE_GENERAL_VIEW: (0.8, 20.0),
    Listener.ZONE_PERIPHERY: (0.2, 60.0),
    Listener.ZONE_OUT_OF_VIEW: (0.0, 40.0),
}
"""In each zone, what interest tends to, and the time constant in seconds."""
_PATIENCE = (0.7, 1.4)
_PACE = (0.08, 0.3)
"""How much of the scale of moods it covers in a second."""
_THRESHOLD, _SOFTNESS = (0.25, 0.75), 0.15
"""How far from 0 the room's mood must be for it to be friendly or critical rather than bored."""
_BORED = 0.7
"""The drift that boredom brings."""


class Temper:
    def __init__(self, room_mood: float, rng: Generator) -> None:
        self.interest = 1.0
        self._felt = room_mood
        self._patience, self._pace, self._threshold = (
            rng.uniform(*span) for span in (_PATIENCE, _PACE, _THRESHOLD)
        )

    @property
    def mood(self) -> float:
        """Its own, from 1 (friendly) through 0 (bored) to -1 (critical)."""
        strength = ramp(abs(self._felt), self._threshold - _SOFTNESS, self._threshold + _SOFTNESS)
        return strength if self._felt > 0 else -strength

    @property
    def drift(self) -> float:
        """From 0 to 1: how much it would rather look elsewhere, from neglect or boredom."""
        return 1 - self.interest * (1 - _BORED * (1 - abs(self.mood)))

    def step(self, dt: float, room_mood: float, zone: Listener.Zone, *, minds_neglect: bool) -> None:
        if self._felt != room_mood:
            self._felt = clamp(room_mood, self._felt - self._pace * dt, self._felt + self._pace * dt)
        if not minds_neglect:
            self.interest = 1.0
        elif zone:
            goal, seconds = _INTEREST[zone]
            self.interest += (goal - self.interest) * min(dt / (seconds * self._patience), 1.0)

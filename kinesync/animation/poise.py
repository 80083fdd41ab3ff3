"""Movements that are made for a seat, and how one takes over from plain sitting."""

from ..body.joints import Array
from .easing import mix
from .movement import Movement

_PACE = 0.55
"""A sitter changes posture more slowly than an exerciser does."""


class SittingBehaviour(Movement):
    """Unlike any other movement, it keeps its hips and feet on a seat, and rests its own hands."""

    def __init__(
        self, name: str, duration: float, postures: Array, *, shoulder_lift: float, briskness: float
    ) -> None:
        super().__init__(name, "idle", duration, postures)
        self.shoulder_lift = shoulder_lift
        """Radians. A posture has no channel for it."""
        self.briskness = briskness
        """A multiple of the usual pace at which it is taken up."""


class Poise:
    def __init__(self) -> None:
        self.share = 0.0
        """How much of the posture is a sitting behaviour's."""
        self.shoulder_lift = 0.0
        self.pace = 1.0
        """Of the transition."""
        self._start = self._goal = (0.0, 0.0)

    def begin(self, movement: Movement) -> None:
        self._start = self.share, self.shoulder_lift
        if isinstance(movement, SittingBehaviour):
            self._goal, self.pace = (1.0, movement.shoulder_lift), _PACE * movement.briskness
        else:
            self._goal, self.pace = (0.0, 0.0), 1.0

    def follow(self, progress: float) -> None:
        """Keep up with the transition, and end exactly on the goal."""
        self.share = mix(self._goal[0], self._start[0], 1 - progress)
        self.shoulder_lift = mix(self._goal[1], self._start[1], 1 - progress)

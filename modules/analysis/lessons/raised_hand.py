"""A choice between two things, made from across the room."""

from typing import Literal, TypeAlias

from kinesync.body import Joint
from kinesync.body.joints import Array

Hand: TypeAlias = Literal["left", "right"]

_DWELL = 2.0
"""Seconds. Longer than a hand stays up in the course of most exercises."""


class RaisedHand:
    """One hand held above the head, alone. A hand that was up from the start must come down first."""

    def __init__(self) -> None:
        self.hand: Hand | None = None
        self._since = 0.0
        self._were_down = False

    def see(self, time: float, pose: Array) -> Hand | None:
        """The hand, once it has been held for long enough."""
        left, right = pose[[Joint.LEFT_HAND, Joint.RIGHT_HAND], 1] > pose[Joint.HEAD, 1]
        self._were_down |= not (left or right)
        hand: Hand | None = None
        if self._were_down and left != right:
            hand = "left" if left else "right"
        if hand != self.hand:
            self.hand, self._since = hand, time
        return hand if time - self._since >= _DWELL else None

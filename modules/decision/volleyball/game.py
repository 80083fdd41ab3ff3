"""What everybody in the hall can hear: the referee, the sound of a touch, and each other's calls."""

import math
from typing import NamedTuple

from kinesync.messages import Match, Scene, Touch
from kinesync.world.court import Half
from kinesync.world.geometry import Point

_CALL_LASTS = 0.25
_CONFERRING = 0.06
"""Seconds from the first call until the choice, so that the others have had their turn."""
_FIRST_COME = 0.2
"""Seconds by which another must be quicker to take over."""


class Call(NamedTuple):
    needs: float
    """Seconds for the caller to get to the ball."""
    spot: Point
    time: float
    leaves: bool = False
    """The caller finds that the ball is going out, or is a person's."""


class Calls:
    """Chooses who goes for the ball. Whoever is best placed has the say, even if that is to leave it."""

    def __init__(self) -> None:
        self.chosen = ""
        self.meant_for = ""
        """Whom the last pass was for."""
        self._calls: dict[str, Call] = {}
        self._opened = math.inf

    @property
    def call(self) -> Call | None:
        """The chosen one's."""
        return self._calls.get(self.chosen)

    @property
    def taker(self) -> str:
        return self.chosen if self.call and not self.call.leaves else ""

    def make(self, body: str, call: Call) -> None:
        self._calls[body] = call
        self._opened = min(self._opened, call.time)

    def settle(self, now: float) -> None:
        calls = self._calls = {
            body: call for body, call in self._calls.items() if now - call.time < _CALL_LASTS
        }
        if not calls:
            self.forget()
        elif now - self._opened >= _CONFERRING:
            self.chosen = min(calls, key=lambda body: calls[body].needs - _FIRST_COME * (body == self.chosen))

    def forget(self) -> None:
        self.chosen, self._calls, self._opened = "", {}, math.inf


class Game:
    def __init__(self, scene: Scene, *, handover: bool) -> None:
        self._handover = handover
        self.court, self.seats = scene.court, scene.seats
        self.match = Match()
        self.since = -math.inf
        """When the phase began."""
        self.touch = Touch()
        self.touch.envelope.time = -math.inf
        self.people: set[str] = set()
        """Those who are at their controls."""
        self.calls = {half: Calls() for half in Half}
        self.fetching = Calls()
        """Both teams have a say in who fetches the ball."""

    @property
    def needs_fetching(self) -> bool:
        """The ball has yet to get to the server, and it is up to the players."""
        return self._handover and self.match.phase == Match.PHASE_HANDOVER

    def hear_referee(self, match: Match, now: float) -> None:
        if (match.phase, match.rally) != (self.match.phase, self.match.rally):
            self.since = now
        self.match = match

    def hear_touch(self, touch: Touch) -> None:
        self.touch = touch
        for calls in self.calls.values():
            calls.forget()

    def settle(self, now: float) -> None:
        for calls in (*self.calls.values(), self.fetching):
            calls.settle(now)

    def touch_due(self, half: Half) -> int:
        """Which of its three touches a team would make next. It is 4 once it has none left."""
        return self.match.touches + 1 if self.match.toucher in half.team(self.match).players else 1

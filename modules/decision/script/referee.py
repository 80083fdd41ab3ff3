"""Scores the players of a calling game by what the recogniser sees them do."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from kinesync.messages import GestureRecognition, Repetition, Score

from .actions import Call

_IDLE, _UNKNOWN = "idle", "unknown"
_REACTION = 0.4
"""Seconds. A gesture that is recognised sooner than this after the call was begun before it."""
_LONGEST_LOOK = 0.25
"""Seconds that one recognition vouches for."""
_LEAST_SECONDS = 0.3
_CLEAR_SHARE = 0.8
"""Of all the time in gestures, for one of them to be what a player did."""
_STILL_SHARE = 0.7
"""Of the call's time, seen at rest."""


@dataclass
class _Watch:
    """One player during one call."""

    opened: float
    last_look: float
    tail: str = ""
    """The gesture that was under way at the call, for as long as it lasts."""
    seconds: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def look(self, gesture: str, now: float) -> None:
        if now < self.opened + _REACTION:
            self.tail = gesture
        if gesture != self.tail or gesture == _IDLE:
            self.tail = ""
            self.seconds[gesture] += min(now - self.last_look, _LONGEST_LOOK)
        self.last_look = now

    def count(self, repetition: Repetition) -> None:
        if repetition.envelope.time - repetition.duration >= self.opened:
            self.seconds[repetition.gesture] += repetition.duration

    def verdict(self, now: float) -> str:
        gestures = {name: seconds for name, seconds in self.seconds.items() if name not in (_IDLE, _UNKNOWN)}
        moving = sum(gestures.values())
        if moving >= _LEAST_SECONDS:
            most = max(gestures, key=gestures.__getitem__)
            return most if gestures[most] >= _CLEAR_SHARE * moving else _UNKNOWN
        return _IDLE if self.seconds[_IDLE] > _STILL_SHARE * (now - self.opened) else _UNKNOWN


class Referee:
    """A genuine call is worth a point. So is stillness on a trick, to whoever did the last genuine call."""

    def __init__(self) -> None:
        self._points: dict[str, int] = {}
        self._playing: set[str] = set()
        self._asked = Score()
        self._watches: dict[str, _Watch] = {}

    def new_game(self, players: Collection[str]) -> list[Score]:
        self._points, self._playing, self._watches = dict.fromkeys(players, 0), set(), {}
        return [Score(body=body) for body in players]

    def open(self, call: Call, players: Collection[str], now: float) -> None:
        self._asked = Score(gesture=call.gesture, genuine=call.genuine)
        self._watches = {body: _Watch(now, now) for body in players}

    def see(self, message: GestureRecognition | Repetition, now: float) -> None:
        if (watch := self._watches.get(message.body)) is None:
            return
        if isinstance(message, Repetition):
            watch.count(message)
        else:
            watch.look(message.gesture, now)

    def close(self, now: float) -> list[Score]:
        watches, self._watches = self._watches, {}
        scores = [self._score(body, watch.verdict(now)) for body, watch in watches.items()]
        if self._asked.genuine:
            self._playing = {score.body for score in scores if score.earned}
        return scores

    def standings(self, names: Mapping[str, str]) -> list[tuple[str, int]]:
        """The best first. `names` is by body, and those whom it lacks are left out."""
        present = [(names[body], points) for body, points in self._points.items() if body in names]
        return sorted(present, key=lambda standing: -standing[1])

    def forget(self, body: str) -> None:
        self._points.pop(body, None)
        self._watches.pop(body, None)
        self._playing.discard(body)

    def _score(self, body: str, seen: str) -> Score:
        gesture, genuine = self._asked.gesture, self._asked.genuine
        earned = int(seen == gesture if genuine else seen == _IDLE and body in self._playing)
        points = self._points[body] = self._points.get(body, 0) + earned
        return Score(body=body, points=points, gesture=gesture, genuine=genuine, seen=seen, earned=earned)

"""Scores the players of a calling game by what the recogniser sees them do."""

from collections import Counter
from collections.abc import Collection, Mapping

from kinesync.messages import GestureRecognition, Repetition, Score

from .actions import Call


class Referee:
    def __init__(self) -> None:
        self._points: dict[str, int] = {}
        self._call: Call | None = None
        self._looks: dict[str, Counter[str]] = {}

    def new_game(self, players: Collection[str]) -> list[Score]:
        self._points = dict.fromkeys(players, 0)
        return [Score(body=body) for body in players]

    def open(self, call: Call, players: Collection[str], now: float) -> None:
        self._call, self._looks = call, {body: Counter() for body in players}

    def see(self, message: GestureRecognition | Repetition, now: float) -> None:
        """Takes every message, also between calls."""
        if message.body in self._looks and message.gesture not in ("idle", "unknown"):
            self._looks[message.body][message.gesture] += 1

    def close(self, now: float) -> list[Score]:
        assert self._call
        scores = []
        for body, looks in self._looks.items():
            seen = max(looks, key=looks.__getitem__, default="idle")
            earned = int(self._call.genuine and seen == self._call.gesture)
            points = self._points[body] = self._points.get(body, 0) + earned
            called = {"gesture": self._call.gesture, "genuine": self._call.genuine}
            scores.append(Score(body=body, points=points, seen=seen, earned=earned, **called))
        self._looks = {}
        return scores

    def standings(self, names: Mapping[str, str]) -> list[tuple[str, int]]:
        present = [(names[body], points) for body, points in self._points.items() if body in names]
        return sorted(present, key=lambda standing: -standing[1])

    def forget(self, body: str) -> None:
        self._points.pop(body, None)
        self._looks.pop(body, None)

"""One simulated visitor: what their page, camera and microphone would send."""

import math
from collections.abc import Iterator

from numpy.random import Generator

from kinesync.messages import Answer, Face, HeadGesture, HeadPose, Input, Message, Question, Utterance

from .attention import Attention, Habit

_THINKING = (1.0, 3.5)
"""Seconds, after the question has been heard."""
_AGREES = 0.85
_TURNED_AWAY = 40.0
"""Degrees."""
_BETWEEN_REMARKS = 900.0
"""Seconds, on average."""
_REMARKS = ("I am enjoying this.", "Could we stay here a little longer?", "I only wanted to say thank you.")
_HEAD = {"yes": HeadGesture.KIND_NOD, "no": HeadGesture.KIND_SHAKE}


class Visitor:
    def __init__(self, body: str, name: str, habit: Habit, rng: Generator) -> None:
        self.body, self.name, self._rng = body, name, rng
        self.attention = Attention(habit, rng)
        self._side = rng.choice((-1, 1))
        self._question: Question | None = None
        self._thinking = 0.0
        self._has_remark = self._has_floor = False

    def hear(self, question: Question) -> None:
        if not question.open or self.body in question.voters:
            self._question = None
        elif self._question is None or self._question.number != question.number:
            self._question, self._thinking = question, self._rng.uniform(*_THINKING)

    def hear_line(self, text: str) -> None:
        if self._has_remark and self.name in text:
            self._has_remark, self._has_floor = False, True

    def step(self, dt: float, *, is_spoken_to: bool) -> Iterator[Message]:
        self.attention.step(dt)
        yield self._face()
        if self.attention.is_drifting:
            return
        if not self._has_remark and self._rng.random() < -math.expm1(-dt / _BETWEEN_REMARKS):
            self._has_remark = True
            yield Input(body=self.body, control="hand.raise")
        if is_spoken_to:
            return
        if self._has_floor:
            self._has_floor = False
            yield Utterance(body=self.body, text=str(self._rng.choice(_REMARKS)))
        self._thinking -= dt
        if self._question and self._question.choices and self._thinking <= 0:
            yield self._answer(self._question)
            self._question = None

    def _face(self) -> Face:
        level = self.attention.level
        head = HeadPose(yaw=self._side * _TURNED_AWAY * max(1 - 2 * level, 0))
        smile = 0.5 * max(2 * level - 1, 0)
        return Face(
            body=self.body, head=head, engagement=level, smile=smile, left_eye_open=1, right_eye_open=1
        )

    def _answer(self, question: Question) -> Message:
        agrees = "yes" in question.choices and self._rng.random() < _AGREES
        choice = "yes" if agrees else str(self._rng.choice(question.choices[:]))
        ways: list[Message] = [
            Answer(body=self.body, question=question.number, choice=choice),
            Utterance(body=self.body, text=choice, keyword=choice),
        ]
        if choice in _HEAD:
            ways.append(HeadGesture(body=self.body, kind=_HEAD[choice]))
        return ways[self._rng.integers(len(ways))]

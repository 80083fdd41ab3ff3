"""Who has drifted for too long, and what the guide does about it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from numpy.random import Generator

from kinesync.messages import Reminder

from ..attitude import Manner

_DRIFTING = 0.4
_RECOVERY = 2.0
"""Seconds of attention that end a spell of drifting."""
_FORGIVENESS = 45.0
"""Seconds of unbroken attention that strike one call off a visitor's record."""
_PEACE = 20.0
"""Seconds from the end of one call to the next, whoever is meant, at a neutral manner."""
_DELAYS = (0.6, 1.4)
_LENIENT = 1.3
"""From this forbearance on, the second call is mild too."""


@dataclass
class _Record:
    delay: float
    """The multiple of its patience that the guide has for this spell."""
    drifted: float = 0.0
    attended: float = 0.0


class Attention:
    def __init__(self, rng: Generator, *, patience: float, most_calls: int) -> None:
        self.patience, self.most_calls = patience, most_calls
        self.manner = Manner()
        self.calls: dict[str, int] = {}
        """Those that stand against each visitor."""
        self.ignored: set[str] = set()
        self._rng = rng
        self._records: dict[str, _Record] = {}
        self._peace = math.inf

    def watch(self, levels: Mapping[str, float], dt: float) -> None:
        """`levels` has the engagement of those who are here and can be judged."""
        self._peace += dt
        self._records = {body: self._records.get(body) or self._new_record() for body in levels}
        for body, record in self._records.items():
            if levels[body] < _DRIFTING:
                record.drifted, record.attended = record.drifted + dt, 0.0
                continue
            record.attended += dt
            if record.attended > _RECOVERY:
                record.drifted = 0.0
            if record.attended > _FORGIVENESS and self.calls.get(body):
                record.attended = 0.0
                self.calls[body] -= 1
                self.ignored.discard(body)

    def due(self) -> tuple[str, Reminder.Kind] | None:
        """Whom to deal with now, and how. Follow it with `dealt_with`."""
        if not self.most_calls or self._peace < _PEACE * self._forbearance:
            return None
        overdue = {
            body: record.drifted - self.patience * self._forbearance * record.delay
            for body, record in self._records.items()
            if not record.attended and body not in self.ignored
        }
        body = max(overdue, key=overdue.__getitem__, default=None)
        if body is None or overdue[body] < 0:
            return None
        calls = self.calls.get(body, 0)
        if calls >= self.most_calls:
            return body, Reminder.KIND_IGNORED
        mild_calls = 2 if self._forbearance >= _LENIENT else 1
        return body, Reminder.KIND_MILD if calls < mild_calls else Reminder.KIND_FIRM

    def dealt_with(self, body: str, kind: Reminder.Kind) -> None:
        if kind == Reminder.KIND_IGNORED:
            self.ignored.add(body)
        else:
            self.calls[body] = self.calls.get(body, 0) + 1
            self._records[body] = self._new_record()
            self.keep_the_peace()

    def keep_the_peace(self) -> None:
        """Nobody is due for a while."""
        self._peace = 0.0

    def forget(self, body: str) -> None:
        self.calls.pop(body, None)
        self.ignored.discard(body)

    @property
    def _forbearance(self) -> float:
        """From a half, for a dominant and hostile guide, to 2."""
        return math.sqrt(2 ** (self.manner.friendliness - self.manner.dominance))

    def _new_record(self) -> _Record:
        return _Record(self._rng.uniform(*_DELAYS))

"""Which of the people that a tracker sees is followed."""

import math
from collections.abc import Callable, Sequence

from kinesync.schema import fold

from .frames import Person

_LOOK_ROUND = 0.1
"""Seconds to wait before choosing, as some devices send each person in a frame of their own."""
_MOST_KNOWN = 64


class Chooser:
    """Takes the nearest, or the one who is named, and stays with them whoever else comes."""

    def __init__(self, subject: str | None, hold: float, distance: Callable[[Person], float]) -> None:
        self.chosen: Person | None = None
        self._subject, self._hold, self._distance = subject, hold, distance
        self._chosen_seen = -math.inf
        self._looking_since: float | None = None
        self._present: dict[str, tuple[float, Person]] = {}

    def choose(self, people: Sequence[Person], now: float) -> Person | None:
        """The one to follow, if they are among these."""
        self._present = {key: seen for key, seen in self._present.items() if now - seen[0] < 5 * _LOOK_ROUND}
        if len(self._present) < _MOST_KNOWN:
            self._present |= {person.id: (now, person) for person in people[:_MOST_KNOWN]}
        if self._subject is not None:
            return next(filter(self.is_subject, people), None)
        is_among = self.chosen and any(person.id == self.chosen.id for person in people)
        if not is_among and now - self._chosen_seen > self._hold:
            self._choose_anew(now)
        person = next((each for each in people if self.chosen and each.id == self.chosen.id), None)
        if person:
            self._chosen_seen, self._looking_since = now, None
        return person

    def is_subject(self, person: Person) -> bool:
        return fold(self._subject) in (fold(person.id), fold(person.name))

    def complaint(self) -> str:
        """If there are people, but none by the name that was asked for."""
        people = [person for _, person in self._present.values()]
        if self._subject is None or not people or any(map(self.is_subject, people)):
            return ""
        names = sorted(f"'{each.name[:40]}' ({each.id})" if each.name else each.id for each in people)
        return f"The tracker sees {', '.join(names[:8])}, but no '{self._subject}'. Mend 'subject'."

    def _choose_anew(self, now: float) -> None:
        if not self._present:
            self._looking_since = None
        elif self._looking_since is None:
            self._looking_since = now
        elif now - self._looking_since >= _LOOK_ROUND:
            self.chosen = min((person for _, person in self._present.values()), key=self._distance)

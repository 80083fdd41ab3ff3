"""Whether there is a place for those who stand in for a person."""

from kinesync.messages import Presence

_RETURN = 5.0
"""Seconds after the last person has gone."""


class Vacancy:
    def __init__(self) -> None:
        self.people: set[str] = set()
        self.opens_at = 0.0
        """No stand-in arrives before then."""

    def notice(self, presence: Presence, now: float) -> None:
        if presence.kind == Presence.KIND_PERSON and presence.status != Presence.STATUS_GONE:
            self.people.add(presence.body)
        elif presence.body in self.people:
            self.people.remove(presence.body)
            self.opens_at = now + _RETURN

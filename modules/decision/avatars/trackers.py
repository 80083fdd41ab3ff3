"""The bodies that trackers see: which of them become visitors, and who has control."""

from dataclasses import dataclass

_CLAIM_WAIT = 0.5
"""Seconds that a body is seen before it is let in. Its source's own `Presence` may be on its way."""
_SILENCE = 1.0
_MOST = 256


@dataclass
class _Sighting:
    source: str
    first: float
    last: float
    is_lost: bool = False
    is_in: bool = False


class Trackers:
    def __init__(self, linger: float) -> None:
        self._linger = linger
        self._bodies: dict[str, _Sighting] = {}
        self._claimed: dict[str, None] = {}

    def claim(self, body: str) -> None:
        """Its own source speaks for it."""
        self._bodies.pop(body, None)
        self._claimed[body] = None
        if len(self._claimed) > _MOST:
            del self._claimed[next(iter(self._claimed))]

    def adopt(self, body: str, now: float) -> None:
        """It was let in before this module started, and has to be seen out too."""
        if body not in self._claimed:
            self._bodies.setdefault(body, _Sighting("", now, now, is_lost=True)).is_in = True

    def see(self, body: str, source: str, now: float) -> None:
        if sighting := self._bodies.get(body):
            if not _is_tracked(sighting, now):
                sighting.first = now
            sighting.source, sighting.last, sighting.is_lost = source, now, False
        elif body and body not in self._claimed and len(self._bodies) < _MOST:
            self._bodies[body] = _Sighting(source, now, now)

    def lose(self, body: str) -> None:
        if sighting := self._bodies.get(body):
            sighting.is_lost = True

    def has_control(self, body: str, now: float) -> bool:
        """Of one tracker's bodies, only the one that it has had the longest."""
        if (own := self._bodies.get(body)) is None:
            return True
        rivals = (each for each in self._bodies.values() if each.source == own.source)
        tracked = (each for each in rivals if _is_tracked(each, now))
        return min(tracked, key=lambda each: each.first, default=own) is own

    def arrivals(self) -> list[str]:
        arrived = []
        for body, sighting in self._bodies.items():
            if not sighting.is_in and sighting.last - sighting.first >= _CLAIM_WAIT:
                sighting.is_in = True
                arrived.append(body)
        return arrived

    def departures(self, now: float) -> list[str]:
        unseen = [body for body, sighting in self._bodies.items() if now - sighting.last > self._linger]
        return [body for body in unseen if self._bodies.pop(body).is_in]


def _is_tracked(sighting: _Sighting, now: float) -> bool:
    return not sighting.is_lost and now - sighting.last < _SILENCE

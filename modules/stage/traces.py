"""The last seconds of every body's features, of which a page is sent those that it plots."""

import math
import threading
from array import array
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from kinesync.messages import Features

SPAN = 20.0
"""Seconds that a plot shows."""

_MOST_FRAMES = round(60 * SPAN)


class Choice(NamedTuple):
    body: str
    feature: str


class _Frame(NamedTuple):
    revision: int
    time: float
    values: "array[float]"


@dataclass
class _Track:
    """What one module says of one body."""

    names: list[str]
    sequence: int = 0
    heard: float = -math.inf
    frames: deque[_Frame] = field(default_factory=lambda: deque(maxlen=_MOST_FRAMES))


class Traces:
    """One thread adds messages, at the cost of copying their numbers. Another describes them to pages."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._revision = 0
        self._tracks: dict[tuple[str, str], _Track] = {}
        self._catalogue: list[dict[str, Any]] | None = None

    def add(self, features: Features) -> None:
        envelope, values = features.envelope, array("f", features.values[:])
        key = (features.body, envelope.source)
        with self._lock:
            track = self._tracks.get(key)
            # Names cost more to read than values, so they are compared only where the stream has a break.
            is_unbroken = (
                track and envelope.sequence == track.sequence + 1 and len(values) == len(track.names)
            )
            if not track or not (is_unbroken or track.names == features.names[:]):
                self._forget_old()
                track = self._tracks[key] = _Track(features.names[:])
                self._catalogue = None
            self._revision += 1
            track.sequence, track.heard = envelope.sequence, self._clock()
            track.frames.append(_Frame(self._revision, envelope.time, values))

    def clear(self) -> None:
        with self._lock:
            self._tracks, self._catalogue = {}, None

    def catalogue(self) -> list[dict[str, Any]]:
        """Each body's features. It is the same list until they change."""
        with self._lock:
            self._forget_old()
            if self._catalogue is None:
                names: dict[str, dict[str, None]] = {}
                for body, source in sorted(self._tracks):
                    names.setdefault(body, {}).update(dict.fromkeys(self._tracks[body, source].names))
                self._catalogue = [{"body": body, "names": list(names[body])} for body in names if body]
            return self._catalogue

    def describe(self, choices: Iterable[Choice], since: int) -> tuple[dict[str, Any], int]:
        """The news for a page that has seen the revision `since`, and the revision that it brings it to."""
        with self._lock:
            series = [{**choice._asdict(), "points": self._points(choice, since)} for choice in choices]
            return {"whole": since == 0, "series": series}, self._revision

    def _points(self, choice: Choice, since: int) -> list[tuple[float, float | None]]:
        oldest = self._clock() - SPAN
        for (body, _), track in self._tracks.items():
            if body == choice.body and choice.feature in track.names:
                column = track.names.index(choice.feature)
                news = takewhile(lambda f: f.revision > since and f.time >= oldest, reversed(track.frames))
                return [(round(frame.time, 3), _rounded(frame.values[column])) for frame in news][::-1]
        return []

    def _forget_old(self) -> None:
        for key in [key for key, track in self._tracks.items() if self._clock() - track.heard > SPAN]:
            del self._tracks[key]
            self._catalogue = None


def _rounded(value: float) -> float | None:
    """To significant digits, since features range from thousandths to thousands."""
    return float(f"{value:.5g}") if math.isfinite(value) else None

"""Feeds a recording to a scene, from any moment and at any speed."""

import heapq
import math
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, cast, get_args

from kinesync import KinesyncError
from kinesync.bus.contract import STATES
from kinesync.formats.timeline import Timeline
from kinesync.messages import Coupling, Features, HeadGesture, Message, Repetition

from ..scene import MEMORY, Scene, Shown
from ..talk import Spoken
from ..traces import SPAN, Traces
from ..voices import Voiced
from ..world.state import Worldly

SLOWEST, FASTEST = 0.1, 16.0

_KINDS: set[type[Message]] = {*get_args(Shown | Worldly), Features}
_LASTING = (_KINDS & STATES) | {Coupling, Repetition, HeadGesture, *get_args(Spoken | Voiced)}
_LOOK_BACK = ((MEMORY, _LASTING), (SPAN, {Features}), (4.0, _KINDS - _LASTING - {Features}))
"""For how many seconds each kind of message has a bearing on what the page shows."""
_LONGEST_STEP = 1.0


class Player:
    """It moves on only when a page asks for an update, so it waits while nobody watches. For one thread."""

    def __init__(
        self,
        timeline: Timeline,
        *,
        sources: Collection[str] | None = None,
        avatars: Mapping[str, str] | None = None,
        speed: float = 1.0,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._timeline, self._sources, self._clock = timeline, sources, clock
        self._now = timeline.start
        self.scene, self.traces = Scene(lambda: self._now, avatars), Traces(lambda: self._now)
        self.cuts = 0
        """Counts the jumps, after which a page must forget what it has plotted."""
        self._position, self._speed, self._is_playing = 0.0, speed, True
        self._wanted: float | None = 0.0
        self._advanced = -math.inf
        self._coming: Iterator[Message] = iter(())
        self._next: Message | None = None
        self._problem = ""
        self._pace = 0.0

    def obey(self, asked: object) -> bool:
        """False for a malformed request. Of several jumps between two updates, only the last is made."""
        position, duration = self._position if self._wanted is None else self._wanted, self._timeline.duration
        match asked:
            case {"playing": bool(playing)}:
                self._is_playing, self._advanced = playing, self._clock()
                if playing and (position >= duration or self._problem):
                    self._wanted = position if position < duration else 0.0
            case {"speed": int(speed) | float(speed)} if SLOWEST <= speed <= FASTEST:
                self._speed = float(speed)
            case {"seek": int(moment) | float(moment)} if abs(moment) < 1e9:
                self._wanted = min(max(0.0, moment), duration)
            case {"skip": int(seconds) | float(seconds)} if abs(seconds) < 1e9:
                self._wanted = min(max(0.0, position + seconds), duration)
            case _:
                return False
        return True

    def advance(self) -> None:
        wanted, self._wanted = self._wanted, None
        elapsed, self._advanced = min(self._clock() - self._advanced, _LONGEST_STEP), self._clock()
        try:
            if wanted is not None:
                self._jump(wanted)
                self._advanced = self._clock()
            elif self._is_playing:
                self._play_to(min(self._position + elapsed * self._speed, self._timeline.duration))
        except KinesyncError as error:
            self._problem, self._is_playing = f"The recording is {error.cause}", False
        self._now = self._timeline.start + self._position
        if self._position >= self._timeline.duration:
            self._is_playing = False
        pace = self._speed if self._is_playing else 0.0
        if wanted is not None or pace != self._pace or elapsed == _LONGEST_STEP:
            self._pace = pace
            self.scene.voices.restart(pace)

    def describe(self) -> dict[str, Any]:
        return {
            "position": self._position,
            "duration": self._timeline.duration,
            "playing": self._is_playing,
            "speed": self._speed,
            "problem": self._problem,
        }

    def _play_to(self, moment: float) -> None:
        self._position = moment
        while self._next and self._next.envelope.sent - self._timeline.start <= moment:
            self._show(self._next, self._next.envelope.sent)
            self._next = next(self._coming, None)

    def _jump(self, moment: float) -> None:
        timeline, sources = self._timeline, self._sources
        self.cuts += 1
        self.scene.clear()
        self.traces.clear()
        self._position, self._next, self._problem = moment, None, ""
        spans = (timeline.between(moment - back, moment, sources, kinds) for back, kinds in _LOOK_BACK)
        recent = list(heapq.merge(*spans, key=lambda message: message.envelope.sent))
        present = {cast(Shown, message).body for message in recent}
        for state in timeline.states_before(moment - MEMORY, sources):
            if isinstance(state, Spoken | Worldly) or (isinstance(state, Shown) and state.body in present):
                self._show(
                    state, timeline.start + moment - MEMORY + 1e-6
                )  # Or it would be forgotten at once.
        for message in recent:
            self._show(message, message.envelope.sent)
        self._coming = timeline.between(moment, timeline.duration + 1, sources, _KINDS)
        self._next = next(self._coming, None)
        self._play_to(moment)

    def _show(self, message: Message, now: float) -> None:
        self._now = now
        if isinstance(message, Features):
            self.traces.add(message)
        elif isinstance(message, Shown | Worldly):
            self.scene.add(message)

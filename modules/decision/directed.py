"""The base of a decision module that takes cues and outside signals."""

import math
from difflib import get_close_matches
from typing import Any

from pydantic import Field

from kinesync import Module, every, on
from kinesync.adjustable import Adjustable
from kinesync.errors import suggest
from kinesync.messages import Cue, Mode, Signals
from kinesync.schema import fold

from .coupling import Reading
from .engine import AliveEngine
from .signals import SignalShare

_RUNNING, _MODES = "(running)", "(modes)"
"""What cues are remembered under. Each maps a body, or "" for all the others, to its last order."""
_STALE = 2.0
_PATIENCE = 5.0
"""Seconds for every signal to be heard, once one has been."""
_MOST_NAMES, _MOST_LISTED = 256, 4


class Directed(Adjustable):
    """A subclass lists `Cue` in `publishes`, gives its engines `settings.signals`, and calls `step`."""

    class Settings(Module.Settings):
        wait: bool = False
        """Whether the agent stands idle until its first `start` cue."""
        signals: dict[str, SignalShare] = Field(default_factory=dict)
        """The outside signals that count towards coupling, each with its `share`, `range` and `matches`."""

    def __init__(self) -> None:
        super().__init__()
        self._engines: dict[str, AliveEngine] = {}
        self._told: dict[str, Cue.Kind] = {}
        self._signals: dict[str, tuple[float, float]] = {}
        """Each one's last value, and when it came."""
        self._first_signal = math.inf
        self._warned: set[str] = set()

    def step(self, body: str, engine: AliveEngine, now: float, own: Reading, partner: Reading) -> bool:
        """Step an agent's engine as cues and signals have it. While this is false, publish no decision."""
        self._engines[body] = engine
        self._direct(body, engine)
        fresh = {name: value for name, (value, heard) in self._signals.items() if now - heard < _STALE}
        engine.step(now, own, partner, fresh)
        return not engine.frozen

    @on("controls", Cue)
    def take_cue(self, cue: Cue) -> None:
        if cue.kind in (Cue.KIND_START, Cue.KIND_FREEZE):
            self._note(_RUNNING, cue.body, cue.kind)
        elif cue.kind == Cue.KIND_MODE and cue.mode in Mode.values():
            self._note(_MODES, cue.body, cue.mode)
        for body, engine in self._engines.items():
            self._direct(body, engine)

    @on("controls", Signals)
    def take_signals(self, signals: Signals) -> None:
        now = self.now
        self._first_signal = min(self._first_signal, now)
        for name, value in zip(map(fold, signals.names), signals.values, strict=True):
            if math.isfinite(value):
                _put(self._signals, name, (value, now))

    @every(hz=1)
    def look_for_wrong_names(self) -> None:
        if not self._engines:
            return
        for body in {*self.recall(_RUNNING, ()), *self.recall(_MODES, ())} - {"", *map(fold, self._engines)}:
            cause = f"A cue is for {body!r}, which is no agent of this module's."
            self._warn_once(cause, suggest(body, self._engines))
        if self.now - self._first_signal > _PATIENCE:
            wanted = {name for engine in self._engines.values() for name in engine.wanted_signals}
            for name in wanted.difference(self._signals):
                nearest = get_close_matches(name, self._signals, _MOST_LISTED, cutoff=0)
                self._warn_once(
                    f"The signal {name!r} is wanted, but has not arrived.",
                    f"What arrives is {', '.join(map(repr, nearest)) or 'no number'}. "
                    "Mend the name in the sender, or in 'signals' or the rules.",
                )

    def _direct(self, body: str, engine: AliveEngine) -> None:
        running = self._order(_RUNNING, body)
        engine.frozen = running == Cue.KIND_FREEZE if running else self.settings.wait
        engine.forced = self._order(_MODES, body) or None
        if running and running != self._told.get(body):
            self._told[body] = running
            self.publish(Cue(body=body, kind=running))  # For synthesis, which holds the pose.

    def _order(self, topic: str, body: str) -> Any:
        orders = self.recall(topic, {})
        return orders.get(fold(body), orders.get(""))

    def _note(self, topic: str, body: str, order: int) -> None:
        before = self.recall(topic, {})
        orders = dict(before) if body else {}
        _put(orders, fold(body), order)
        if orders != before:
            self.remember(topic, orders)

    def _warn_once(self, cause: str, mend: str) -> None:
        if cause not in self._warned and len(self._warned) < _MOST_NAMES:
            self._warned.add(cause)
            self.log.warning("%s %s", cause, mend)


def _put(entries: dict[str, Any], name: str, value: object) -> None:
    """Names come from outside, so the oldest makes room."""
    entries.pop(name, None)
    entries[name] = value
    if len(entries) > _MOST_NAMES:
        del entries[next(filter(None, entries))]

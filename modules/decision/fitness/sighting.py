"""What the agent knows of a body: only what analysis says of it."""

import math
from collections.abc import Mapping

from kinesync.messages import Beat, GestureRecognition, Side

from ..coupling import Reading

IDLE, UNKNOWN = "idle", "unknown"

_SILENCE = 1.0
"""Seconds without a message after which the body counts as gone."""
_SETTLING = {IDLE: 1.0, UNKNOWN: 1.5}
"""Seconds that these answers must last, since a body passes through them between two movements."""


class Sighting:
    def __init__(self, durations: Mapping[str, float]) -> None:
        """`durations` gives each exercise's seconds per repetition at speed 1."""
        self.latest = GestureRecognition()
        self._durations = durations
        self._heard = -math.inf
        self._answer_since = 0.0
        self._reading: Reading = {"gesture": IDLE}

    def update(self, recognition: GestureRecognition, now: float) -> None:
        gesture = recognition.gesture
        if not self.is_present(now):
            self._reading, self._answer_since = {"gesture": IDLE}, now
        elif gesture != self.latest.gesture:
            self._answer_since = now
        self.latest, self._heard = recognition, now
        if now - self._answer_since < _SETTLING.get(gesture, 0):
            return
        self._reading = {"gesture": gesture}
        if (
            gesture in self._durations
            and 0 < recognition.period < math.inf
            and 0 < recognition.amplitude < math.inf
        ):
            speed = self._durations[gesture] / recognition.period
            self._reading = {"gesture": gesture, "speed": speed, "amplitude": recognition.amplitude}

    def is_present(self, now: float) -> bool:
        return now - self._heard < _SILENCE

    def reading(self, now: float) -> Reading:
        return self._reading if self.is_present(now) else {}

    def beat(self, now: float) -> Beat | None:
        """The body's beat, run on from the moment that analysis describes to now."""
        latest = self.latest
        if not (latest.HasField("beat") and latest.period > 0 and math.isfinite(latest.beat.phase)):
            return None
        repetitions, phase = divmod(latest.beat.phase + (now - latest.envelope.time) / latest.period, 1)
        side = latest.beat.side
        if side and latest.beat.alternating and repetitions % 2:
            side = Side.SIDE_LEFT if side == Side.SIDE_RIGHT else Side.SIDE_RIGHT
        return Beat(phase=phase, side=side, alternating=latest.beat.alternating)

"""Takes each joint from whichever of a headset and a camera knows it better."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kinesync.body import JOINTS, Joint
from kinesync.body.joints import Array
from kinesync.vision.filters import share

from .alignment import DELAYS, Alignment

_SHARED = np.array([Joint.HEAD, Joint.LEFT_HAND, Joint.RIGHT_HAND])
_MEASURED = 0.9
_GUESSED = 0.15
"""Confidences above the first are measurements, and those below the second mere guesses."""
_HEADSET_GONE = 0.1
_CAMERA_GONE = 0.4
_HISTORY = 1.0
_BLENDING_TIME = 0.2
_DRIFT_TIME = 0.5
_CARRIED = np.array([[0.0 if "foot" in joint else 0.5 if "knee" in joint else 1.0] for joint in JOINTS])
"""How much of the headset's guess at a joint's latest movement is believed."""


class Sighting(NamedTuple):
    time: float
    positions: Array
    """(15, 3), with NaN for an unseen joint."""
    confidences: Array


class Fuser:
    """Its bodies are in the headset's room. `now` is when a sighting arrived, not when it was taken."""

    def __init__(self) -> None:
        self.alignment = Alignment()
        self._worn: deque[Sighting] = deque(maxlen=512)
        self._seen: Sighting | None = None
        self._worn_then: Array | None = None
        """The headset's body at the moment that the camera's shows."""
        self._worn_arrived = self._seen_arrived = -math.inf
        self._drift: Array = np.zeros(3)
        self._blend = _Blend()

    def has_both(self, now: float) -> bool:
        return now - self._worn_arrived < _HEADSET_GONE and now - self._seen_arrived < _CAMERA_GONE

    def from_headset(self, worn: Sighting, now: float) -> Sighting:
        while self._worn and not 0 < worn.time - self._worn[0].time < _HISTORY:
            self._worn.popleft()
        self._worn.append(worn)
        self._worn_arrived = now
        if not (self._seen and self.alignment.holds and self.has_both(now)):
            return self._blend.push(worn, np.zeros(len(JOINTS), dtype=bool))
        seen = self._placed(self._seen)
        if self._worn_then is not None:
            seen.positions[:] += _CARRIED * np.nan_to_num(worn.positions - self._worn_then)
        is_better = (seen.confidences > _GUESSED) | (seen.confidences > worn.confidences)
        is_seen = is_better & (worn.confidences < _MEASURED)
        positions = np.where(is_seen[:, None], seen.positions, worn.positions)
        return self._blend.push(
            Sighting(worn.time, positions, np.where(is_seen, seen.confidences, worn.confidences)), is_seen
        )

    def from_camera(self, seen: Sighting, now: float) -> Sighting | None:
        """A body only while the headset is gone. Otherwise the headset sets the pace."""
        elapsed = min(max(seen.time - self._seen.time, 0.0), 0.2) if self._seen else 0.0
        self._seen, self._seen_arrived, self._worn_then = seen, now, None
        if not self.has_both(now):
            return self._blend.push(self._placed(seen), np.ones(len(JOINTS), dtype=bool), alone=True)
        self._learn(seen, elapsed)
        return None

    def _learn(self, seen: Sighting, elapsed: float) -> None:
        worn, sureness = self._worn_at(seen.time - DELAYS)
        joints = _SHARED[(sureness[_SHARED] > _MEASURED) & (seen.confidences[_SHARED] > _GUESSED)]
        has_held = self.alignment.holds
        if len(joints):
            self.alignment.push(seen.positions[joints], worn[:, joints], elapsed)
        self._worn_then = then = worn[np.abs(DELAYS - self.alignment.delay).argmin()]
        if Joint.HEAD in joints:
            # A webcam's idea of where someone stands wanders. And should the headset go before the rooms
            # are aligned, this keeps the body in its place.
            gap = (then[Joint.HEAD] - self.alignment.apply(seen.positions[Joint.HEAD])) * (1, 0, 1)
            self._drift += (share(elapsed, _DRIFT_TIME) if has_held else 1) * (gap - self._drift)
        elif not has_held:
            self._drift = np.zeros(3)

    def _worn_at(self, times: Array) -> tuple[Array, Array]:
        """The headset's bodies at these times, and each joint's lowest confidence in them."""
        stamps, positions, confidences = map(np.array, zip(*self._worn, strict=True))
        places = np.interp(times, stamps, np.arange(len(stamps)))
        before, after = np.floor(places).astype(int), np.ceil(places).astype(int)
        bodies = positions[before] + (places - before)[:, None, None] * (positions[after] - positions[before])
        return bodies, confidences[before.min() : after.max() + 1].min(axis=0)

    def _placed(self, seen: Sighting) -> Sighting:
        return seen._replace(positions=self.alignment.apply(seen.positions) + self._drift)


class _Blend:
    """A joint that changes its source starts from where it was, and the gap fades."""

    def __init__(self) -> None:
        self._last: Sighting | None = None
        self._sources = np.zeros(len(JOINTS), dtype=int)
        self._gaps: Array = np.zeros((len(JOINTS), 3))

    def push(self, body: Sighting, is_seen: NDArray[np.bool_], alone: bool = False) -> Sighting:
        sources, time = is_seen.astype(int) + alone, body.time
        if last := self._last:
            time = max(time, last.time + 1e-4)  # The camera's stamps are older than the headset's.
            self._gaps *= 1 - share(time - last.time, _BLENDING_TIME)
            if time - last.time < _HISTORY:
                changed = sources != self._sources
                self._gaps[changed] = np.nan_to_num(last.positions - body.positions)[changed]
        self._sources, self._last = sources, Sighting(time, body.positions + self._gaps, body.confidences)
        return self._last

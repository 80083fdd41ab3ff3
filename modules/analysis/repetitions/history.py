"""A body's recent past, since a gesture is named only after it has begun."""

from collections import deque
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from kinesync.body import JOINTS, Motion
from kinesync.body.joints import Array

from ..features.anatomy import FREE_JOINTS, RATE
from ..features.catalogue import FEATURE_NAMES
from ..gestures.cycles import stances

_SECONDS = 75
"""Enough for a slow repetition with a minute's hold."""
_FRAMES = _SECONDS * RATE
_POSES = _SECONDS * 120
_SPEEDS = np.array([FEATURE_NAMES.index(f"{joint}_speed") for joint in FREE_JOINTS])


class History:
    """Frames at 30 Hz, oldest first, beside the poses that they were made from."""

    def __init__(self) -> None:
        self._poses: deque[tuple[float, Array]] = deque(maxlen=_POSES)
        self._last_seen = np.full(len(FEATURE_NAMES), np.nan)
        self._times = np.empty(2 * _FRAMES)
        self._stances = np.empty((2 * _FRAMES, stances(self._last_seen[None]).shape[1]))
        self._speeds = np.empty((2 * _FRAMES, len(FREE_JOINTS)))
        self.names: list[str] = []
        """What the recogniser said at each frame."""

    @property
    def times(self) -> Array:
        return self._times[: len(self.names)]

    @property
    def stances(self) -> Array:
        """An unseen joint stays as it was last seen, so that losing it looks like no movement."""
        return self._stances[: len(self.names)]

    @property
    def speeds(self) -> Array:
        """Of the `FREE_JOINTS`. NaN where one is unseen."""
        return self._speeds[: len(self.names)]

    def see(self, time: float, pose: Array) -> None:
        self._poses.append((time, pose))

    def extend(self, times: Sequence[float], features: Array, names: Sequence[str]) -> None:
        if len(self.names) + len(names) > len(self._times):
            for column in (self._times, self._stances, self._speeds):
                column[:_FRAMES] = column[len(self.names) - _FRAMES : len(self.names)]
            del self.names[:-_FRAMES]
        new = slice(len(self.names), len(self.names) + len(names))
        self._times[new], self._speeds[new] = times, features[:, _SPEEDS]
        self._stances[new] = stances(self._bridged(features))
        self.names += names

    def clear(self) -> None:
        """After a gap, nothing before it belongs to the same repetition."""
        self.names.clear()
        self._last_seen = np.full(len(FEATURE_NAMES), np.nan)

    def frame(self, time: float) -> int:
        """The index of the first frame from this time on."""
        return int(self.times.searchsorted(time))

    def motion(self, start: float, end: float) -> Motion:
        recent = takewhile(lambda seen: seen[0] >= start, reversed(self._poses))
        within = [seen for seen in recent if seen[0] <= end][::-1]
        positions = np.array([pose for _, pose in within]).reshape(-1, len(JOINTS), 3)
        return Motion(np.array([time for time, _ in within]), positions)

    def _bridged(self, features: Array) -> Array:
        if (unseen := np.isnan(features)).any():
            features = features.copy()
            for row, gaps in zip(features, unseen, strict=True):
                np.copyto(row, self._last_seen, where=gaps)
                self._last_seen = row
        self._last_seen = features[-1]
        return features

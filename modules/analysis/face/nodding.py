"""Nods and shakes: quick strokes of the head, to and fro about one axis."""

import math
from bisect import bisect_left
from collections import deque
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from kinesync.body.joints import Array
from kinesync.vision.filters import share

Gesture: TypeAlias = Literal["nod", "shake"]


@dataclass(frozen=True)
class Shape:
    """What a gesture must reach, in degrees."""

    stroke: float
    """The way back that makes a turning point."""
    swing: float
    """Both swings between three turning points in a row."""
    dip: float = math.inf
    """Or else, once down and up again."""


SHAPES: dict[Gesture, Shape] = {"nod": Shape(3.0, 4.5, dip=9.0), "shake": Shape(3.0, 7.0)}

_LONGEST_STROKE = 0.5
"""Seconds. Anything slower is looking around."""
_LONGEST_DIP = 0.3
"""Seconds each way. Anything slower is a glance down."""
_UNEVENNESS = 2.0
"""The most that one swing may be of the next. A turn that overshoots and settles is less even."""
_STRAY = 0.6
"""How much the head may move about the other axis meanwhile, as a share."""
_PAUSE = 0.8
"""Seconds without strokes that end a gesture, however long it went on."""
_LONGEST_GAP = 0.35
"""Seconds unseen, within which the head may have done anything."""
_SMOOTHING = 0.03
_HISTORY = 6.0
_JITTERS_IN_A_STROKE = 4.0
"""Standard deviations of the tracker's noise."""


class _Turn(NamedTuple):
    time: float
    angle: float


class _Axis:
    """One angle's recent course, and the points at which it turned back."""

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._times: deque[float] = deque()
        self._raw: deque[float] = deque()
        self._angles: deque[float] = deque()
        self._turns: deque[_Turn] = deque(maxlen=3)
        self._furthest = _Turn(-math.inf, -math.inf)
        self._heading = 1
        self._jitter, self._jitter_due = math.inf, -math.inf

    def push(self, time: float, raw: float) -> None:
        angle = raw
        if self._times:
            angle = self._angles[-1] + share(time - self._times[-1], _SMOOTHING) * (raw - self._angles[-1])
        self._times.append(time)
        self._raw.append(raw)
        self._angles.append(angle)
        while self._times[0] < time - _HISTORY:
            for column in (self._times, self._raw, self._angles):
                column.popleft()
        if time >= self._jitter_due and len(self._times) > 3:
            self._jitter, self._jitter_due = self._measure_jitter(), time + 0.5

        onward = self._heading * (angle - self._furthest.angle)
        if onward <= -self._least(self._shape.stroke):
            self._turns.append(self._furthest)
            self._heading, self._furthest = -self._heading, _Turn(time, angle)
        elif onward > 0:
            self._furthest = _Turn(time, angle)

    def gesture_start(self) -> float | None:
        """When the strokes began, if those up to now have the gesture's shape."""
        if not self._turns or self._times[-1] - self._turns[-1].time > _LONGEST_STROKE:
            return None
        start = self._swing_start()
        return self._dip_start() if start is None else start

    def wobble(self, since: float) -> float:
        """The degrees that it has moved, beyond turning steadily."""
        times, angles = self._between(since, math.inf)
        return float(np.std(angles - np.polyval(np.polyfit(times - since, angles, 1), times - since)))

    def _swing_start(self) -> float | None:
        if len(self._turns) < 3:
            return None
        durations, swings = abs(np.diff(self._turns, axis=0)).T
        is_quick = durations.max() <= _LONGEST_STROKE
        is_clear = swings.min() >= self._least(self._shape.swing)
        is_even = swings.max() <= _UNEVENNESS * swings.min()
        return self._turns[0].time if is_quick and is_clear and is_even else None

    def _dip_start(self) -> float | None:
        bottom, depth = self._turns[-1], self._least(self._shape.dip)
        if self._angles[-1] - bottom.angle < depth or self._times[-1] - bottom.time > _LONGEST_DIP:
            return None
        start = bottom.time - _LONGEST_DIP
        _, before = self._between(start, bottom.time)
        return start if before.max() - bottom.angle >= depth else None

    def _least(self, degrees: float) -> float:
        """A distant or dim face trembles in the tracker, and must move further to be believed."""
        return degrees + max(0.0, _JITTERS_IN_A_STROKE * self._jitter - self._shape.stroke)

    def _measure_jitter(self) -> float:
        """The standard deviation of the tracker's noise, from the calmest quarter of the history."""
        times, raw = np.array(self._times), np.array(self._raw)
        midway = raw[:-2] + (raw[2:] - raw[:-2]) * (times[1:-1] - times[:-2]) / (times[2:] - times[:-2])
        misses = np.sort(abs(raw[1:-1] - midway))
        return float(misses[len(misses) // 4] / 0.39)  # White noise of 1 has its lower quartile there.

    def _between(self, start: float, end: float) -> tuple[Array, Array]:
        first, last = bisect_left(self._times, start), bisect_left(self._times, end) + 1
        return np.array(self._times)[first:last], np.array(self._angles)[first:last]


class HeadGestures:
    """Names each nod or shake once, as soon as it is clear."""

    def __init__(self) -> None:
        self._time = self._quiet_from = -math.inf
        self._axes: dict[Gesture, _Axis] = {}

    def push(self, time: float, yaw: float, pitch: float) -> Gesture | None:
        """Takes the tracker's own angles, unsmoothed, in order of time."""
        if time - self._time > _LONGEST_GAP:
            self._axes = {gesture: _Axis(shape) for gesture, shape in SHAPES.items()}
        self._time = time
        nodding, shaking = self._axes["nod"], self._axes["shake"]
        nodding.push(time, pitch)
        shaking.push(time, yaw)
        for gesture, axis in self._axes.items():
            other = shaking if axis is nodding else nodding
            start = axis.gesture_start()
            if start is not None and other.wobble(start) < _STRAY * axis.wobble(start):
                is_new, self._quiet_from = time >= self._quiet_from, time + _PAUSE
                return gesture if is_new else None
        return None

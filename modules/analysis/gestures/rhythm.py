"""The period, size and phase of a repeated gesture, measured as it goes."""

from collections import deque
from typing import NamedTuple

_SMALLEST = 0.15
"""A stroke under this share of the taught size is a wobble."""
_TURN = 0.3
"""A stroke is over once the body has gone back by this share of it."""
_ALIKE = 0.55
"""Strokes belong to one rhythm if the smaller is at least this share of the larger."""
_COMMITTED = 0.75
"""The share of a stroke after which its side shows. Earlier, the weight often shifts the other way."""
_LONGEST_STROKE = 600
"""Samples kept of one stroke."""


class Rhythm(NamedTuple):
    period: float
    amplitude: float
    phase: float
    """0 as a repetition starts, 0.5 at its furthest."""
    left: bool
    alternating: bool


class _Sample(NamedTuple):
    time: float
    depth: float
    leftness: float


class _Stroke(NamedTuple):
    halfway: float
    """When it was half done. People pause at either end, so the middle is the sharpest moment."""
    size: float
    outward: bool
    left: bool


class RhythmTracker:
    """Cuts a gesture's depth into outward and homeward strokes, and times their middles."""

    def __init__(self) -> None:
        self._strokes: deque[_Stroke] = deque(maxlen=5)
        self._samples: list[_Sample] = []
        self._outward: bool | None = None
        self._extreme = 0
        self._running: _Stroke | None = None

    def push(self, time: float, depth: float, leftness: float) -> None:
        samples = self._samples
        samples.append(_Sample(time, depth, leftness))
        if self._outward is None:
            self._find_direction()
            return
        sign = 1 if self._outward else -1
        if sign * (depth - samples[self._extreme].depth) > 0:
            self._extreme = len(samples) - 1
            if self._running and abs(depth - samples[0].depth) > _COMMITTED * self._running.size:
                self._running = self._running._replace(left=leftness > 0)
        size = abs(samples[self._extreme].depth - samples[0].depth)
        if abs(depth - samples[self._extreme].depth) > max(_SMALLEST, _TURN * size):
            self._strokes.append(self._stroke(size))
            del samples[: self._extreme]
            self._outward, self._extreme, self._running = not self._outward, len(samples) - 1, None
        elif self._running is None and self._strokes and size > self._strokes[-1].size / 2:
            # Expecting it to match the last one gives its middle half a stroke sooner.
            self._running = self._stroke(self._strokes[-1].size)
            if len(sides := [stroke.left for stroke in self._strokes if stroke.outward]) > 1:
                self._running = self._running._replace(left=sides[-2])
        elif len(samples) > _LONGEST_STROKE:
            self._strokes.clear()
            self._samples, self._outward, self._running = samples[-1:], None, None

    def rhythm(self, now: float) -> Rhythm | None:
        strokes = self._recent_strokes()
        if len(strokes) < 3:
            return None
        last = strokes[-1]
        period, duty = self._period_and_duty(strokes)
        if now - last.halfway > period:
            return None
        phase = 0.5 + (-duty if last.outward else duty) / 2 + (now - last.halfway) / period
        finished = [stroke.size for stroke in strokes if stroke is not self._running][-2:]
        sides = [stroke.left for stroke in strokes if stroke.outward]
        alternating = len(sides) < 2 or sides[-1] != sides[-2]
        left = sides[-1] != (alternating and phase >= 1)
        return Rhythm(period, sum(finished) / len(finished), phase % 1, left, alternating)

    def _find_direction(self) -> None:
        del self._samples[:-_LONGEST_STROKE]
        depths = [sample.depth for sample in self._samples]
        low, high = depths.index(min(depths)), depths.index(max(depths))
        if depths[high] - depths[low] > _SMALLEST:
            del self._samples[: min(low, high)]
            self._outward, self._extreme = low < high, len(self._samples) - 1

    def _stroke(self, size: float) -> _Stroke:
        samples, outward = self._samples[: self._extreme + 1], bool(self._outward)
        gone = [abs(sample.depth - samples[0].depth) for sample in samples]
        before = max(index for index in range(len(gone) - 1) if gone[index] <= size / 2)
        share = (size / 2 - gone[before]) / max(gone[before + 1] - gone[before], 1e-9)
        halfway = samples[before].time + min(share, 1) * (samples[before + 1].time - samples[before].time)
        return _Stroke(halfway, size, outward, samples[-1].leftness > 0)

    def _recent_strokes(self) -> list[_Stroke]:
        """The latest strokes that are alike in size. One that was only partly seen is not."""
        strokes = [*self._strokes, self._running] if self._running else [*self._strokes]
        for index in range(len(strokes) - 1, 0, -1):
            smaller, larger = sorted((strokes[index - 1].size, strokes[index].size))
            if smaller < _ALIKE * larger:
                return strokes[index:]
        return strokes

    @staticmethod
    def _period_and_duty(strokes: list[_Stroke]) -> tuple[float, float]:
        """The duty is the share of a repetition that is spent more than halfway out."""
        last = strokes[-1]
        gap = last.halfway - strokes[-2].halfway
        period = last.halfway - strokes[-3].halfway
        duty = 1 - gap / period if last.outward else gap / period
        if len(strokes) > 3:
            earlier = strokes[-2].halfway - strokes[-4].halfway
            if abs(earlier - period) < 0.1 * period:
                period = (period + earlier) / 2
        return period, duty

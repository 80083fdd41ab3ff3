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


class Sample(NamedTuple):
    time: float
    depth: float
    leftness: float


class _Stroke(NamedTuple):
    halfway: float
    """When it was half done. People pause at either end, so the middle is the sharpest moment."""
    size: float
    outward: bool
    left: bool


class StrokeCutter:
    """Cuts a gesture's depth into outward and homeward strokes. The present one runs `start` to `extreme`."""

    def __init__(self, first: Sample) -> None:
        self.start = self.extreme = first
        self.outward: bool | None = None
        """None until the body has moved by more than a wobble."""

    @property
    def size(self) -> float:
        return abs(self.extreme.depth - self.start.depth)

    def push(self, sample: Sample) -> tuple[Sample, Sample] | None:
        """The two ends of a stroke, if this sample shows that it is over."""
        if self.outward is None:
            self._find_direction(sample)
            return None
        back = self.extreme.depth - sample.depth if self.outward else sample.depth - self.extreme.depth
        if back < 0:
            self.extreme = sample
        elif back > _SMALLEST and back > _TURN * self.size:
            ended = self.start, self.extreme
            self.start, self.extreme, self.outward = self.extreme, sample, not self.outward
            return ended
        return None

    def _find_direction(self, sample: Sample) -> None:
        """Until there is one, `start` is the lowest sample and `extreme` the highest."""
        if sample.depth < self.start.depth:
            self.start = sample
        elif sample.depth > self.extreme.depth:
            self.extreme = sample
        if self.size > _SMALLEST:
            self.outward = sample is self.extreme
            self.start, self.extreme = sorted((self.start, self.extreme))


class RhythmTracker:
    """Times the middles of a gesture's strokes."""

    def __init__(self) -> None:
        self._strokes: deque[_Stroke] = deque(maxlen=5)
        self._samples: list[Sample] = []
        self._cutter: StrokeCutter | None = None
        self._running: _Stroke | None = None

    def push(self, time: float, depth: float, leftness: float) -> None:
        sample = Sample(time, depth, leftness)
        if self._cutter is None or len(self._samples) > _LONGEST_STROKE:
            self._strokes.clear()
            self._samples, self._cutter, self._running = [], StrokeCutter(sample), None
        self._samples.append(sample)
        cutter = self._cutter
        if ended := cutter.push(sample):
            start, end = ended
            self._strokes.append(self._stroke(start, end, abs(end.depth - start.depth)))
            del self._samples[: self._samples.index(end)]
            self._running = None
        elif self._running:
            if sample is cutter.extreme and cutter.size > _COMMITTED * self._running.size:
                self._running = self._running._replace(left=leftness > 0)
        elif self._strokes and cutter.size > self._strokes[-1].size / 2:
            # Expecting it to match the last one gives its middle half a stroke sooner.
            self._running = self._stroke(cutter.start, cutter.extreme, self._strokes[-1].size)
            if len(sides := [stroke.left for stroke in self._strokes if stroke.outward]) > 1:
                self._running = self._running._replace(left=sides[-2])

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

    def _stroke(self, start: Sample, end: Sample, size: float) -> _Stroke:
        samples = self._samples[self._samples.index(start) : self._samples.index(end) + 1]
        gone = [abs(sample.depth - samples[0].depth) for sample in samples]
        before = max(index for index in range(len(gone) - 1) if gone[index] <= size / 2)
        share = (size / 2 - gone[before]) / max(gone[before + 1] - gone[before], 1e-9)
        halfway = samples[before].time + min(share, 1) * (samples[before + 1].time - samples[before].time)
        return _Stroke(halfway, size, end.depth > start.depth, end.leftness > 0)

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

"""Finds where a posture goes out along one gesture's cycle and comes back, whatever it was named."""

from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from kinesync.body.joints import Array

from ..features.anatomy import RATE
from ..gestures.cycles import Cycle
from ..gestures.rhythm import Sample, StrokeCutter
from .history import History

_SMALLEST = 0.25
"""Of the taught size."""
_BACK = 0.6
"""The share of the way out that must be undone. Turning round sooner is a bounce within one repetition."""
_HOME = 0.8
"""The share after which stopping ends the repetition. Stopping sooner is a halt on the way."""
_STOPPED = 0.1
"""The body has stopped when it moves at under this share of the stroke's mean pace."""
_GLANCE = 6
"""Frames over which that is judged."""


@dataclass(frozen=True, eq=False)
class Excursion:
    start: float
    end: float
    size: float
    """The lesser of the way out and the way back, since either may include getting into position."""
    left: bool
    reach: Array
    """From the stance at rest to the mean of those more than halfway out."""

    def likeness(self, other: "Excursion") -> float:
        """1 if both change the posture in the same way and as much, on either side. 0 if unrelated."""
        symmetric, lopsided = (self.reach * other.reach).reshape(2, -1).sum(axis=1)
        return float(2 * (symmetric + abs(lopsided)) / (self.reach @ self.reach + other.reach @ other.reach))


class ExcursionFinder:
    def __init__(self, cycle: Cycle, history: History, since: float) -> None:
        self._cycle, self._history = cycle, history
        self._since = since
        self._cutter: StrokeCutter | None = None
        self._outs: list[tuple[Sample, Sample]] = []
        """The outward strokes since the body was last back: one, unless it bounced."""

    def advance(self, *, last: bool = False) -> list[Excursion]:
        """The excursions that the history's new frames complete. After the `last`, no more are awaited."""
        history, cutter = self._history, self._cutter
        new = slice(history.frame(self._since), None)
        times, depths = history.times[new].tolist(), self._cycle.depth(history.stances[new]).tolist()
        found = []
        for time, depth in zip(times, depths, strict=True):
            sample = Sample(time, depth, 0.0)
            cutter = cutter or StrokeCutter(sample)
            if not (ended := cutter.push(sample)):
                continue
            if cutter.outward:
                found += self._turn_round(ended[1])
            else:
                self._outs.append(ended)
        self._cutter, self._since = cutter, times[-1] + 0.5 / RATE if times else self._since
        if cutter and self._outs and not cutter.outward:
            if last:
                found += self._turn_round(cutter.extreme)
            elif _has_stopped(cutter, depths[-_GLANCE:]):
                found += self._close(self._outs, cutter.extreme, _HOME)
        return found

    def _turn_round(self, home: Sample) -> list[Excursion]:
        # Coming back twice to the same place shows that the first way out was partly getting into position.
        return self._close(self._outs, home, _BACK) or self._close(self._outs[1:], home, _HOME)

    def _close(self, outs: list[tuple[Sample, Sample]], home: Sample, share: float) -> list[Excursion]:
        """The excursion of these strokes, if `home` undoes that share of them or of the taught size."""
        if not outs:
            return []
        rest, furthest = outs[0][0], max((end for _, end in outs), key=attrgetter("depth"))
        out, back = furthest.depth - rest.depth, furthest.depth - home.depth
        if back < share * min(out, 1):
            return []
        self._outs = []
        history = self._history
        first, peak, last = (history.frame(sample.time) for sample in (rest, furthest, home))
        if min(out, back) < _SMALLEST or peak == first:
            return []
        times, stances, peak = (
            history.times[first : last + 1],
            history.stances[first : last + 1],
            peak - first,
        )
        depths = self._cycle.depth(stances)
        start, end = _foot(depths[: peak + 1]), -1 - _foot(depths[peak:][::-1])
        size = min(out, back)
        far = stances[depths >= depths[peak] - size / 2].mean(axis=0)
        reach = far - stances[start if out < back else end]
        left = bool(self._cycle.leftness(far) > 0)
        return [Excursion(float(times[start]), float(times[end]), size, left, reach)]


def _has_stopped(cutter: StrokeCutter, depths: list[float]) -> bool:
    pace = cutter.size / ((cutter.extreme.time - cutter.start.time) * RATE)
    return len(depths) == _GLANCE and depths[0] - depths[-1] < _STOPPED * pace * (_GLANCE - 1)


def _foot(depths: Array) -> int:
    """Where a rise that ends at the furthest point begins, after whatever rest comes before it."""
    risen = (depths - depths.min()) / max(np.ptp(depths), 1e-9)
    if not (low := np.flatnonzero(risen[:-1] < 0.15)).size:
        return 0
    pace = 0.7 / max(int(np.argmax(risen[low[-1] :] > 0.85)), 1)
    level = np.flatnonzero(np.diff(risen[: low[-1] + 1]) < _STOPPED * pace / 2)
    return int(level[-1]) + 1 if level.size else 0

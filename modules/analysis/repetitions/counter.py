"""Counts one body's repetitions as they end.

Each gesture that was named lately has its cycle watched for excursions. One counts if the recogniser named
it so, or if it looks like the repetition before it. Where the two disagree, the next excursion settles it.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from kinesync.body import Motion
from kinesync.body.joints import Array

from ..features.extractor import feature_blocks
from ..gestures.cycles import Cycle
from ..gestures.pack import Pack
from ..gestures.recogniser import Recogniser, Recognition
from .excursions import Excursion, ExcursionFinder
from .history import History
from .measures import Measures, measure

_BATCH = 6
"""Frames examined at a time, which spreads NumPy's cost per call."""
_LATE = 1.0
"""Seconds after its end for which a quick repetition may still get its name."""
_STALE = 2.5
"""Seconds into a new movement for which the recogniser may still give the name of the one before."""
_FEWEST_NAMED = 6
"""Frames."""
_ALIKE = 0.75
"""The likeness above which two excursions are the same movement."""
_THE_SAME = 0.92
"""The likeness that one needs to count with no name at all, since it may be an untaught exercise."""
_FIDGET = 0.4
"""An excursion under this share of the repetition before it is a fidget, unless more like it follow."""
_PATIENCE = 15.0
"""Seconds for which a gesture is watched after it was named, and a doubtful excursion awaits the next."""


class Counted(NamedTuple):
    gesture: str
    number: int
    excursion: Excursion
    measures: Measures


@dataclass
class _Doubtful:
    excursion: Excursion
    measures: Measures
    named: bool = False


@dataclass
class _Watch:
    finder: ExcursionFinder
    last_named: float
    doubtful: list[_Doubtful] = field(default_factory=list)


class RepetitionCounter:
    def __init__(self, cycles: Mapping[str, Cycle]) -> None:
        self.latest: Counted | None = None
        self._cycles = cycles
        self._history = History()
        self._waiting: list[tuple[float, Array, str]] = []
        self._watches: dict[str, _Watch] = {}

    def see(self, time: float, pose: Array) -> None:
        """Take a sample as the sensor gave it, before the frames that it completes."""
        self._history.see(time, pose)

    def push(self, features: Array, recognition: Recognition) -> list[Counted]:
        """Take one frame, and give the repetitions that it completes or confirms."""
        self._waiting.append((recognition.time, features, recognition.gesture))
        return self._examine(last=False) if len(self._waiting) == _BATCH else []

    def interrupt(self) -> list[Counted]:
        """The frames stop here, for now or for good. A repetition that was nearly back counts."""
        counted = self._examine(last=True)
        self._watches.clear()
        self._history.clear()
        return counted

    def _examine(self, *, last: bool) -> list[Counted]:
        if self._waiting:
            times, features, names = zip(*self._waiting, strict=True)
            self._waiting.clear()
            self._history.extend(times, np.array(features), names)
            self._watch(names[-1], times[-1])
        counted = []
        for gesture, watch in self._watches.items():
            for excursion in watch.finder.advance(last=last):
                usual = self.latest.measures.joint if self.latest and self.latest.gesture == gesture else ""
                if self._is_new(excursion) and (measures := measure(excursion, self._history, usual)):
                    watch.doubtful.append(_Doubtful(excursion, measures))
                    counted += self._judge(gesture, watch)
            if watch.doubtful and self._history.times[-1] < watch.doubtful[-1].excursion.end + _LATE:
                counted += self._judge(gesture, watch)
        return counted

    def _watch(self, named: str, now: float) -> None:
        counting = self.latest.gesture if self.latest else named
        for gesture in (named, counting):
            if gesture in self._cycles and gesture not in self._watches:
                since = self.latest.excursion.start if self.latest else -math.inf
                finder = ExcursionFinder(self._cycles[gesture], self._history, since)
                self._watches[gesture] = _Watch(finder, now)
        for gesture, watch in list(self._watches.items()):
            if gesture == named:
                watch.last_named = now
            elif gesture != counting and now - watch.last_named > _PATIENCE:
                del self._watches[gesture]

    def _is_new(self, excursion: Excursion) -> bool:
        """Several cycles may find the same movement, which counts once."""
        return not self.latest or (excursion.start + excursion.end) / 2 > self.latest.excursion.end

    def _judge(self, gesture: str, watch: _Watch) -> list[Counted]:
        """Count the newest excursion if it has earned it, with the like ones that led up to it."""
        newest = watch.doubtful[-1]
        if not self._is_new(newest.excursion):
            watch.doubtful.clear()
            return []
        name = self._name(newest.excursion)
        newest.named = name == gesture
        run = watch.doubtful = self._run(watch.doubtful)
        named_twice = newest.named and any(each.named for each in run[:-1])
        if not (named_twice or self._is_beyond_doubt(newest.excursion, gesture, name)):
            return []
        watch.doubtful = []
        before = self.latest.number if self.latest and self.latest.gesture == gesture else 0
        counted = [
            Counted(gesture, n, each.excursion, each.measures) for n, each in enumerate(run, before + 1)
        ]
        self.latest = counted[-1]
        return counted

    def _is_beyond_doubt(self, excursion: Excursion, gesture: str, name: str | None) -> bool:
        if not (latest := self.latest):
            return name == gesture
        likeness = excursion.likeness(latest.excursion)
        if latest.gesture != gesture:
            return name == gesture and likeness <= _ALIKE
        if likeness > _ALIKE:
            return name == gesture or (name is None and likeness > _THE_SAME)
        history = self._history
        still_named = name == history.names[-1] == gesture and history.times[-1] > excursion.start + _STALE
        return still_named and excursion.size > _FIDGET * latest.excursion.size

    def _run(self, doubtful: list[_Doubtful]) -> list[_Doubtful]:
        """The newest excursion, after those like it that came shortly before and are not yet counted."""
        run = doubtful[-1:]
        for earlier in reversed(doubtful[:-1]):
            this, following = earlier.excursion, run[0].excursion
            leads_up = following.start - this.end < _PATIENCE and this.likeness(following) > _ALIKE
            if leads_up and self._is_new(this):
                run.insert(0, earlier)
        return run

    def _name(self, excursion: Excursion) -> str | None:
        """The gesture named most. Later frames weigh more, as the first still carry the name before."""
        history = self._history
        names = history.names[history.frame(excursion.start) : history.frame(excursion.end + _LATE)]
        votes: Counter[str] = Counter()
        for weight, name in enumerate(names):
            if name in self._cycles:
                votes[name] += weight
        leader = max(votes, key=votes.__getitem__, default=None)
        return leader if leader and names.count(leader) >= _FEWEST_NAMED else None


def count_repetitions(motion: Motion, pack: Pack) -> Iterator[Counted]:
    """What a live counter would have given."""
    recogniser, counter = Recogniser(pack), RepetitionCounter(pack.cycles)
    seen = 0
    for block in feature_blocks(motion):
        if block.fresh:
            yield from counter.interrupt()
        while seen < len(motion) and motion.times[seen] <= block.times[-1]:
            counter.see(float(motion.times[seen]), motion.positions[seen])
            seen += 1
        for features, recognition in zip(block.values, recogniser.push(block), strict=True):
            yield from counter.push(features, recognition)
    yield from counter.interrupt()

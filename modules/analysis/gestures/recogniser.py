"""The live recogniser. It sees only the past, and is never told where a gesture starts."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kinesync.body import Motion
from kinesync.body.joints import Array

from ..features.anatomy import RATE
from ..features.catalogue import select
from ..features.extractor import FeatureBlock, feature_blocks
from .cycles import stances
from .pack import IDLE, OTHER, UNKNOWN, Pack
from .rhythm import Rhythm, RhythmTracker
from .windows import Summariser

_AMPLITUDES = np.array(select(["*_amplitude"]))
_STILLNESS = 0.09
"""L. A joint that has swept less than this in the last second is still."""
_HOLD_GESTURE = round(0.3 * RATE)
_HOLD_NOTHING = round(0.7 * RATE)
"""Frames that a new answer must last. Letting go is slower, since people pause between repetitions."""
_SMOOTHING = 0.2
_LOOK_BACK = 2 * RATE
"""Frames before a gesture is named that already count towards its rhythm."""


def is_moving(features: Array) -> NDArray[np.bool_]:
    """For each frame, whether the body moves. One joint alone must go twice as far, as trackers jitter."""
    return np.asarray(np.nansum(features[:, _AMPLITUDES] // _STILLNESS, axis=1) >= 2)


class Recognition(NamedTuple):
    time: float
    gesture: str
    """A gesture of the pack, `idle` or `unknown`."""
    confidence: float
    rhythm: Rhythm | None
    evidence: Array
    """This frame's probability for each of the pack's labels. All zero while the body is still."""


class Recogniser:
    """Follows one body."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._summariser = Summariser()
        self._belief = np.zeros(len(self._pack.labels))
        self._answer = self._candidate = IDLE
        self._disagreement = self._candidate_frames = 0
        self._agreement = 1.0
        self._history: deque[tuple[float, Array]] = deque(maxlen=_LOOK_BACK)
        self._tracker: RhythmTracker | None = None

    def push(self, block: FeatureBlock) -> Iterator[Recognition]:
        if block.fresh:
            self._start_afresh()
        probabilities, remoteness = self._pack.classifier.score(self._summariser.push(block.values))
        moving, stance = is_moving(block.values), stances(block.values)
        for frame, time in enumerate(block.times.tolist()):
            self._belief += _SMOOTHING * (probabilities[frame] - self._belief)
            best = int(self._belief.argmax())
            label = self._pack.labels[best]
            if not moving[frame]:
                label = IDLE
            elif label == OTHER or remoteness[frame, best] > 1:
                label = UNKNOWN
            self._history.append((time, stance[frame]))
            self._consider(label)
            evidence = probabilities[frame] * moving[frame]
            yield Recognition(time, self._answer, self._confidence(), self._rhythm(), evidence)

    def _consider(self, label: str) -> None:
        self._candidate_frames = self._candidate_frames + 1 if label == self._candidate else 1
        self._candidate = label
        self._agreement += _SMOOTHING * ((label == self._answer) - self._agreement)
        self._disagreement = 0 if label == self._answer else self._disagreement + 1
        if label in (IDLE, UNKNOWN):
            has_lasted = self._disagreement >= _HOLD_NOTHING
        else:
            has_lasted = self._candidate_frames >= _HOLD_GESTURE
        if has_lasted and label != self._answer:
            self._answer, self._tracker = label, None
            self._disagreement, self._agreement = 0, 1.0

    def _confidence(self) -> float:
        if self._answer in (IDLE, UNKNOWN):
            return self._agreement
        return float(self._belief[self._pack.labels.index(self._answer)])

    def _rhythm(self) -> Rhythm | None:
        if (cycle := self._pack.cycles.get(self._answer)) is None:
            return None
        news = [self._history[-1]] if self._tracker else self._history
        self._tracker = self._tracker or RhythmTracker()
        for time, stance in news:
            self._tracker.push(time, float(cycle.depth(stance)), float(cycle.leftness(stance)))
        return self._tracker.rhythm(self._history[-1][0])


def recognise(motion: Motion, pack: Pack) -> Iterator[Recognition]:
    """The answers that a live recogniser would give, frame by frame."""
    recogniser = Recogniser(pack)
    for block in feature_blocks(motion):
        yield from recogniser.push(block)


def likeliest(motion: Motion, pack: Pack) -> tuple[str, float]:
    """The gesture with the most evidence over a whole take, and its share of the evidence."""
    evidence = sum((each.evidence for each in recognise(motion, pack)), np.zeros(len(pack.labels)))
    if not evidence.any():
        return IDLE, 1.0
    label = pack.labels[evidence.argmax()]
    return UNKNOWN if label == OTHER else label, float(evidence.max() / evidence.sum())

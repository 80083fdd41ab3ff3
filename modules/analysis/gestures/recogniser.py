"""The live recogniser. It sees only the past, and is never told where a gesture starts."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kinesync.body import Motion
from kinesync.body.joints import Array

from ..features.anatomy import RATE
from ..features.extractor import FeatureBlock, feature_blocks
from .activity import MOVING, STIRRING, vigour
from .classifier import probabilities
from .cycles import stances
from .pack import IDLE, OTHER, UNKNOWN, Pack
from .rhythm import Rhythm, RhythmTracker
from .windows import RECIPES, Summariser

_SMOOTHING = 0.3
_CONVINCED, _PLAUSIBLE = 0.9, 0.1
"""The belief that a gesture needs to be announced, and to go on."""
_OTHERS_HANDICAP = 2.0
"""`other` is taken to be this much further away, since it holds scraps of everything, gestures included."""
_HOLD_GESTURE = 3
_HOLD_NOTHING = round(0.8 * RATE)
"""Frames that a new answer must last. Letting go is slower, since people pause between repetitions."""
_LOOK_BACK = 2 * RATE
"""Frames before a gesture is named that already count towards its rhythm."""


class Recognition(NamedTuple):
    time: float
    gesture: str
    """A gesture of the pack, `idle` or `unknown`."""
    confidence: float
    rhythm: Rhythm | None
    distances: Array
    """From this frame's window to each of the pack's labels."""
    vigour: float


class Recogniser:
    """Follows one body."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._recipe = recipe = RECIPES[pack.method]
        self._leg_columns = np.flatnonzero(recipe.columns(legs=True) & ~recipe.columns(legs=False))
        self._handicaps = np.array([_OTHERS_HANDICAP if label == OTHER else 1 for label in pack.labels])
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._summariser = Summariser(self._recipe)
        self._belief = np.zeros(len(self._pack.labels))
        self._answer = self._candidate = IDLE
        self._disagreement = self._candidate_frames = 0
        self._agreement = 1.0
        self._history: deque[tuple[float, Array]] = deque(maxlen=_LOOK_BACK)
        self._tracker: RhythmTracker | None = None

    def push(self, block: FeatureBlock) -> Iterator[Recognition]:
        if block.fresh:
            self._start_afresh()
        distances, remoteness = self._measure(self._summariser.push(block.values))
        chances, stance = probabilities(distances * self._handicaps), stances(block.values)
        for frame, (time, lively) in enumerate(
            zip(block.times.tolist(), vigour(block.values).tolist(), strict=True)
        ):
            self._belief += _SMOOTHING * (chances[frame] - self._belief)
            self._history.append((time, stance[frame]))
            self._consider(self._impression(remoteness[frame], lively))
            yield Recognition(
                time, self._answer, self._confidence(), self._rhythm(), distances[frame], lively
            )

    def _measure(self, summaries: Array) -> tuple[Array, Array]:
        """The distance to each label, and that as a share of the label's reach."""
        whole, upper = self._pack.whole_body, self._pack.upper_body
        distances = whole.distances(summaries)
        remoteness = distances / whole.reach
        if (missing := np.isnan(summaries)).any():
            legless = missing[:, self._leg_columns].mean(axis=1) > 0.5
            distances[legless] = upper.distances(summaries[legless])
            remoteness[legless] = distances[legless] / upper.reach
        return distances, remoteness

    def _impression(self, remoteness: Array, lively: float) -> str:
        """What this frame alone would answer."""
        labels = self._pack.labels
        claims = [(int(self._belief.argmax()), _CONVINCED)]
        if self._answer in self._pack.cycles:
            claims.append((labels.index(self._answer), _PLAUSIBLE))
        for index, needed in claims:
            label = labels[index]
            is_active = lively >= STIRRING or label in self._pack.held
            if (
                label in self._pack.cycles
                and is_active
                and self._belief[index] >= needed
                and remoteness[index] <= 1
            ):
                return label
        return UNKNOWN if lively >= MOVING else IDLE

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
    answers = list(recognise(motion, pack))
    lively = np.array([answer.vigour for answer in answers])
    if lively.max() < STIRRING and all(answer.gesture == IDLE for answer in answers):
        return IDLE, 1.0
    settled = np.minimum(np.arange(1, len(answers) + 1) / RATE, 1)  # The first windows hold little.
    shares = evidence(np.array([answer.distances for answer in answers]), lively * settled, pack.labels)
    label = pack.labels[shares.argmax()]
    return UNKNOWN if label == OTHER else label, float(shares.max())


def evidence(distances: Array, lively: Array, labels: tuple[str, ...]) -> Array:
    """Each label's share, rest aside, of the belief over some windows. Lively ones count for more."""
    weights = lively + 0.01
    shares: Array = (
        weights @ probabilities(np.where(np.array(labels) == IDLE, np.inf, distances)) / weights.sum()
    )
    return shares

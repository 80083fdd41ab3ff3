"""The live recogniser. It sees only the past, and is never told where a gesture starts."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kinesync.body import Motion
from kinesync.body.joints import Array

from ..features.anatomy import RATE
from ..features.extractor import FeatureBlock, feature_blocks
from ..trail import Stride
from .activity import MOVING, STIRRING, vigour
from .classifier import probabilities
from .cycles import stances
from .pack import IDLE, OTHER, UNKNOWN, Pack
from .rhythm import Rhythm, RhythmTracker
from .windows import RECIPES, WINDOW, Summariser

_GLANCE = 2
"""Frames from one look at the window to the next."""
_SMOOTHING = 0.5
_CONVINCED, _PLAUSIBLE = 0.86, 0.1
"""The belief that a gesture needs to be announced, and to go on."""
_LEEWAY = 2.0
"""How many times its profile's reach a gesture may stray, once announced."""
_OTHERS_HANDICAP = 2.0
"""`other` is taken to be this much further away, since it holds scraps of everything, gestures included."""
_LETTING_GO = 0.8
"""Seconds for which a gesture must be gone, since people pause between repetitions."""
_LOOK_BACK = 2 * RATE
"""Frames before a gesture is named that already count towards its rhythm."""


class Recognition(NamedTuple):
    time: float
    gesture: str
    """A gesture of the pack, `idle` or `unknown`."""
    confidence: float
    rhythm: Rhythm | None
    distances: Array
    """From the latest window to each of the pack's labels."""
    vigour: float


class _Look(NamedTuple):
    distances: Array
    remoteness: Array
    """Each distance as a share of its label's reach."""
    chances: Array
    posture: Array


def _hesitation(duration: float) -> float:
    """Seconds that a gesture must lead to be announced. A brief one has none to spare."""
    return min(0.3 * (duration - 1.6), 0.7)


class Recogniser:
    """Follows one body."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._recipe = recipe = RECIPES[pack.method]
        self._leg_columns = np.flatnonzero(recipe.columns(legs=True) & ~recipe.columns(legs=False))
        self._handicaps = np.array([_OTHERS_HANDICAP if label == OTHER else 1 for label in pack.labels])
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._summariser, self._stride = Summariser(self._recipe), Stride(_GLANCE)
        self._belief = self._distances = np.zeros(len(self._pack.labels))
        self._answer = self._candidate = IDLE
        self._disagreement = self._candidate_looks = 0
        self._agreement = 1.0
        self._history: deque[tuple[float, Array]] = deque(maxlen=_LOOK_BACK)
        self._tracker: RhythmTracker | None = None

    def push(self, block: FeatureBlock) -> Iterator[Recognition]:
        if block.fresh:
            self._start_afresh()
        due = self._stride.due(len(block.times))
        looks, looked_at = self._look(self._summariser.push(block.values, due)), range(len(block.times))[due]
        frames = zip(block.times.tolist(), stances(block.values), vigour(block.values).tolist(), strict=True)
        for frame, (time, stance, lively) in enumerate(frames):
            self._history.append((time, stance))
            if frame in looked_at:
                look = next(looks)
                self._distances = look.distances
                self._belief = self._belief + _SMOOTHING * (look.chances - self._belief)
                self._consider(self._impression(look, lively))
            yield Recognition(time, self._answer, self._confidence(), self._rhythm(), self._distances, lively)

    def _look(self, summaries: Array) -> Iterator[_Look]:
        whole, upper = self._pack.whole_body, self._pack.upper_body
        distances = whole.distances(summaries)
        remoteness = distances / whole.reach
        if (missing := np.isnan(summaries)).any():
            legless = missing[:, self._leg_columns].mean(axis=1) > 0.5
            distances[legless] = upper.distances(summaries[legless])
            remoteness[legless] = distances[legless] / upper.reach
        chances = probabilities(distances * self._handicaps)
        yield from map(_Look, distances, remoteness, chances, self._recipe.postures(summaries))

    def _impression(self, look: _Look, lively: float) -> str:
        """What this look alone would answer."""
        labels = self._pack.labels
        leader = labels[self._belief.argmax()]
        for label in dict.fromkeys((leader, self._answer)):
            needed, reach = (_PLAUSIBLE, _LEEWAY) if label == self._answer else (_CONVINCED, 1)
            if (
                (profile := self._pack.profiles.get(label))
                and (lively >= STIRRING or profile.held)
                and self._belief[index := labels.index(label)] >= needed
                and look.remoteness[index] <= 1
                and profile.remoteness(look.posture) <= reach
            ):
                return label
        return UNKNOWN if lively >= MOVING else IDLE

    def _consider(self, label: str) -> None:
        self._candidate_looks = self._candidate_looks + 1 if label == self._candidate else 1
        self._candidate = label
        self._agreement += _SMOOTHING * ((label == self._answer) - self._agreement)
        self._disagreement = 0 if label == self._answer else self._disagreement + 1
        if profile := self._pack.profiles.get(label):
            has_lasted = self._candidate_looks * _GLANCE / RATE >= _hesitation(profile.duration)
        else:
            has_lasted = self._disagreement * _GLANCE / RATE >= _LETTING_GO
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
    if np.isnan(motion.positions).all():
        return UNKNOWN, 0.0
    answers = list(recognise(motion, pack))
    lively = np.array([answer.vigour for answer in answers])
    if lively.max() < STIRRING and all(answer.gesture == IDLE for answer in answers):
        return IDLE, 1.0
    frames = np.arange(1, len(answers) + 1)
    # The first windows hold little, and the paper's recipe was trained on full ones alone.
    settled = frames >= min(WINDOW, len(frames)) if pack.method == "pca" else np.minimum(frames / RATE, 1)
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

"""Fits a pack to takes of one repetition each, and finds out how good it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from kinesync import KinesyncError
from kinesync.body.joints import Array

from ..features.anatomy import RATE
from .classifier import Classifier
from .cycles import fit_cycle
from .examples import Examples, Sample, examples, rests
from .fitting import fit_classifier
from .pack import IDLE, OTHER, Pack
from .profile import Profile, fit_profile
from .recogniser import evidence
from .windows import RECIPES, Method

AGENT = "(agent)"
"""The person of takes that the agent itself performs. They are never held out."""

_FOLDS = 3
_REACH = 3.0
"""How many times further than is usual for a held-out take a window may be, and still count."""
_STRANGERS = 4.0
"""How much further other people land, for a gesture that only one person has shown."""


@dataclass(frozen=True)
class Validation:
    """What the pack's recipe makes of takes that it was not trained on."""

    by_person: bool
    verdicts: list[tuple[str, Array]]
    """For each such take, its true label and each label's share of the evidence."""


def train(
    samples: Sequence[Sample],
    mirrored: Mapping[str, bool],
    models: Mapping[str, Sample],
    method: Method = "lda",
) -> tuple[Pack, Validation]:
    """`models` give, per gesture, one repetition on the left at the size that is to count as 1."""
    gestures = sorted({sample.take.label for sample in samples} - {OTHER})
    if not gestures:
        raise KinesyncError(
            f"there is no gesture to learn. Put takes in a folder that is not named '{OTHER}'."
        )
    samples = [*samples, *(rests(samples) if method == "lda" else ())]
    trainer = _Trainer(samples, mirrored, method)
    with threadpool_limits(1):  # More are no quicker, and on a busy machine they wait on each other.
        whole_body, validation = trainer.calibrated(legs=True, folds=_FOLDS)
        upper_body, _ = trainer.calibrated(legs=False, folds=1)

    cycles, profiles = {}, {}
    for gesture in gestures:
        own = [sample for sample in samples if sample.take.label == gesture]
        model = models[gesture]
        cycles[gesture] = fit_cycle([sample.own_features for sample in own], model.features)
        people = [sample for sample in own if sample.take.person != AGENT]
        frames = min(np.median([len(sample.own_features) for sample in people]), len(model.features))
        held = np.mean([sample.is_held for sample in people]) > 0.5
        profiles[gesture] = trainer.profile(gesture, float(frames / RATE), held=bool(held))
    return Pack(trainer.labels, method, whole_body, upper_body, cycles, profiles), validation


class _Trainer:
    def __init__(self, samples: Sequence[Sample], mirrored: Mapping[str, bool], method: Method) -> None:
        takes = [sample.take for sample in samples]
        self.labels = tuple(sorted({take.label for take in takes}))
        self._method: Method = method
        self._examples = examples(samples, [mirrored.get(take.label, True) for take in takes], method)
        self._label_of = np.array([self.labels.index(take.label) for take in takes])

        # Whole people are held out where a gesture has several, else whole takes. Never overlapping windows.
        people = [{take.person for take in takes if take.label == label} - {AGENT} for label in self.labels]
        self._several = np.array([len(group) > 1 for group in people])
        everyone = sorted(set().union(*people))
        self._fold_of = np.full(len(takes), -1)
        for index, (take, label) in enumerate(zip(takes, self._label_of, strict=True)):
            if take.person != AGENT:
                turn = np.count_nonzero(self._label_of[:index] == label)
                self._fold_of[index] = (
                    everyone.index(take.person) if self._several[label] else turn
                ) % _FOLDS

    def calibrated(self, *, legs: bool, folds: int) -> tuple[Classifier, Validation]:
        """A classifier that knows how far is too far, from how far held-out takes land."""
        columns, everything = RECIPES[self._method].columns(legs=legs), self._examples
        labels, fold_of = self._label_of[everything.samples], self._fold_of[everything.samples]
        distances = np.full((len(labels), len(self.labels)), np.inf)
        tested = np.zeros(len(labels), dtype=bool)
        for fold in range(folds):
            known = np.unique(labels[fold_of != fold])
            if (held := (fold_of == fold) & np.isin(labels, known)).any():
                classifier = self._fit(everything[fold_of != fold], columns)
                distances[np.ix_(held, known)] = classifier.distances(everything.summaries[held])
                tested |= held
        classifier = self._fit(everything, columns)
        own = np.where(tested, distances[np.arange(len(labels)), labels], np.nan)
        return replace(classifier, reach=self._reach(own, labels)), self._validation(
            distances[tested], everything[tested]
        )

    def profile(self, gesture: str, duration: float, *, held: bool) -> Profile:
        label = self.labels.index(gesture)
        own = self._examples[self._label_of[self._examples.samples] == label]
        postures, folds = RECIPES[self._method].postures(own.summaries), self._fold_of[own.samples]
        return fit_profile(postures, folds, several_people=self._several[label], duration=duration, held=held)

    def _fit(self, chosen: Examples, columns: NDArray[np.bool_]) -> Classifier:
        return fit_classifier(chosen.summaries, self._label_of[chosen.samples], columns, self._method)

    def _reach(self, own_distances: Array, labels: NDArray[np.intp]) -> Array:
        tested = ~np.isnan(own_distances)
        if not tested.any():
            return np.full(len(self.labels), np.inf)
        overall = float(np.median(own_distances[tested]))
        groups = (own_distances[tested & (labels == label)] for label in range(len(self.labels)))
        # Takes that happen to be very alike should not make their gesture fussier than the rest.
        usual = np.array([max(np.median(group), overall) if len(group) else overall for group in groups])
        reach: Array = np.maximum(usual, 1) * _REACH * np.where(self._several, 1, _STRANGERS)
        return reach

    def _validation(self, distances: Array, tested: Examples) -> Validation:
        verdicts = []
        for sample in np.unique(tested.samples):
            if (label := self.labels[self._label_of[sample]]) != IDLE:
                rows = tested.samples == sample
                verdicts.append((label, evidence(distances[rows], tested.vigour[rows], self.labels)))
        gestures = [label not in (IDLE, OTHER) for label in self.labels]
        return Validation(bool(self._several[gestures].all()), verdicts)

"""Fits an expression model, and judges it on people whom it has not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import GroupKFold
from sklearn.svm import SVR

from kinesync.body.joints import Array

from .examples import Example
from .expression import CUES, SCALES, ExpressionModel, formula

_MOST_EXAMPLES = 3000
"""Of one fit, whose time grows with their square. Neighbours in time say much the same anyway."""
_MOST_FOLDS = 10
_LEAST_SPREAD = 0.005
"""About the tracker's noise, so that a cue that never moved is not magnified."""


@dataclass(frozen=True, eq=False)
class Validation:
    """Each array is (examples, `SCALES`). `mean` and `model` were fitted without the example's person."""

    truth: Array
    mean: Array
    formula: Array
    model: Array

    def error(self, guesses: Array) -> Array:
        """Root mean square, for each scale."""
        errors: Array = np.sqrt(np.square(guesses - self.truth).mean(axis=0))
        return errors

    def concordance(self, guesses: Array) -> Array:
        """Lin's coefficient, for each scale: 1 for agreement, 0 for none."""
        unrelated = guesses.var(axis=0) + self.truth.var(axis=0) + (guesses - self.truth).mean(axis=0) ** 2
        coefficients: Array = 1 - (self.error(guesses) ** 2 + 1e-12) / (unrelated + 1e-12)
        return coefficients

    def describe(self) -> Iterator[str]:
        yield f"{'':20}" + "".join(f"{scale + ' error':>15}{'concordance':>13}" for scale in SCALES)
        rows = {"Predicting the mean": self.mean, "The formula": self.formula, "This model": self.model}
        for name, guesses in rows.items():
            figures = zip(self.error(guesses), self.concordance(guesses), strict=True)
            yield f"{name:20}" + "".join(f"{error:15.3f}{agreement:z13.2f}" for error, agreement in figures)
        for scale, error, baseline in zip(SCALES, self.error(self.model), self.error(self.mean), strict=True):
            if error >= 0.95 * baseline:
                yield f"For {scale} it is hardly better than the mean, or worse. Do not rely on it."


def fit(examples: Sequence[Example]) -> ExpressionModel:
    """The settings are fixed, so that `validate` is not flattered by a search among them."""
    chosen = np.random.default_rng(0).permutation(len(examples))[:_MOST_EXAMPLES]
    cues = np.array([examples[index].cues for index in chosen])
    ratings = np.array([examples[index].ratings for index in chosen])
    widths = np.maximum(cues.std(axis=0), _LEAST_SPREAD) * np.sqrt(2 * len(CUES))
    weights, intercepts = np.zeros_like(ratings), np.zeros(len(SCALES))
    for scale, rated in enumerate(ratings.T):
        machine = SVR(C=1.0, epsilon=0.1, gamma=1.0).fit(cues / widths, rated)
        weights[machine.support_, scale], intercepts[scale] = machine.dual_coef_[0], machine.intercept_[0]
    supports = weights.any(axis=1)
    return ExpressionModel(widths, cues[supports], weights[supports], intercepts)


def validate(examples: Sequence[Example]) -> Validation:
    """There must be two people or more."""
    people, truth = [each.person for each in examples], np.array([each.ratings for each in examples])
    mean, predicted = np.empty_like(truth), np.empty_like(truth)
    for taught, held_out in GroupKFold(min(len(set(people)), _MOST_FOLDS)).split(truth, groups=people):
        model = fit([examples[index] for index in taught])
        mean[held_out] = truth[taught].mean(axis=0)
        predicted[held_out] = [model(examples[index].cues) for index in held_out]
    return Validation(truth, mean, np.array([formula(each.cues) for each in examples]), predicted)

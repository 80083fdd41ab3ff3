"""What a gesture is like in itself, whatever else was taught.

A classifier attends only to what tells its gestures apart, and so finds a stranger near one of them.
A profile asks whether the body is really in a posture that the gesture has.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kinesync.body.joints import Array

_MOST_POSTURES = 128
_REACH = 2.3
"""How many times further than is usual for a held-out take a posture may be, as squared distances."""
_LEAST_USUAL = 0.15
"""L². Takes that happen to be very alike say little of the next person."""
_STRANGERS = 6.0
"""How much further other people land, for a gesture that only one person has shown."""


@dataclass(frozen=True, eq=False)
class Profile:
    postures: Array
    """(postures, coordinates), in body lengths, from a sample of its training windows. NaN where unseen."""
    reach: float
    """The squared distance from the nearest of them within which a window can be this gesture."""
    duration: float
    """Seconds that a repetition usually takes."""
    held: bool
    """Whether it is a posture, and so goes on while the body is still."""

    def remoteness(self, posture: Array) -> float:
        """Up to 1 within reach. What is unseen, here or in the takes, is left out."""
        return float(_nearest(posture[None], self.postures)[0]) / self.reach


def fit_profile(
    postures: Array, folds: NDArray[np.intp], *, several_people: bool, duration: float, held: bool
) -> Profile:
    """`folds` says with which others each posture is held out. One of -1 never is."""
    apart = [
        _nearest(_sample(postures[folds == fold]), _sample(postures[folds != fold]))
        for fold in np.unique(folds[folds >= 0])
        if (folds != fold).any()
    ]
    usual = float(np.median(np.concatenate(apart))) if apart else _LEAST_USUAL
    reach = _REACH * max(usual * (1 if several_people else _STRANGERS), _LEAST_USUAL)
    return Profile(_sample(postures), reach, duration, held)


def _sample(postures: Array) -> Array:
    return np.random.default_rng(0).permutation(postures)[:_MOST_POSTURES]


def _nearest(postures: Array, references: Array) -> Array:
    gaps = postures[:, None] - references
    squares = np.vecdot(gaps, gaps)
    if np.isnan(squares).any():
        squares = np.nansum(gaps * gaps, axis=2)
    nearest: Array = np.minimum.reduce(squares, 1)
    return nearest

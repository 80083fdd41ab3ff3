"""From readings at moments to stretches of time."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..body.joints import Array

LONGEST_GAP = 0.5
"""Seconds. After a longer silence, a reading no longer stands."""


@dataclass(frozen=True)
class Period:
    """The part of a run that is measured."""

    start: float
    """The run's clock at 0."""
    begin: float
    end: float

    def place(self, moment: float) -> float | None:
        """Seconds from the start, for a moment on the run's clock that lies in the period."""
        time = moment - self.start
        return time if self.begin <= time < self.end else None


class Stretches(NamedTuple):
    first: NDArray[np.intp]
    """Each one's first reading."""
    time: Array
    duration: Array


def lifetimes(times: Array) -> Array:
    """How long each reading stands: until the next, or for a usual step if a gap follows."""
    steps = np.diff(times, append=np.inf)
    is_short = steps <= LONGEST_GAP
    return np.where(is_short, steps, np.median(steps[is_short]) if is_short.any() else 0.0)


def stretches(times: Array, *labels: NDArray[Any]) -> Stretches:
    """Runs of readings with the same labels, and no gap."""
    begins = np.diff(times, prepend=-np.inf) > LONGEST_GAP
    for each in labels:
        begins[1:] |= each[1:] != each[:-1]
    first = np.flatnonzero(begins)
    return Stretches(first, times[first], np.add.reduceat(lifetimes(times), first))


def standing(times: Array, moments: Array) -> NDArray[np.intp]:
    """The reading that stands at each moment, or -1."""
    if not len(times):
        return np.full(len(moments), -1)
    latest = np.searchsorted(times, moments, side="right") - 1
    return np.where(moments - times[latest] <= LONGEST_GAP, latest, -1)


def means_by(groups: NDArray[np.intp], values: NDArray[Any], count: int) -> Array:
    """The mean of each group's finite values, or NaN."""
    known = np.isfinite(values)
    sizes = np.bincount(groups[known], minlength=count)
    return np.bincount(groups[known], values[known], count) / np.where(sizes, sizes, np.nan)

"""From a face's measures to the few numbers that puppet an avatar's."""

from dataclasses import dataclass

import numpy as np

from kinesync.body.joints import Array

from .measures import BROWS, EYES, INNER_BROWS, Measure

_SIDES_APART_UNTIL, _SIDES_AS_ONE_FROM = 10.0, 30.0
"""Degrees of yaw. The far side of a turned face is guessed, and its error is the near side's reversed."""
_SHUT, _OPEN = 0.55, 0.8
"""An eye's opening as a share of its own at rest. The landmarks of a shut eye stay well apart."""
_NARROWEST_EYE = 0.02


def change_from(rest: Array, measures: Array, yaw: float) -> Array:
    """Each measure less its own at rest; for the eyes, as a share of that."""
    change = measures - rest
    change[EYES] /= np.maximum(rest[EYES], _NARROWEST_EYE)
    joined = np.interp(abs(yaw), (_SIDES_APART_UNTIL, _SIDES_AS_ONE_FROM), (0, 1))
    for sides in (BROWS, INNER_BROWS, EYES):
        change[sides] += joined * (change[sides].mean() - change[sides])
    return change


def ramp(change: float, full: float, ignored: float = 0.02) -> float:
    """0 for a change as small as the tracker's noise, rising to 1 at `full`."""
    return float(min(max((change - ignored) / (full - ignored), 0.0), 1.0))


def mouth_opening(gap: float) -> float:
    return ramp(gap, 0.35, ignored=0.03)


def brow_lift(height: float) -> float:
    return ramp(height, 0.08) - ramp(-height, 0.06)


def smile(change: Array) -> float:
    """A smile draws the corners out as well as up. Pursed lips are no frown, so only their drop makes one."""
    lift, width = change[Measure.CORNER_LIFT], change[Measure.MOUTH_WIDTH]
    return ramp(lift + width / 2, 0.15, ignored=0.04) - ramp(-lift, 0.08, ignored=0.03)


@dataclass(frozen=True)
class Openings:
    """As the fields of `Face` with the same names."""

    mouth_open: float
    smile: float
    left_brow: float
    right_brow: float
    left_eye_open: float
    right_eye_open: float

    @classmethod
    def of(cls, change: Array) -> "Openings":
        return cls(
            mouth_opening(change[Measure.MOUTH_GAP]),
            smile(change),
            *(brow_lift(height) for height in change[BROWS]),
            *(ramp(1 + eye, _OPEN, ignored=_SHUT) for eye in change[EYES]),
        )

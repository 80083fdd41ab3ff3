"""Distances on a face, and how they differ from the person's own at rest."""

from collections import deque
from enum import IntEnum

import numpy as np

from kinesync.body.face import middle, pair
from kinesync.body.joints import Array


class Measure(IntEnum):
    """In spans of the eyes' outer corners. Fitted models rely on these staying as they are."""

    MOUTH_GAP = 0
    MOUTH_WIDTH = 1
    CORNER_LIFT = 2
    LIP_THICKNESS = 3
    BROW_GAP = 4
    LEFT_BROW = 5
    RIGHT_BROW = 6
    LEFT_INNER_BROW = 7
    RIGHT_INNER_BROW = 8
    LEFT_EYE = 9
    RIGHT_EYE = 10


BROWS = [Measure.LEFT_BROW, Measure.RIGHT_BROW]
INNER_BROWS = [Measure.LEFT_INNER_BROW, Measure.RIGHT_INNER_BROW]
EYES = [Measure.LEFT_EYE, Measure.RIGHT_EYE]

_EYE_CORNERS = [pair("eye_outer"), pair("eye_inner")]
_UPPER_LIDS = [pair("upper_lid_outer"), pair("upper_lid"), pair("upper_lid_inner")]
_LOWER_LIDS = [pair("lower_lid_outer"), pair("lower_lid"), pair("lower_lid_inner")]
_ARCHES = [pair("brow_outer"), pair("brow"), pair("brow_inner")]
_BROW_HEADS, _MOUTH_CORNERS = pair("brow_head"), pair("mouth_corner")
_LIPS = [middle(name) for name in ("upper_lip", "opening_top", "opening_bottom", "lower_lip")]
_NOSTRILS = pair("nostril")
_CORNERS_FOLLOW_JAW = 0.4
"""The share of the mouth's opening by which its corners sink, with no change of expression."""

_LEARN_EVERY = 0.2
_REMEMBERED = 600
"""Glimpses: two minutes of them."""
_RESTING_QUANTILES = np.array([0.1 if each is Measure.MOUTH_GAP else 0.5 for each in Measure])
"""A face is mostly at rest, but a talker's mouth is mostly open."""
_ALIKE_WITHIN = 12.0
"""Degrees within which two directions of the head show the face alike."""
_UNLIKE_WEIGHT = 0.02


def measure(points: Array) -> Array:
    """Each `Measure` of (`LANDMARKS`, 3). None uses depth, which a camera only guesses."""
    x, y, _ = points.T
    upper_lip, gap, lower_lip = -np.diff(y[_LIPS])
    eye_level = y[_EYE_CORNERS].mean(axis=0)
    return np.array(
        [
            gap,
            np.ptp(x[_MOUTH_CORNERS]),
            np.mean(y[_MOUTH_CORNERS] - y[_NOSTRILS]) + _CORNERS_FOLLOW_JAW * gap,
            upper_lip + lower_lip,
            np.ptp(x[_BROW_HEADS]),
            *(y[_ARCHES].mean(axis=0) - eye_level),
            *(y[_BROW_HEADS] - eye_level),
            *(y[_UPPER_LIDS] - y[_LOWER_LIDS]).mean(axis=0),
        ]
    )


class RestingFace:
    """A person's usual measures, learnt as they are seen.

    A tracker's errors depend on where the head points, so glimpses from a like direction count most.
    """

    def __init__(self) -> None:
        self._glimpses: deque[Array] = deque(maxlen=_REMEMBERED)
        self._due = -np.inf

    def update(self, time: float, direction: Array, measures: Array) -> Array:
        """The measures at rest, for a head with this yaw and pitch."""
        if time >= self._due:
            self._due = time + _LEARN_EVERY
            self._glimpses.append(np.concatenate((direction, measures)))
            self._directions, seen = np.hsplit(np.array(self._glimpses), [len(direction)])
            self._order, self._sorted = seen.T.argsort(), np.sort(seen.T)
        apart = np.linalg.norm(self._directions - direction, axis=1) / _ALIKE_WITHIN
        weights = _UNLIKE_WEIGHT + np.exp(-0.5 * apart**2)
        shares = weights[self._order].cumsum(axis=1) / weights.sum()
        rest: Array = self._sorted[range(len(Measure)), (shares < _RESTING_QUANTILES[:, None]).sum(axis=1)]
        return rest

"""What a repetition was like, read from the joint that went furthest."""

from typing import NamedTuple

import numpy as np

from kinesync.body import JOINTS, Joint
from kinesync.body.joints import Array, opposite

from ..features.anatomy import FREE_JOINTS, RATE, lengths
from .excursions import Excursion
from .history import History
from .smoothness import sparc

_FREE = [JOINTS.index(joint) for joint in FREE_JOINTS]
_TRUNK = [Joint.NECK, Joint.TORSO, Joint.LEFT_HIP, Joint.RIGHT_HIP]
_SEEN = 0.6
"""The share of a repetition for which a joint must be seen to speak for it."""
_LOYALTY = 2.0
"""How many times further another joint must go to take over from the usual one, or from its twin."""
_WALKING = 0.45
"""m/s from where the trunk starts to where it ends. Exercises come back, or advance more slowly."""


class Measures(NamedTuple):
    joint: str
    distance: float
    """Metres from where the joint started to its furthest point."""
    smoothness: float


def measure(excursion: Excursion, history: History, usual: str = "") -> Measures | None:
    """None if the body was walking, or hardly seen. The `usual` joint is kept to, so that a set compares."""
    positions = history.motion(excursion.start, excursion.end).positions
    speeds = history.speeds[history.frame(excursion.start) : history.frame(excursion.end) + 1]
    if len(positions) < 3 or _drift(positions) > _WALKING * (excursion.end - excursion.start):
        return None
    distances = {
        index: _furthest(positions[:, _FREE[index]])
        for index in np.flatnonzero(np.isfinite(speeds).mean(axis=0) >= _SEEN).tolist()
    }
    if not distances:
        return None
    favoured = (usual, opposite(usual))
    leader = max(distances, key=lambda n: distances[n] * (_LOYALTY if FREE_JOINTS[n] in favoured else 1))
    seen = np.flatnonzero(np.isfinite(speeds[:, leader]))
    speed = np.interp(np.arange(len(speeds)), seen, speeds[seen, leader])
    return Measures(FREE_JOINTS[leader], distances[leader], sparc(speed, RATE))


def _drift(positions: Array) -> float:
    over_the_floor = lengths((positions[-1] - positions[0])[_TRUNK, ::2])
    return float(min(over_the_floor[np.isfinite(over_the_floor)], default=0))


def _furthest(path: Array) -> float:
    path = path[np.isfinite(path[:, 0])]
    # The median of three neighbours ignores a tracker's jump.
    steady = np.sort((path[:-2], path[1:-1], path[2:]), axis=0)[1]
    return float(lengths(steady - steady[:1]).max(initial=0))

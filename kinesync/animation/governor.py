"""The speed limit. It slows the body's whole clock, so that paths and contacts stay as they are."""

import math

import numpy as np

from ..body.joints import Array
from .easing import at_most
from .measures import FOREARM, UPPER_ARM
from .posture import per_channel

_LIMIT = 6.0
"""Metres a second, as estimated here. True speeds can be a quarter higher."""


def _levers(side: str) -> tuple[Array, Array]:
    """Metres that a hand and a foot move per unit of each channel, roughly."""
    arm = {"out": UPPER_ARM + FOREARM, "forward": UPPER_ARM + FOREARM, "elbow": FOREARM, "twist": 0.2}
    hand = {"hips": 1.0, "chest": 0.7} | {f"{side}_arm.{name}": lever for name, lever in arm.items()}
    foot = {f"{side}_foot": 1.0, "foot.heel": 0.0, "foot.turn": 0.0, "hips.jump": 1.0}
    return per_channel(hand), per_channel(foot)


_SQUARED_LEVERS = np.array([*_levers("left"), *_levers("right")]) ** 2


def pace(velocity: Array) -> float:
    """The share of real time at which a posture that changes this fast may run."""
    speed = math.sqrt(max(_SQUARED_LEVERS.dot(velocity * velocity).tolist()))
    return at_most(speed, _LIMIT, 0.5) / speed if speed else 1.0

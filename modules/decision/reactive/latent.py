"""The path of the latent, which is the manner in which the model answers."""

from math import exp, sqrt

import numpy as np
from numpy.random import Generator

from kinesync.body.joints import Array

from .channels import LATENT

VARIETY = 1.0
"""The usual spread, which is the prior's."""
_WANDER, _EASE = 2.5, 0.35
"""Seconds in which the wandering forgets itself, and of each of the two filters that smooth it."""


class Latent:
    """Wanders about a centre. Whatever is set, its value and its velocity change smoothly."""

    def __init__(self, rng: Generator, spread: float = VARIETY) -> None:
        self.spread = spread
        self.centre: Array = np.zeros(LATENT)
        self._rng = rng
        self._noise = rng.standard_normal(LATENT)
        self._halfway = self.value = spread * self._noise

    def step(self, dt: float) -> Array:
        kept, share = exp(-dt / _WANDER), 1 - exp(-dt / _EASE)
        self._noise = self._rng.normal(0, sqrt(1 - kept * kept), LATENT) + kept * self._noise
        self._halfway = self._halfway + share * (self.centre + self.spread * self._noise - self._halfway)
        self.value = self.value + share * (self._halfway - self.value)
        return self.value

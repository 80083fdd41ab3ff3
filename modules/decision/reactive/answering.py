"""The model as a behaviour of the alive engine, whose modes move the latent."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from kinesync.animation.spatial import Vector
from kinesync.body import Joint
from kinesync.messages import Mode

from ..coupling import Aspect, Reading
from ..engine import Behaviour, Situation
from ..rules import Parameter
from .channels import LATENT
from .latent import Latent
from .sighting import between

_STILL = 0.08
"""Metres a second."""
_SMOOTHING = 1.5
_SETTLED = 8.0
"""Seconds of co-regulation before a partner's change counts. Free movement changes all the time."""
_CALM = 0.4
"""The share of its spread that the latent keeps under the engine, so that the modes' changes stand out."""


def _alike(a: float, b: float) -> float:
    return (min(a, b) + _STILL) / (max(a, b) + _STILL)


class Answering(Behaviour):
    """Co-regulation is the model's own answer. The other modes move the latent, a little or far."""

    aspects = (Aspect("pace", 2, _alike), Aspect("reach", 1, _alike))

    def __init__(self, rng: Generator, variety: float) -> None:
        self.alive = False
        """While this is false, only a cue changes the mode."""
        self.latent = Latent(rng, variety)
        self.reason = ""
        self.parameters = {
            "variety": Parameter(variety, 0, 2),
            "variation": Parameter(0.8, 0, 2),
            "innovation": Parameter(1.6, 0, 2),
        }
        self._rng = rng
        self._settled = 0.0

    def co_regulation(self, situation: Situation) -> None:
        self.latent.centre = np.zeros(LATENT)
        self._settled = self._settled + situation.dt if situation.partner else 0.0
        self._go_on(situation, "answers its partner")

    def variability(self, situation: Situation) -> Mode | None:
        self._settled = 0.0
        if situation.initiator == "partner":
            return self._go_on(situation, "follows its partner's change")
        if situation.entered:
            self._move(self.parameters["variation"].value)
        return self._go_on(situation, "varies its manner")

    def innovation(self, situation: Situation) -> Mode | None:
        self._settled = 0.0
        if situation.entered:
            self._move(self.parameters["innovation"].value)
        return self._go_on(situation, "tries a new manner")

    def interpret(self, partner: Reading) -> Mode | None:
        return Mode.MODE_VARIABILITY if self._settled > _SETTLED else None

    def is_still(self, reading: Reading) -> bool:
        return float(reading["pace"]) < _STILL

    @property
    def busy(self) -> bool:
        return not self.alive

    def _move(self, size: float) -> None:
        """To where the latent's values have that root mean square, and away from where they are."""
        direction = self._rng.standard_normal(LATENT)
        scale = size * math.sqrt(LATENT) / np.linalg.norm(direction)
        self.latent.centre = direction * math.copysign(scale, -direction @ self.latent.value)

    def _go_on(self, situation: Situation, reason: str) -> Mode | None:
        self.latent.spread = self.parameters["variety"].value * (_CALM if self.alive else 1)
        self.reason = reason if situation.partner else "waits for a partner"
        return None if self.alive else Mode.MODE_CO_REGULATION


class Liveliness:
    """One body's reading: how fast its hands move about its shoulders, and how far out they are."""

    def __init__(self) -> None:
        self._last: tuple[float, list[Vector]] | None = None
        self._reading: dict[str, float] = {}

    def read(self, time: float, joints: Sequence[Vector]) -> Reading:
        hands = [between(joints[hand - 2], joints[hand]) for hand in (Joint.LEFT_HAND, Joint.RIGHT_HAND)]
        if self._last and (dt := time - self._last[0]) > 0:
            paces = [math.dist(*pair) / dt for pair in zip(hands, self._last[1], strict=True)]
            # From where a hand hangs, since a raised arm and a stretched one both reach out.
            reaches = [math.dist(hand, (0, -0.5, 0)) for hand in hands]
            for name, values in (("pace", paces), ("reach", reaches)):
                if seen := [value for value in values if math.isfinite(value)]:
                    before = self._reading.get(name, mean := sum(seen) / len(seen))
                    self._reading[name] = mean + (before - mean) * math.exp(-dt / _SMOOTHING)
        self._last = time, hands
        return {"pace": 0.0} | self._reading

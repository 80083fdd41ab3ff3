"""Mixes following, leading and proposing into one shape, frame by frame."""

import numpy as np
from numpy.random import Generator

from kinesync.animation.easing import Spring
from kinesync.animation.shape import AT_EASE, mirrored
from kinesync.body.joints import Array

from .improvising import Improviser, Proposal
from .settings import PARTS, ImitationSettings
from .sight import Sight

_OWN_SHARE = 0.85
"""A leader still gives way a little to the follower, which is how their proposals get through."""
_NEGLIGIBLE = 1e-3


class Mover:
    """Every change is eased, whether it comes from the game or from a setting."""

    def __init__(self, settings: ImitationSettings, rng: Generator) -> None:
        self.settings = settings
        self.leading = False
        self.tempo = self.size = 1.0
        """Of its own phrases."""
        self._improviser = Improviser(rng)
        self._rng = rng
        self._proposal: Proposal | None = None
        self._shape: Array = AT_EASE
        self._own_share, self._size = Spring(0.0, stiffness=2.6), Spring(1.0, stiffness=2)
        self._mirroring = Spring(float(settings.side == "mirror"), stiffness=5)
        self._delay = Spring(settings.delay, stiffness=2)
        self._playing = [Spring(float(part in PARTS[settings.limbs]), 5) for part in range(len(AT_EASE))]

    def think_of_another(self) -> None:
        self._improviser.think_of_another(is_showing=self._own_share.value > 0.02)

    def propose(self, size: float) -> None:
        self._proposal = self._proposal or Proposal(self._rng, size, PARTS[self.settings.limbs], self._shape)

    def step(self, now: float, dt: float, partner: Sight) -> Array:
        settings = self.settings
        then = now - self._delay.pull(settings.delay, dt)
        shape = partner.to_keep_up(then) if settings.anticipate else partner.seen(then)
        shape = shape + self._mirroring.pull(settings.side == "mirror", dt) * (mirrored(shape) - shape)
        if (share := self._own_share.pull(_OWN_SHARE * self.leading, dt)) > _NEGLIGIBLE:
            shape += share * (self._improviser.step(dt, self.tempo, self._size.pull(self.size, dt)) - shape)
        if self._proposal:
            shape = self._proposal.step(dt, shape)
            self._proposal = self._proposal if self._proposal.left > 0 else None
        parts = PARTS[settings.limbs]
        playing = [[spring.pull(part in parts, dt)] for part, spring in enumerate(self._playing)]
        mixed: Array = AT_EASE + np.array(playing) * (shape - AT_EASE)
        self._shape = mixed
        return mixed

"""The simulated person in the imitation game: copying free movement late, and leading with exercises."""

import math
from collections import deque
from collections.abc import Mapping

import numpy as np

from kinesync.animation import IDLE, Animator, Movement
from kinesync.animation.posing import keys_for
from kinesync.animation.shape import AT_EASE, HANDS, ShapeReader, mirrored
from kinesync.body.joints import Array
from kinesync.body.motion import Pose

from .simulated_person import Temperament

_SLOW = (0.45, 0.7)
"""The speeds at which exercises are offered, to be easy to follow."""
_TURN = (12.0, 20.0)
_SLUGGISH = 0.12
"""Seconds. People do not copy a wobble."""
_FIDELITY = 0.88
"""Below 1, mutual copying cannot drift away."""
_LONGEST_MEMORY = 2000


class MirroringPerson:
    def __init__(
        self,
        animator: Animator,
        movements: Mapping[str, Movement],
        temperament: Temperament,
        rng: np.random.Generator,
    ) -> None:
        self._animator, self._temperament, self._rng = animator, temperament, rng
        self._exercises = [name for name, movement in movements.items() if movement.kind == "exercise"]
        self._reader = ShapeReader()
        self._unnoticed: deque[tuple[float, Array]] = deque(maxlen=_LONGEST_MEMORY)
        self._noticed = self._shape = AT_EASE
        self._errors = np.zeros((2, 3))
        self._now, self._leads_until = 0.0, -math.inf
        self._next_idea = self._after_a_while()

    def see(self, positions: Array, age: float = 0.0) -> None:
        """Show the person their partner's pose of `age` seconds ago."""
        time = self._now - max(0.0, age)
        self._unnoticed.append((time, mirrored(self._reader.read(time, positions))))

    def step(self, dt: float) -> Pose:
        self._now += dt
        # Half of the delay is in noticing, since a body that follows a path it can see needs no more.
        while self._unnoticed and self._unnoticed[0][0] + self._temperament.delay / 2 <= self._now:
            self._noticed = self._unnoticed.popleft()[1]
        if self._now >= self._next_idea and self._exercises:
            self._animator.play(str(self._rng.choice(self._exercises)), self._rng.uniform(*_SLOW))
            self._leads_until = self._now + self._rng.uniform(*_TURN)
            self._next_idea = self._leads_until + self._after_a_while() - self._now
        if self._now > self._leads_until:
            self._copy(dt)
        return self._animator.step(dt)

    def _copy(self, dt: float) -> None:
        self._errors = self._temperament.wander(self._errors, dt, self._rng)
        wanted = AT_EASE + _FIDELITY * (self._noticed - AT_EASE)
        wanted[HANDS] += self._errors * np.linalg.norm(wanted[HANDS] - AT_EASE[HANDS], axis=1, keepdims=True)
        self._shape = self._shape - (wanted - self._shape) * math.expm1(-dt / _SLUGGISH)
        self._animator.play(IDLE)
        self._animator.steer(*keys_for(self._shape), body_frame=True)

    def _after_a_while(self) -> float:
        rate = self._temperament.initiative
        return self._now + self._rng.uniform(20 / rate, 60 / rate) if rate else math.inf

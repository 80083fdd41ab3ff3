"""How the simulated person behaves: mostly following, sometimes leading."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kinesync.animation import IDLE, Animator, Movement
from kinesync.body.joints import Array
from kinesync.body.motion import Pose
from kinesync.messages import GestureRecognition, Side

_BOW = "bow"
_CERTAIN_AFTER = 0.25
"""Seconds for which a gesture must be seen before it counts."""
_BOW_PAUSE = 10.0
"""Seconds before another bow is returned, or two polite partners would never stop."""
_PATIENCE = (3.0, 6.0)
"""Seconds of standing about before the person starts something."""
_INSISTENCE = (7.0, 12.0)
"""Seconds for which the person keeps to a change of their own."""
_ERROR_MEMORY = 4.0
"""Seconds over which errors wander."""
_FIDELITY = 0.9
"""The share of an unusual tempo or size that is copied. Below 1, mutual copying cannot drift away."""


@dataclass(frozen=True)
class Temperament:
    delay: float
    """Seconds."""
    imprecision: float
    """The standard deviation of tempo and size, as a fraction, and of timing, in half cycles."""
    initiative: float
    """Changes of their own per minute."""

    def wander(self, errors: Array, dt: float, rng: np.random.Generator) -> Array:
        """The errors `dt` seconds on."""
        kept = math.exp(-dt / _ERROR_MEMORY)
        return rng.normal(kept * errors, self.imprecision * math.sqrt(1 - kept**2))


class _Sighting(NamedTuple):
    time: float
    gesture: str
    period: float
    amplitude: float
    beat: tuple[float, Side, bool] | None


class SimulatedPerson:
    def __init__(
        self,
        animator: Animator,
        movements: Mapping[str, Movement],
        temperament: Temperament,
        rng: np.random.Generator,
    ) -> None:
        self._animator = animator
        self._movements = movements
        self._exercises = [name for name, movement in movements.items() if movement.kind == "exercise"]
        self._temperament = temperament
        self._rng = rng
        self._now = 0.0
        self._unnoticed: deque[_Sighting] = deque()
        self._seen, self._seen_since = IDLE, 0.0
        self._gesture, self._speed, self._amplitude = IDLE, 1.0, 1.0
        self._errors = rng.normal(0, temperament.imprecision, 3)
        """Of tempo, size and timing."""
        self._insists_until = 0.0
        self._last_bow = -math.inf
        self._next_idea = self._after(_PATIENCE)

    def see(self, seen: GestureRecognition, age: float = 0.0) -> None:
        """Show the person what their partner was doing `age` seconds ago."""
        beat = (seen.beat.phase, seen.beat.side, seen.beat.alternating) if seen.HasField("beat") else None
        self._unnoticed.append(
            _Sighting(self._now - max(0.0, age), seen.gesture, seen.period, seen.amplitude, beat)
        )

    def step(self, dt: float) -> Pose:
        self._errors = self._temperament.wander(self._errors, dt, self._rng)
        while self._unnoticed and self._unnoticed[0].time + self._temperament.delay <= self._now:
            self._notice(self._unnoticed.popleft())
        if self._temperament.initiative and self._exercises and self._now >= self._next_idea:
            self._lead()
        self._play()
        self._now += dt
        return self._animator.step(dt)

    def _notice(self, sighting: _Sighting) -> None:
        if sighting.gesture != self._seen:
            self._seen, self._seen_since = sighting.gesture, sighting.time
        seen_for = sighting.time - self._seen_since
        movement = self._movements.get(sighting.gesture)
        if not movement or seen_for < _CERTAIN_AFTER:
            return
        if movement.name == _BOW:
            self._return_bow()
        elif movement.kind == "signal":
            self._insists_until = 0.0
            if self._gesture in self._exercises:
                self._rest(IDLE)
        elif self._now < self._insists_until:
            return
        elif movement.kind == "exercise":
            self._imitate(movement, sighting)
        elif not self._temperament.initiative:
            self._rest(IDLE)

    def _imitate(self, movement: Movement, sighting: _Sighting) -> None:
        if movement.name != self._gesture:
            self._gesture, self._speed, self._amplitude = movement.name, 1.0, 1.0
            self._next_idea = self._after_a_while()
        if 0 < sighting.period < math.inf:
            self._speed = (movement.duration / sighting.period) ** _FIDELITY
        if 0 < sighting.amplitude < math.inf:
            self._amplitude = sighting.amplitude**_FIDELITY
        self._play()
        if sighting.beat:
            phase, side, alternating = sighting.beat
            # Timing errs in time, not in phase, so that it also tells when the side changes.
            age = self._now - sighting.time + self._errors[2] * movement.duration / 2
            self._animator.follow(phase, side, alternating, age=float(age))
        else:
            self._animator.drop_beat()

    def _return_bow(self) -> None:
        if self._now >= self._last_bow + _BOW_PAUSE:
            self._last_bow = self._now
            self._insists_until = self._now + self._movements[_BOW].duration
            self._rest(_BOW)
            self._next_idea += self._movements[_BOW].duration

    def _rest(self, gesture: str) -> None:
        self._gesture, self._speed, self._amplitude = gesture, 1.0, 1.0
        self._next_idea = self._after(_PATIENCE)

    def _lead(self) -> None:
        others = [name for name in self._exercises if name != self._gesture]
        if self._gesture in self._exercises and (not others or self._rng.random() < 0.5):
            faster = self._rng.uniform(0.7, 1.3) > self._speed
            self._speed *= 1.25 if faster else 0.8
        else:
            self._gesture, self._speed, self._amplitude = others[self._rng.integers(len(others))], 1.0, 1.0
        self._animator.drop_beat()
        self._insists_until = self._after(_INSISTENCE)
        self._next_idea = max(self._after_a_while(), self._insists_until)

    def _play(self) -> None:
        tempo, size, _ = self._errors.tolist()
        self._animator.play(self._gesture, self._speed * math.exp(tempo), self._amplitude * math.exp(size))

    def _after(self, seconds: tuple[float, float]) -> float:
        return self._now + self._rng.uniform(*seconds)

    def _after_a_while(self) -> float:
        rate = self._temperament.initiative
        return self._after((30 / rate, 90 / rate)) if rate else math.inf

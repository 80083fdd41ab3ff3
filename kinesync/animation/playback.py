"""Keeps time for one movement: its phase, its side, and the pull of a partner's beat."""

import math
from dataclasses import dataclass

from ..body.joints import Array
from .easing import Spring, clamp
from .movement import Movement

_DEAD_BAND = 0.02
"""Cycles of error that are left alone, or two followers who each see the other late would slow forever."""
_PULL = 5.0
"""Change of tempo per cycle of error."""
_STRONGEST_PULL = 0.4


@dataclass(slots=True)
class Cycle:
    """A place within repetitions that may change sides."""

    phase: float = 0.0
    right: bool = False
    alternating: bool = True

    def advance(self, cycles: float) -> bool:
        """True if a new repetition began."""
        begun, self.phase = divmod(self.phase + cycles, 1)
        if self.alternating and begun % 2:
            self.right = not self.right
        return begun > 0


class Playback:
    def __init__(self, movement: Movement, speed: float, amplitude: float) -> None:
        self.movement = movement
        self.speed = speed
        self.amplitude = amplitude
        self.cycle = Cycle()
        self.beat: Cycle | None = None
        self.repetitions = 0
        self._begun = False
        self._speed = Spring(speed, stiffness=24)
        self._amplitude = Spring(amplitude, stiffness=7)

    def follow(self, phase: float, right: bool | None, alternating: bool, age: float) -> None:
        """`right` is None if the partner's side is not known."""
        beat = Cycle(phase % 1, bool(right), alternating)
        beat.advance(age * self.speed / self.movement.duration)
        if not self._begun:
            self.cycle.phase, self.cycle.right = beat.phase, beat.right
        if right is None:
            # Our own order of sides stands in, counted from our repetition nearest to the partner's.
            beat.alternating = True
            beat.right = self.cycle.right != (abs(beat.phase - self.cycle.phase) > 0.5)
        self.beat = beat

    def advance(self, dt: float) -> Array:
        """The posture `dt` seconds on."""
        self._begun = True
        cycle, beat, duration = self.cycle, self.beat, self.movement.duration
        speed = self._speed.pull(self.speed * (1 + self._pull()), dt)
        if beat:
            beat.advance(dt * self.speed / duration)
        if cycle.advance(dt * speed / duration):
            self.repetitions += 1
            if beat:
                # A partner who is late in a repetition is about to begin the one that we just have.
                cycle.right = beat.right != (beat.alternating and beat.phase > 0.5)
        return self.movement.posture(cycle.phase, self._amplitude.pull(self.amplitude, dt), right=cycle.right)

    def _pull(self) -> float:
        if not self.beat:
            return 0.0
        error = math.remainder(self.beat.phase - self.cycle.phase, 1)
        beyond = error - clamp(error, -_DEAD_BAND, _DEAD_BAND)
        return clamp(_PULL * beyond, -_STRONGEST_PULL, _STRONGEST_PULL)

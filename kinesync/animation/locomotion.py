"""Takes a body wherever it is reported to be: on foot, and onto seats."""

from cmath import rect
from math import degrees, dist

from numpy.random import Generator

from .carriage import Carriage
from .course import Course
from .easing import mix, ramp
from .footwork import Footwork
from .gait import Gait
from .kinematics import Home
from .posture import ARMS, FEET, HIPS, STANDING
from .sitting import Sitting, slide_feet
from .spatial import Vector

_AT_EASE: list[float] = STANDING.tolist()
_LOWER_BODY = [channel for part in (HIPS, *FEET) for channel in range(part.start, part.stop)]
_IN_USE = 0.12, 1.1
"""Radians from hanging at ease, between which an arm stops swinging or resting on a thigh."""


class Locomotion:
    def __init__(self, spot: complex, heading: float, footwork: Footwork, rng: Generator | None) -> None:
        """With `rng`, the body has a way of walking of its own."""
        briskness, swagger, first = (
            rng.uniform((0.96, 0.75, 0), (1.05, 1.2, 2)).tolist() if rng else (1, 1, 0)
        )
        self._course, self._footwork = Course(spot, heading), footwork
        self._gait = Gait(self._course, footwork, briskness, int(first))
        self._carriage = Carriage(self._gait, swagger)
        self._sitting = Sitting()
        self._is_new = True
        self._is_sliding = False
        self.home = self._home()

    @property
    def has_feet(self) -> bool:
        """Whether it places them. Otherwise they are left to the footwork."""
        return self._gait.is_stepping or self._is_sliding

    @property
    def is_seated(self) -> bool:
        return self._sitting.is_wanted and not self.is_busy

    @property
    def is_busy(self) -> bool:
        return self._carriage.weight > 0 or self._sitting.is_changing

    @property
    def legs(self) -> float:
        """From 0 to 1: how far hips and feet are left to movements and targets."""
        return (1 - self._carriage.weight) * (1 - self._sitting.weight)

    def report(
        self, spot: complex, heading: float, velocity: complex, seat: Vector | None, age: float
    ) -> bool:
        """False if the place is too far to walk to."""
        if seat:
            offset = (complex(seat[2], seat[0]) - spot) * rect(1, -heading)
            seat = offset.imag, seat[1], offset.real
        self._sitting.take(seat)
        if self._is_new:
            self._is_new = False
            self._sitting.finish()
        return self._course.report(spot, heading, velocity, age)

    def advance(self, dt: float) -> None:
        course = self._course
        spot, heading = course.spot, course.heading
        course.advance(dt)
        self._gait.advance(dt)
        if course.spot != spot or course.heading != heading:
            self.home = self._home()
            if not self._gait.is_stepping:
                self._leave_feet_behind((course.spot - spot) * rect(1, -heading), course.heading - heading)
        self._carriage.advance(dt)
        self._sitting.advance(dt, is_leaving=self._gait.is_stepping)

    def apply(self, posture: list[float], poise: float, dt: float) -> None:
        """Take over the lower body of `posture`, and any arm that has nothing else to do.

        `poise` is the share of the posture that is a sitting behaviour's, and so is left as it is on a seat.
        """
        poise *= self._sitting.weight
        self._is_sliding = poise > 0 and not self._gait.is_stepping
        if (legs := self.legs) == 1:
            return
        free_arms = [0.0, 0.0]
        if poise < 1:
            kept = mix(legs, 1.0, poise)
            for channel in _LOWER_BODY:
                posture[channel] = mix(_AT_EASE[channel], posture[channel], kept)
            in_use = (ramp(dist(posture[arm][:4], _AT_EASE[arm][:4]), *_IN_USE) for arm in ARMS)
            free_arms = [(1 - poise) * (1 - each) for each in in_use]
        if self._is_sliding:
            self._footwork.stand_by(dt)
            slide_feet(self._footwork, posture, poise)
        if self._carriage.weight:
            self._carriage.apply(posture, free_arms)
        if self._sitting.weight:
            self._sitting.apply(posture, free_arms)

    def _home(self) -> Home:
        return Home((self._course.spot.imag, self._course.spot.real), degrees(self._course.heading))

    def _leave_feet_behind(self, shift: complex, turn: float) -> None:
        for foot in self._footwork.feet:
            spot = (complex(foot.z, foot.x) - shift) * rect(1, -turn)
            foot.x, foot.z, foot.turn = spot.imag, spot.real, foot.turn - foot.outward * turn

"""Decides when each foot steps, and where to."""

from cmath import phase, rect
from math import pi, radians, remainder, tau

from .course import Course
from .easing import Spring, clamp, mix, ramp, within
from .footwork import Footwork
from .leg import Leg
from .measures import STANCE
from .posture import FEET, STANDING
from .stride import Stride

_CREEPING, _SWIVELLING = 0.06, 0.3
"""Metres and radians a second. Below these, the footwork of a standing body keeps up."""
_TOES_OUT = float(STANDING[FEET[0]][-1])
_AT_HOME, _STRAIGHT = 0.03, radians(10)
_MOST_HURRY = 1.6, 2.2
"""Multiples of the cadence, at a walk and at a run."""
_FURTHEST_TWIST = radians(68)
_BACKWARDS = radians(105), radians(125)
"""The angles from straight ahead at which the legs stop going backwards, and start to."""
_FURTHEST_PIVOT = radians(45)


class Gait:
    def __init__(self, course: Course, footwork: Footwork, briskness: float, first: int) -> None:
        self.stride = Stride.at(0j, 0.0, briskness)
        self.side = first
        """The foot that left the floor last."""
        self.clock = 0.0
        """How much of a step's time has passed since."""
        self.velocity = 0j
        """As the legs see it."""
        self._course, self._footwork, self._briskness = course, footwork, briskness
        self._legs: list[Leg] = []
        self._twist = Spring(0.0, stiffness=9)
        self._is_backing = False

    @property
    def is_stepping(self) -> bool:
        return bool(self._legs)

    @property
    def twist(self) -> float:
        """Radians that the legs are turned to the left of the body, since nobody can sidestep fast."""
        return self._twist.value

    def advance(self, dt: float) -> None:
        course = self._course
        is_moving = abs(course.velocity) > _CREEPING or abs(course.spin) > _SWIVELLING
        if not (self._legs or is_moving):
            self._twist.pull(0.0, dt)
            return
        forward = rect(1, course.heading + self._twist.pull(self._wanted_twist(), dt))
        self.velocity = course.velocity / forward
        self.stride = Stride.at(self.velocity, course.spin + self._twist.velocity, self._briskness)
        if not self._legs:
            self._set_off()
        self._footwork.stand_by(dt)
        self._step(forward, dt)
        if not is_moving and all(map(_is_home, self._legs)):
            self._legs = []

    def _wanted_twist(self) -> float:
        velocity = self._course.velocity * rect(1, -self._course.heading)
        self._is_backing = abs(phase(velocity)) > _BACKWARDS[not self._is_backing]
        angle = remainder(phase(velocity) + pi * self._is_backing, tau)
        return within(angle, _FURTHEST_TWIST, 0.2) * ramp(abs(velocity), 0.4, 1.5)

    def _set_off(self) -> None:
        """With a foot that is up already, or else with the one on the side that the body goes to."""
        left, right = self._footwork.feet
        leftward = 20 * (left.lift - right.lift) + self.velocity.imag + 0.2 * self._course.spin
        if abs(leftward) > 0.3 * abs(self.velocity):
            self.side = int(leftward < 0)
        self._legs, self.clock = [Leg(left, self._course), Leg(right, self._course)], 0.0
        self._legs[self.side].lift()

    def _step(self, forward: complex, dt: float) -> None:
        stride, cadence = self.stride, self._cadence()
        parts = [cadence * dt / stride.swing] * 2
        self.clock += cadence * dt
        if self.clock >= 1:
            self.clock, self.side = self.clock - 1, 1 - self.side
            self._legs[self.side].lift()
            parts[self.side] = self.clock / stride.swing
        for leg, other, part in zip(self._legs, reversed(self._legs), parts, strict=True):
            leg.raise_foot(part, stride, dt)
            if not leg.is_down:
                self._aim(leg, (1 - leg.swung - part) * stride.swing / cadence)
                leg.swing(part, stride, other, self._course.spot, forward)
            leg.put_foot(self._course, stride, dt)

    def _cadence(self) -> float:
        """More than the stride's if the standing foot would be left too far behind, as in setting off."""
        course, stride, standing = self._course, self.stride, self._legs[1 - self.side]
        if not standing.is_down or (speed := abs(course.velocity)) < _CREEPING:
            return stride.cadence
        behind = ((course.spot - standing.spot) / course.velocity).real * speed
        furthest = max((2 - stride.swing) * stride.length - stride.lead * speed, 0.34) + stride.width - 0.05
        needed = (1 - self.clock) * speed / max(furthest - behind, 1e-3)
        return clamp(needed, stride.cadence, mix(*_MOST_HURRY, stride.running) * stride.cadence)

    def _aim(self, leg: Leg, until_landing: float) -> None:
        """At where the body will be when it passes over the foot."""
        course, outward = self._course, leg.foot.outward
        seconds = until_landing + self.stride.lead
        pivot = within(course.spin * seconds, _FURTHEST_PIVOT, 0.2)
        # The foot on the inside of a turn opens it, and the other only catches up.
        heading = course.heading + self.twist + pivot * (1.0 if outward * pivot > 0 else 0.4)
        spot = course.spot_after(seconds) + outward * 1j * rect(self.stride.width, heading)
        leg.aim(spot, heading + outward * _TOES_OUT)


def _is_home(leg: Leg) -> bool:
    foot = leg.foot
    is_near = abs(complex(foot.z, foot.x - foot.outward * STANCE)) < _AT_HOME
    return leg.is_down and is_near and abs(foot.turn - _TOES_OUT) < _STRAIGHT

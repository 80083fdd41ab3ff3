"""One foot of a body that walks. It is kept in the world, so it cannot slide."""

from cmath import rect
from math import pi, radians, sin

from .course import Course
from .easing import at_least, capped, clamp, mix, ramp
from .footwork import Foot
from .measures import ANKLE_HEIGHT
from .stride import Stride

_COMMITTED = 0.8
"""The part of a swing after which its landing place no longer changes."""
_LOW, _CLEAR = 0.028, 0.04
"""The ankle's rises, in metres, between which a foot is let go."""
_APART = 0.125
"""Metres that an ankle keeps to its own side of the other."""
_REACH = 0.66, 0.45
"""Metres from the hips that a foot may be, as its swing starts and as it ends."""
_PUSH_OFF, _HEEL_STRIKE = radians(58), radians(17)
_FASTEST_ROLL = 14.0
"""Radians a second."""
_FALLING = 1.5
"""Metres a second, for a foot that a movement had in the air."""


class Leg:
    def __init__(self, foot: Foot, course: Course) -> None:
        self.foot = foot
        self.spot = course.spot + complex(foot.z, foot.x) * rect(1, course.heading)
        self.heading = course.heading + foot.outward * foot.turn
        self.swung = 1.0
        """How much of its latest swing is done."""
        self._landing, self._landing_heading = self.spot, self.heading
        self._height = foot.lift

    @property
    def is_down(self) -> bool:
        return self.swung >= 1

    def lift(self) -> None:
        self.swung = 0.0

    def aim(self, spot: complex, heading: float) -> None:
        if self.swung < _COMMITTED:
            self._landing, self._landing_heading = spot, heading

    def swing(self, part: float, stride: Stride, other: "Leg", hips: complex, forward: complex) -> None:
        """Do `part` more of the swing. `forward` is the way that the legs face."""
        done = _travelled(self.swung, stride)
        self.swung = min(self.swung + part, 1.0)
        if done >= 1:
            return
        freedom = ramp(self.foot.ankle()[1] - ANKLE_HEIGHT, _LOW, _CLEAR)
        share = freedom * (_travelled(self.swung, stride) - done) / (1 - done)
        self.spot += share * (self._landing - self.spot)
        self.heading += share * (self._landing_heading - self.heading)

        gap = (self.spot - other.spot) / forward
        aside = self.foot.outward * gap.imag
        # A runner who gave the other foot a wide berth would land too far behind.
        berth = mix(0.3, 0.13, stride.running)
        dodge = (at_least(aside, _APART, 0.01) - aside) * (1 - ramp(abs(gap), berth, 2 * berth))
        self.spot += freedom * ramp(self.swung, 0.0, 0.35) * dodge * self.foot.outward * 1j * forward
        offset = self.spot - hips
        self.spot += freedom * (capped(offset, mix(*_REACH, ramp(self.swung, 0.0, 0.6))) - offset)

    def raise_foot(self, part: float, stride: Stride, dt: float) -> None:
        """To its height once `part` more of the swing is done."""
        self._height = max(self._height - _FALLING * dt, 0.0)
        self.foot.lift = max(self._height, _lift(self.swung + part, stride))

    def put_foot(self, course: Course, stride: Stride, dt: float) -> None:
        """Into the body's frame, rolled from heel to toe as the hips pass."""
        foot, offset = self.foot, self.spot - course.spot
        seen = offset * rect(1, -course.heading)
        foot.x, foot.z, foot.turn = seen.imag, seen.real, foot.outward * (self.heading - course.heading)

        ahead = (offset * rect(1, -self.heading)).real
        heel = _PUSH_OFF * ramp(-ahead, mix(0.13, 0.0, stride.running), 0.6)
        strike = _HEEL_STRIKE * ramp(stride.length, 0.0, 0.25) * (1 - 0.6 * stride.running)
        heel -= strike * ramp(ahead, 0.12, 0.34)
        foot.heel = clamp(heel, foot.heel - _FASTEST_ROLL * dt, foot.heel + _FASTEST_ROLL * dt)


def _travelled(swung: float, stride: Stride) -> float:
    """The share of the way. After a short step's rise, or at once from a raised heel, the foot sets off."""
    pushed = ramp(stride.length, 0.35, 0.6)
    start = 0.1 * (1 - pushed)
    part = clamp((swung - start) / (mix(0.92, 0.97, stride.running) - start), 0.0, 1.0)
    eased = part * part * (3 - 2 * part) + 0.55 * pushed * part * (1 - part) ** 2
    return mix(eased, part - 0.1 * sin(2 * pi * part) * part, 0.45 * stride.running)


def _lift(swung: float, stride: Stride) -> float:
    """The heel kicks up early, and the foot comes in low."""
    if swung >= 1:
        return 0.0
    clearance = 0.043 * (1 - abs(2 * swung - 1) ** 5)
    kick = mix(0.052 * ramp(stride.length, 0.1, 0.7), 0.17 * stride.length, stride.running)
    return clearance + kick * sin(pi * swung ** mix(0.62, 0.75, stride.running)) ** 2

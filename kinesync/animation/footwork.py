"""Keeps planted feet planted.

A posture only says where the feet should be. A foot gets there through the air: it cannot travel while
it is low, and if it is left too far from its place, it takes a step.
"""

from math import cos, hypot, sin

from .easing import Spring, at_most, ramp
from .measures import ANKLE_HEIGHT, ANKLE_TO_TOES, HIPS_HEIGHT, HIPS_TO_LEG, STANCE
from .posture import FEET, HIPS, OUTWARD, STANDING
from .spatial import Vector

_PLANTED, _FREE = 0.03, 0.06
"""The lifts, in metres, between which a foot is let go."""
_STEP_HEIGHT = 0.085
_TOLERANCE = 0.035
"""Metres that a foot may stand from its place."""
_PATIENCE = 0.1
"""Metres added in a movement that lifts the feet anyway."""
_STRIDE_PATIENCE = 0.25
"""Added there per metre of stride, so that a change of amplitude does not shuffle a foot under weight."""
_ARRIVED = 0.015
_SETTLED = 0.25
"""Metres a second. A step does not end while its place moves faster."""
_HOMING = 16.0
"""Per second: how fast a free foot closes the gap to its place."""
_FASTEST_HOMING = 2.0
_FASTEST = 5.0
_WEIGHT_SHIFT = 0.06


class Foot:
    """One foot, in the body's own frame."""

    def __init__(self, outward: float) -> None:
        self.outward = outward
        self.x, self.z = self._goal = outward * STANCE, 0.0
        self.lift = 0.0
        self.heel = 0.0
        self.turn = float(STANDING[FEET[0]][-1])
        self.stepping = False
        self._step = Spring(0.0, stiffness=22)

    def advance(
        self, channels: list[float], hips: list[float], patient: bool, may_step: bool, dt: float
    ) -> None:
        out, forward, up, swing, heel, turn = channels
        _, hips_down, hips_forward, jump = hips[:4]
        if swing:
            ahead, below = (
                forward - hips_forward,
                HIPS_HEIGHT + HIPS_TO_LEG[1] - ANKLE_HEIGHT - hips_down - up,
            )
            forward += ahead * (cos(swing) - 1) + below * sin(swing)
            up += below * (1 - cos(swing)) + ahead * sin(swing)
        x, z = self.outward * (STANCE + out), forward
        gap_x, gap_z = self._goal[0] - self.x, self._goal[1] - self.z
        drift_x, drift_z = x - self._goal[0], z - self._goal[1]
        gap = hypot(gap_x, gap_z)

        if self.stepping:
            self.stepping = gap > _ARRIVED or hypot(drift_x, drift_z) > _SETTLED * dt
        elif may_step or self.lift > _PLANTED:
            self.stepping = gap > _TOLERANCE + patient * (_PATIENCE + _STRIDE_PATIENCE * hypot(out, forward))
        self.lift = hypot(max(up + jump, 0.0), self._step.pull(_STEP_HEIGHT * self.stepping, dt))
        self.heel = max(heel, 0.0)

        if freedom := ramp(self.lift, _PLANTED, _FREE):
            homing = _HOMING * dt / hypot(1, _HOMING * gap / _FASTEST_HOMING)
            move_x, move_z = drift_x + homing * gap_x, drift_z + homing * gap_z
            if speed := hypot(move_x, move_z) / dt:
                share = freedom * at_most(speed, _FASTEST, 1.0) / speed
                self.x += share * move_x
                self.z += share * move_z
            self.turn += freedom * _HOMING * dt * (turn - self.turn)
        self._goal = x, z

    def ankle(self) -> Vector:
        if not self.heel:
            return self.x, ANKLE_HEIGHT + self.lift, self.z
        _, drop, length = ANKLE_TO_TOES
        rise = length * sin(self.heel) + drop * (1 - cos(self.heel))
        # The ankle goes straight up at first, so that a reader who sees no toes does not see a slide.
        roll = (length * (1 - cos(self.heel)) - drop * sin(self.heel)) * ramp(rise, 0.02, 0.06)
        return (
            self.x + self.outward * roll * sin(self.turn),
            ANKLE_HEIGHT + self.lift + rise,
            self.z + roll * cos(self.turn),
        )


class Footwork:
    def __init__(self) -> None:
        self.feet = Foot(OUTWARD[0]), Foot(OUTWARD[1])
        self._shift = Spring(0.0, stiffness=11)

    @property
    def shift(self) -> float:
        """Metres that the hips go to the left, to take the weight off a foot that steps."""
        return self._shift.value

    def advance(self, posture: list[float], dt: float, *, patient: bool) -> None:
        left, right = self.feet
        hips = posture[HIPS]
        for foot, other, channels in ((left, right, FEET[0]), (right, left, FEET[1])):
            foot.advance(posture[channels], hips, patient, other.lift < 0.01 and not other.stepping, dt)
        self._shift.pull(_WEIGHT_SHIFT * (right.stepping - left.stepping), dt)

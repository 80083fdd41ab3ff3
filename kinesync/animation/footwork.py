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
_SETTLED = 0.12
"""Metres a second. A step does not end while its place moves faster."""
_HOMING = 16.0
"""Per second: how fast a free foot closes the gap to its place."""
_FASTEST_HOMING = 2.0
_QUICKEST_START = 0.07
"""Seconds for a foot to come up to speed."""
_WIDEST_STRIDE = 1.15
_WEIGHT_SHIFT = 0.06
_HEEL_LENGTH = 0.06
"""Metres behind the ankle."""
_LEG_HEIGHT = HIPS_HEIGHT + HIPS_TO_LEG[1] - ANKLE_HEIGHT


class Foot:
    """One foot, in the body's own frame."""

    def __init__(self, outward: float) -> None:
        self.outward = outward
        self.x, self.z = self._goal = outward * STANCE, 0.0
        self.lift = 0.0
        self.heel = 0.0
        """Radians that the heel is raised, or below 0 the toes."""
        self.turn = float(STANDING[FEET[0]][-1])
        self.stepping = False
        self._step = Spring(0.0, stiffness=19)
        self._freedom = 0.0

    def advance(
        self, channels: list[float], hips: list[float], other: "Foot", dt: float, *, patient: bool
    ) -> None:
        out, forward, up, swing, heel, turn = channels
        _, hips_down, hips_forward, jump = hips[:4]
        if swing:
            forward, up = _swung(forward, up, swing, hips_forward, _LEG_HEIGHT - hips_down)
        goal = _near((other.x, other.z), self.outward * (STANCE + out), forward)
        drift = goal[0] - self._goal[0], goal[1] - self._goal[1]
        gap = self._goal[0] - self.x, self._goal[1] - self.z
        self._goal = goal

        if self.stepping:
            self.stepping = hypot(*gap) > _ARRIVED or hypot(*drift) > _SETTLED * dt
        elif self.lift > _PLANTED or (other.lift < 0.01 and not other.stepping):
            patience = _PATIENCE + _STRIDE_PATIENCE * hypot(out, forward) if patient else 0.0
            self.stepping = hypot(*gap) > _TOLERANCE + patience
        step = _STEP_HEIGHT * ramp(self._step.pull(self.stepping, dt), 0, 1)
        self.lift = hypot(max(up + jump, 0.0), step)
        self.heel = max(heel, 0.0)

        self._freedom = min(ramp(self.lift, _PLANTED, _FREE), self._freedom + dt / _QUICKEST_START)
        if self._freedom:
            homing = _HOMING * dt / hypot(1, _HOMING * hypot(*gap) / _FASTEST_HOMING)
            self.x += self._freedom * (drift[0] + homing * gap[0])
            self.z += self._freedom * (drift[1] + homing * gap[1])
            self.turn += self._freedom * _HOMING * dt * (turn - self.turn)

    def forget_step(self) -> None:
        self._goal, self.stepping = (self.outward * STANCE, 0.0), False
        self._step.value = self._step.velocity = self._freedom = 0.0

    def ankle(self) -> Vector:
        if not self.heel:
            return self.x, ANKLE_HEIGHT + self.lift, self.z
        if self.heel < 0:
            rise = -_HEEL_LENGTH * sin(self.heel) - ANKLE_HEIGHT * (1 - cos(self.heel))
            return self.x, ANKLE_HEIGHT + self.lift + rise, self.z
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
        left.advance(posture[FEET[0]], posture[HIPS], right, dt, patient=patient)
        right.advance(posture[FEET[1]], posture[HIPS], left, dt, patient=patient)
        self._shift.pull(_WEIGHT_SHIFT * (right.stepping - left.stepping), dt)

    def stand_by(self, dt: float) -> None:
        """In place of `advance`, while something else places the feet."""
        for foot in self.feet:
            foot.forget_step()
        self._shift.pull(0.0, dt)


def _swung(forward: float, up: float, swing: float, hip_forward: float, hip_up: float) -> tuple[float, float]:
    """A foot's place once the leg has swung about the hip."""
    ahead, below = forward - hip_forward, hip_up - up
    return hip_forward + ahead * cos(swing) + below * sin(swing), hip_up - below * cos(swing) + ahead * sin(
        swing
    )


def _near(other: tuple[float, float], x: float, z: float) -> tuple[float, float]:
    """The place nearest to (x, z) that is within a stride of the other foot."""
    apart = hypot(x - other[0], z - other[1])
    share = at_most(apart, _WIDEST_STRIDE, 0.05) / apart if apart else 1.0
    return other[0] + share * (x - other[0]), other[1] + share * (z - other[1])

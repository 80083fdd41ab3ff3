"""Sitting down, sitting, and standing up."""

from math import atan2, cos, hypot, radians, sin

from ..body.joints import Array
from . import measures
from .easing import Spring, clamp, mix, ramp
from .footwork import Footwork
from .ik import arm_angles, hinge, solve_arm
from .kinematics import Figure, solve
from .posture import ARMS, CHEST, FEET, HEAD, HIPS, STANDING, add
from .spatial import Vector

_SECONDS = 1.2
_HASTE = 3.0
"""How much quicker it gets up once the body has to leave."""
_FLESH, _ON_THIGH = 0.08, 0.115
"""Metres from the seat up to the hip joints, and from a thigh's bone up to the wrist that rests on it."""
_HEIGHTS, _BEHIND, _ASIDE = (0.25, 0.7), (0.1, 0.55), 0.2
"""Metres from the feet's spot within which a seat can be sat on."""
_ALONG_THIGH = 0.22
_BOW = radians(36)
"""It keeps the weight over the feet on the way."""
_CHAIR = (0.0, 0.45, -0.4)


class Sitting:
    def __init__(self) -> None:
        self.is_wanted = False
        self._progress = 0.0
        self._rate = Spring(0.0, stiffness=25)
        self._seat: Vector = (0.0, 0.0, 0.0)
        self._hips: Vector = (0.0, 0.0, 0.0)
        self._arm: list[float] = []
        """Both are what sitting adds to the channels of a stand."""

    @property
    def weight(self) -> float:
        """How far it has taken over the legs."""
        return ramp(self._progress, 0.0, 0.3)

    @property
    def is_changing(self) -> bool:
        return self._progress != self.is_wanted

    def take(self, seat: Vector | None) -> None:
        """The seat is in the body's own frame."""
        self.is_wanted = seat is not None
        if seat and seat != self._seat:
            self._seat = x, y, z = seat
            height, behind = clamp(y, *_HEIGHTS) + _FLESH, clamp(-z, *_BEHIND)
            down = measures.HIPS_HEIGHT + measures.HIPS_TO_LEG[1] - height - STANDING[HIPS][1]
            self._hips = clamp(x, -_ASIDE, _ASIDE), float(down), -behind
            self._arm = (_arm_on_thigh(height, behind) - STANDING[ARMS[0]]).tolist()

    def finish(self) -> None:
        self._progress = float(self.is_wanted)

    def advance(self, dt: float, *, is_leaving: bool) -> None:
        if self.is_changing:
            rate = self._rate.pull(1.0 if self.is_wanted else -_HASTE if is_leaving else -1.0, dt)
            self._progress = clamp(self._progress + rate * dt / _SECONDS, 0.0, 1.0)
        else:
            self._rate.value = self._rate.velocity = 0.0

    def apply(self, posture: list[float], free_arms: list[float]) -> None:
        progress, (left, down, forward) = self._progress, self._hips
        lowered, back = ramp(progress, 0.05, 0.85), ramp(progress, 0.0, 0.85)
        bow = _BOW * ramp(progress, 0.0, 0.6) * (1 - ramp(progress, 0.55, 1.0))
        slouch = radians(5) * lowered
        add(posture, HIPS, left * back, down * lowered, forward * back, 0.0, bow - slouch)
        add(posture, CHEST, 0.25 * bow + 1.6 * slouch)
        add(posture, HEAD, -0.6 * (bow + slouch))
        for arm, free in zip(ARMS, free_arms, strict=True):
            if not free:
                continue
            add(posture, arm, *(free * back * change for change in self._arm))
            add(posture, arm, 0.0, 0.3 * free * bow, 0.0, 0.5 * free * bow)


def figure_on_a_chair(behaviour: Array) -> Figure:
    """A sitting behaviour's posture, on a seat of the usual height."""
    sitting, footwork, posture = Sitting(), Footwork(), behaviour.tolist()
    sitting.take(_CHAIR)
    sitting.finish()
    sitting.apply(posture, free_arms=[0.0, 0.0])
    slide_feet(footwork, posture, 1.0)
    return solve(posture, footwork)


def slide_feet(footwork: Footwork, posture: list[float], share: float) -> None:
    """Towards their places. They bear no weight, so they need not step."""
    for foot, channels in zip(footwork.feet, FEET, strict=True):
        out, forward, *_, turn = posture[channels]
        foot.x = mix(foot.x, foot.outward * (measures.STANCE + out), share)
        foot.z, foot.turn = mix(foot.z, forward, share), mix(foot.turn, turn, share)
        foot.lift = mix(foot.lift, 0.0, share)


def _arm_on_thigh(height: float, behind: float) -> list[float]:
    """An arm's channels, for hip joints that are so high and so far behind the ankles."""
    above = height - measures.ANKLE_HEIGHT
    _, lead = hinge(measures.THIGH, measures.SHIN, min(hypot(above, behind), 0.8))
    slope = atan2(above, behind) - lead
    shoulder = measures.HIPS_TO_CHEST[1] + measures.CHEST_TO_SHOULDER[1] - measures.HIPS_TO_LEG[1]
    ahead = _ALONG_THIGH * cos(slope) + _ON_THIGH * sin(slope)
    upper, elbow = solve_arm((-0.045, _ON_THIGH * cos(slope) - _ALONG_THIGH * sin(slope) - shoulder, ahead))
    return [*arm_angles(upper), elbow, radians(-65), radians(24), radians(-10)]

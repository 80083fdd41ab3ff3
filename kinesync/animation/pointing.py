"""Pointing: the nearer arm puts its index finger on the line from the eyes to the target."""

from collections.abc import Callable
from math import atan2, cos, dist, hypot, radians, sin, sqrt

from . import measures
from .easing import Spring, at_least, at_most, clamp, mix, within
from .fingers import pointing_hand
from .footwork import Footwork
from .ik import arm_angles, solve_arm
from .kinematics import chest_frame, hips_frame, on_side
from .posture import ARMS, CHEST, HIPS, OUTWARD, add
from .spatial import Quaternion, Vector, from_angles, seen_from

POINT = "point"
"""Stands for a joint in targets, and names the point to point at."""

_HAND = 0.17
"""Metres from the wrist to the tip of the index finger."""
_REACH = measures.UPPER_ARM + measures.FOREARM + _HAND
_EYES = (0.0, measures.CHEST_TO_NECK[1] + measures.NECK_TO_HEAD[1] + measures.HEAD_TO_EYE[1], 0.06)
"""From the chest."""
_EYE_LEVEL = measures.HIPS_HEIGHT + measures.HIPS_TO_CHEST[1] + _EYES[1]
_ACROSS = radians(20)
"""How far past the midline, ahead or behind, a target goes before the other arm takes over."""
_CHEST_JOINS, _CHEST_TURN, _FURTHEST_BACK = radians(35), radians(42), radians(125)
_PALM_DOWN = radians(-55)


class _Arm:
    def __init__(self, side: int) -> None:
        self.side = side
        self.weight = Spring(0.0, stiffness=7)
        self._bearing = [Spring(0.0, stiffness=11) for _ in range(3)]

    def bearing(self, point: Vector) -> Vector:
        """Radians outward and upward, and nearness, which unlike distance changes evenly for the eye."""
        x, y, z = on_side(point, OUTWARD[self.side])
        out, y = atan2(x, z), y - _EYE_LEVEL
        return abs(out) if z < 0 else out, atan2(y, hypot(x, z)), 1 / max(hypot(x, y, z), 0.3)

    def pursue(self, point: Vector, weight: float, dt: float) -> None:
        is_down = self.weight.value < 0.01
        for spring, goal in zip(self._bearing, self.bearing(point), strict=True):
            if is_down:
                spring.value, spring.velocity = goal, 0.0
            elif weight:
                spring.pull(goal, dt)
        self.weight.pull(weight, dt)

    def keep_on(self, before: Vector, after: Vector) -> None:
        """The body's own motion is made up for without any lag."""
        for spring, old, new in zip(self._bearing, self.bearing(before), self.bearing(after), strict=True):
            spring.value += new - old

    def turn_chest(self, posture: list[float]) -> None:
        outward = OUTWARD[self.side]
        beyond = at_least(self._bearing[0].value - outward * posture[HIPS][-1] - _CHEST_JOINS, 0.0, 0.2)
        wanted = at_most(0.5 * beyond, _CHEST_TURN, 0.1)
        missing = at_least(wanted - max(outward * posture[CHEST][-1], 0.0), 0.0, 0.02)
        add(posture, CHEST, 0.0, 0.0, outward * self.weight.value * missing)

    def stretch(self, posture: list[float], footwork: Footwork) -> None:
        out, up, nearness = (spring.value for spring in self._bearing)
        outward, far = OUTWARD[self.side], 1 / max(nearness, 1e-3)
        point = outward * far * cos(up) * sin(out), _EYE_LEVEL + far * sin(up), far * cos(up) * cos(out)
        chest = chest_frame(hips_frame(posture, footwork), from_angles(*posture[CHEST]))
        upper, elbow = solve_arm(_wrist(on_side(seen_from(*chest, point), outward)))
        arm, wanted = ARMS[self.side], (*arm_angles(upper), elbow, _PALM_DOWN, 0.0, 0.0)
        posture[arm] = [
            mix(now, goal, self.weight.value) for now, goal in zip(posture[arm], wanted, strict=True)
        ]


class Pointing:
    """A body points at one thing at a time: the latest on the highest layer."""

    def __init__(self) -> None:
        self._arms = _Arm(0), _Arm(1)
        self._arm = self._arms[1]
        self._point: Vector = (0.0, 0.0, 1.0)
        self._owner = 0, ""
        self._weight = self._life = 0.0
        self._in_world = False

    def aim(
        self, layer: int, source: str, point: Vector | None, weight: float, life: float, *, in_world: bool
    ) -> dict[str, Quaternion]:
        """The point is in the body's own frame. Returns how the fingers should be turned."""
        if point is None or not weight:
            if (layer, source) == self._owner:
                self._life = 0.0
            return {}
        if self._life > 0 and layer < self._owner[0]:
            return {}
        leftward = atan2(point[0], abs(point[2]))
        if abs(leftward) > _ACROSS or (self._life <= 0 and not self._arm.weight.value > 0.01):
            self._arm = self._arms[leftward <= 0]
        self._point, self._owner, self._in_world = point, (layer, source), in_world
        self._weight, self._life = weight, life
        return pointing_hand(("left", "right")[self._arm.side])

    def carry(self, move: Callable[[Vector], Vector]) -> None:
        if self._in_world and self._life > 0:
            before, self._point = self._point, move(self._point)
            self._arm.keep_on(before, self._point)

    def apply(self, posture: list[float], footwork: Footwork, dt: float) -> None:
        self._life -= dt
        for arm in self._arms:
            weight = self._weight if self._life > 0 and arm is self._arm else 0.0
            if weight or arm.weight.value:
                arm.pursue(self._point, weight, dt)
                arm.turn_chest(posture)
                arm.stretch(posture, footwork)


def _wrist(target: Vector) -> Vector:
    """From the left shoulder, for a target that is seen from the chest."""
    x, y, z = (to - at for to, at in zip(target, _EYES, strict=True))
    out, up = within(atan2(x, z) if z > 0 else atan2(abs(x), z), _FURTHEST_BACK, 0.1), atan2(y, hypot(x, z))
    sight = cos(up) * sin(out), sin(up), cos(up) * cos(out)
    eyes = [at - shoulder for at, shoulder in zip(_EYES, measures.CHEST_TO_SHOULDER, strict=True)]
    # Where the line of sight leaves the sphere that the fingertip can reach.
    middle = -sum(a * b for a, b in zip(eyes, sight, strict=True))
    along = min(middle + sqrt(middle**2 + _REACH**2 - hypot(*eyes) ** 2), dist(target, _EYES))
    x, y, z = (at + along * way for at, way in zip(eyes, sight, strict=True))
    share = clamp(1 - _HAND / (hypot(x, y, z) + 1e-9), 0.3, 1.0)
    return x * share, y * share, z * share

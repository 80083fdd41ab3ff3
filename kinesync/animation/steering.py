"""Layers of targets on top of the movement.

They change the posture, not the finished pose, so planted feet and the speed limit hold for them too.
"""

import math
from collections.abc import Mapping

from ..messages import Layer
from .easing import Spring, at_most, clamp
from .footwork import Footwork
from .kinematics import Frame
from .reaching import BONE_SOLVERS, JOINT_SOLVERS, Changes, bone_aims
from .spatial import IDENTITY, ORIGIN, Quaternion, Vector, inverse, multiply, seen_from

_SOLVERS = BONE_SOLVERS | JOINT_SOLVERS
_STREAM_LIFE = 0.25
"""Seconds after its last targets that a layer begins to fade."""
_FURTHEST = 1.6
"""Metres from the body's middle. A point beyond is drawn in, so that the way to it is not long."""
_FASTEST_CHANGE = 18.0
"""Radians a second. Inverse kinematics flips where a target passes through or behind the shoulder."""
_HEAVY = ("torso", "head", "left_foot", "right_foot", "leftUpperLeg", "rightUpperLeg")
"""These shift the body's weight, so they follow at a walking pace and a little late."""
_HEAVY_CHANGE, _HEAVY_LAG = 1.8, 0.1


class _Goal:
    """One joint or bone of one layer."""

    def __init__(self, name: str, aim: Vector, stiffness: float) -> None:
        self.aim = aim
        self.weight = 0.0
        self.life = 0.0
        self._solve = _SOLVERS[name]
        self._fastest, self._lag = (_HEAVY_CHANGE, _HEAVY_LAG) if name in _HEAVY else (_FASTEST_CHANGE, 0.0)
        self._aim = [Spring(value, stiffness) for value in aim]
        self._weight = Spring(0.0, stiffness=9)
        self._changes: Changes = {}

    @property
    def faded(self) -> bool:
        return self.life <= 0 and self._weight.value < 1e-4

    def apply(self, posture: list[float], footwork: Footwork, dt: float, *, hidden: bool) -> None:
        self.life -= dt
        weight = self._weight.pull(self.weight if self.life > 0 and not hidden else 0.0, dt)
        x, y, z = (spring.pull(goal, dt) for spring, goal in zip(self._aim, self.aim, strict=True))
        wanted = self._solve((x, y, z), posture, footwork)
        last = self._changes or wanted
        gap = math.dist(wanted.values(), last.values())
        speed = at_most(gap / (dt + self._lag), self._fastest, self._fastest / 4)
        share = speed * dt / gap if gap else 1.0
        self._changes = {
            channel: value + share * (wanted[channel] - value) for channel, value in last.items()
        }
        for channel, value in self._changes.items():
            posture[channel] += weight * (value - posture[channel])


class Steering:
    def __init__(self, home: Frame) -> None:
        self._home = home
        self._goals: dict[tuple[int, str, str], _Goal] = {}

    def hold(self, positions: Mapping[str, Vector]) -> None:
        """Key positions, which last until the next ones."""
        self._aim(Layer.LAYER_IK, "", _points(positions, self._home), 1.0, life=math.inf, stiffness=12)

    def stream(
        self,
        layer: int,
        source: str,
        positions: Mapping[str, Vector],
        rotations: Mapping[str, Quaternion],
        weight: float,
        *,
        body_frame: bool,
    ) -> None:
        home = Frame(ORIGIN, IDENTITY) if body_frame else self._home
        aims = _points(positions, home) | dict(bone_aims(_turns(rotations, home)))
        weight = 0.0 if math.isnan(weight) else clamp(weight, 0, 1)
        self._aim(layer or Layer.LAYER_IK, f"from {source}", aims, weight, life=_STREAM_LIFE, stiffness=36)

    def apply(self, posture: list[float], footwork: Footwork, dt: float, *, idle: bool) -> None:
        """Change `posture` in place. Any movement but an idle one covers the layers below it."""
        for key, goal in list(self._goals.items()):
            goal.apply(posture, footwork, dt, hidden=key[0] < Layer.LAYER_CLIP and not idle)
            if goal.faded:
                del self._goals[key]

    def _aim(
        self,
        layer: int,
        source: str,
        aims: dict[str, Vector],
        weight: float,
        *,
        life: float,
        stiffness: float,
    ) -> None:
        for key, goal in self._goals.items():
            if key[:2] == (layer, source):
                goal.life = 0.0
        for name, aim in aims.items():
            if (key := (layer, source, name)) not in self._goals:
                self._goals[key] = _Goal(name, aim, stiffness)
                self._goals = dict(sorted(self._goals.items(), key=lambda item: _order(*item[0])))
            goal = self._goals[key]
            goal.aim, goal.weight, goal.life = aim, weight, life


def _points(positions: Mapping[str, Vector], home: Frame) -> dict[str, Vector]:
    points = {}
    for joint, point in positions.items():
        if joint in JOINT_SOLVERS and all(map(math.isfinite, point)):
            x, y, z = seen_from(*home, point)
            share = _FURTHEST / max(math.hypot(x, y - 1, z), _FURTHEST)
            points[joint] = x * share, 1 + (y - 1) * share, z * share
    return points


def _turns(rotations: Mapping[str, Quaternion], home: Frame) -> dict[str, Quaternion]:
    turns = {}
    for bone, (x, y, z, w) in rotations.items():
        if 0 < (size := math.hypot(x, y, z, w)) < math.inf:
            turn = x / size, y / size, z / size, w / size
            turns[bone] = multiply(inverse(home.rotation), turn) if bone == "hips" else turn
    return turns


def _order(layer: int, source: str, name: str) -> tuple[bool, int, str, int]:
    """Layer by layer, but the arms last: where a hand ends up depends on every change to the trunk."""
    return name.lower().endswith(("arm", "hand")), layer, source, list(_SOLVERS).index(name)

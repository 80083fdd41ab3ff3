"""Layers of targets on top of the movement.

They change the posture, not the finished pose, so planted feet and the speed limit hold for them too.
Only clavicles, eyes and fingers, which a posture leaves out, are turned afterwards.
"""

import math
from collections.abc import Callable, Mapping
from functools import partial

from ..body.motion import Pose
from ..messages import Layer
from .additions import ADDABLE, Additions
from .details import with_details
from .easing import Spring, at_most, clamp
from .eyes import GAZE, Eyes
from .fingers import Fingers
from .footwork import Footwork
from .kinematics import Figure, Frame, Home
from .pointing import POINT, Pointing
from .posture import CHANNELS
from .reaching import BONE_SOLVERS, JOINT_SOLVERS, Changes, bone_aims
from .spatial import IDENTITY, ORIGIN, Quaternion, Vector, inverse, multiply, place, seen_from

_SOLVERS = BONE_SOLVERS | JOINT_SOLVERS
_JUMP = CHANNELS.index("hips.jump")
_STREAM_LIFE = 0.25
"""Seconds after its last targets that a layer begins to fade."""
_FURTHEST = 1.6
"""Metres from the body's middle. A point beyond is drawn in, so that the way to it is not long."""
_HORIZON = 1e9
_FASTEST_CHANGE = 18.0
"""Radians a second. Inverse kinematics flips where a target passes through or behind the shoulder."""
_HEAVY = ("torso", "head", "left_foot", "right_foot", "leftUpperLeg", "rightUpperLeg")
"""These shift the body's weight, so they follow at a walking pace and a little late."""
_PACES = dict.fromkeys(_HEAVY, (1.8, 0.1)) | {"hips": (3.6, 0.02)}
"""The fastest change a second, and the lag. The hips have just what a jump takes."""


class _Goal:
    """One joint or bone of one layer."""

    def __init__(self, name: str, aim: Vector, stiffness: float) -> None:
        self.aim = aim
        self.anchor: Vector | None = None
        """The point that the aim is drawn in from, if that is fixed in the world."""
        self.weight = 0.0
        self.life = 0.0
        self.part = "arms" if name.lower().endswith(("arm", "hand")) else "hips" if name == "hips" else "body"
        self._solve = _SOLVERS[name]
        self._fastest, self._lag = _PACES.get(name, (_FASTEST_CHANGE, 0.0))
        self._aim = [Spring(value, stiffness) for value in aim]
        self._weight = Spring(0.0, stiffness=9)
        self._changes: Changes = {}

    @property
    def faded(self) -> bool:
        return self.life <= 0 and self._weight.value < 1e-4

    def carry(self, move: Callable[[Vector], Vector]) -> None:
        if self.anchor:
            self.anchor = move(self.anchor)
            before, self.aim = self.aim, _drawn_in(self.anchor)
            for spring, old, new in zip(self._aim, before, self.aim, strict=True):
                spring.value += new - old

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
    def __init__(self, home: Home) -> None:
        self._home = home
        self._goals: dict[tuple[int, str, str], _Goal] = {}
        self._additions, self._eyes, self._fingers = Additions(), Eyes(), Fingers()
        self._pointing = Pointing()

    def move(self, home: Home) -> None:
        """The body is somewhere else now. Points in the world stay where they are."""
        if home is self._home:
            return
        before, after, self._home = self._home.frame, home.frame, home
        move = partial(
            place, seen_from(*after, before.origin), multiply(inverse(after.rotation), before.rotation)
        )
        self._eyes.carry(move)
        self._pointing.carry(move)
        for goal in self._goals.values():
            goal.carry(move)

    def hold(self, positions: Mapping[str, Vector]) -> None:
        """Key positions, which last until the next ones."""
        points = _points(positions, self._home.frame)
        self._aim(Layer.LAYER_IK, "", points, 1.0, life=math.inf, stiffness=12, in_world=True)

    def stream(
        self,
        layer: int,
        source: str,
        positions: Mapping[str, Vector],
        rotations: Mapping[str, Quaternion],
        weight: float,
        *,
        body_frame: bool,
        additive: bool,
    ) -> None:
        home = Frame(ORIGIN, IDENTITY) if body_frame else self._home.frame
        layer, turns = layer or Layer.LAYER_IK, _turns(rotations)
        # A source may send both kinds on one layer, and neither ends the other.
        source = f"with additions from {source}" if additive else f"from {source}"
        weight = 0.0 if math.isnan(weight) else clamp(weight, 0, 1)
        if additive:
            added = {bone: turns.pop(bone) for bone in list(turns) if bone in ADDABLE}
            self._additions.aim(layer, source, added, weight, _STREAM_LIFE)
        elif "hips" in turns:
            turns["hips"] = multiply(inverse(home.rotation), turns["hips"])
        aims = _points(positions, home) | dict(bone_aims(turns) if turns else ())
        gaze, point, in_world = (
            _far_point(positions, GAZE, home),
            _far_point(positions, POINT, home),
            not body_frame,
        )
        self._aim(layer, source, aims, weight, life=_STREAM_LIFE, stiffness=36, in_world=in_world)
        self._eyes.aim(layer, source, gaze, turns, weight, _STREAM_LIFE, in_world=in_world)
        hand = self._pointing.aim(layer, source, point, weight, _STREAM_LIFE, in_world=in_world)
        self._fingers.aim(layer, source, hand | turns, weight, _STREAM_LIFE)

    def steer_body(self, posture: list[float], footwork: Footwork, dt: float, *, idle: bool) -> None:
        """Change `posture` in place. Any movement but an idle one covers the layers below it."""
        self._pursue(posture, footwork, dt, idle=idle, part="body")

    def steer_hips(self, posture: list[float], footwork: Footwork, dt: float, *, idle: bool) -> None:
        """After walking has had its say. A jump takes the feet along, even in the middle of a step."""
        before = posture[_JUMP]
        self._pursue(posture, footwork, dt, idle=idle, part="hips")
        if posture[_JUMP] > before:
            for foot in footwork.feet:
                foot.lift = max(foot.lift, posture[_JUMP])

    def steer_arms(self, posture: list[float], footwork: Footwork, dt: float, *, idle: bool) -> None:
        """Last, after the additions, since where a hand ends up depends on every change to the trunk."""
        self._additions.apply(posture, dt)
        self._pointing.apply(posture, footwork, dt)
        self._pursue(posture, footwork, dt, idle=idle, part="arms")

    def finish(self, figure: Figure, dt: float, shoulder_lift: float) -> Pose:
        """The pose in the world, `dt` seconds after the last."""
        self._eyes.advance(dt)
        if self._fingers.is_steered:
            self._fingers.advance(dt)
        pose = self._home.pose(self._additions.shrug(figure, shoulder_lift))
        return with_details(pose, figure, self._eyes, self._fingers)

    def _pursue(self, posture: list[float], footwork: Footwork, dt: float, *, idle: bool, part: str) -> None:
        for key, goal in list(self._goals.items()):
            if goal.part == part:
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
        in_world: bool,
    ) -> None:
        for key, goal in self._goals.items():
            if key[:2] == (layer, source):
                goal.life = 0.0
        for name, aim in aims.items():
            point = aim if name in JOINT_SOLVERS else None
            aim = _drawn_in(point) if point else aim
            if (key := (layer, source, name)) not in self._goals:
                self._goals[key] = _Goal(name, aim, stiffness)
                self._goals = dict(sorted(self._goals.items(), key=lambda item: _order(*item[0])))
            goal = self._goals[key]
            goal.aim, goal.weight, goal.life = aim, weight, life
            goal.anchor = point if in_world else None


def _points(positions: Mapping[str, Vector], home: Frame) -> dict[str, Vector]:
    return {
        joint: seen_from(*home, point)
        for joint, point in positions.items()
        if joint in JOINT_SOLVERS and all(map(math.isfinite, point))
    }


def _drawn_in(point: Vector) -> Vector:
    x, y, z = point
    share = _FURTHEST / max(math.hypot(x, y - 1, z), _FURTHEST)
    return x * share, 1 + (y - 1) * share, z * share


def _far_point(positions: Mapping[str, Vector], name: str, home: Frame) -> Vector | None:
    point = positions.get(name)
    return seen_from(*home, point) if point and math.hypot(*point) < _HORIZON else None


def _turns(rotations: Mapping[str, Quaternion]) -> dict[str, Quaternion]:
    turns = {}
    for bone, (x, y, z, w) in rotations.items():
        if 0 < (size := math.hypot(x, y, z, w)) < math.inf:
            turns[bone] = x / size, y / size, z / size, w / size
    return turns


def _order(layer: int, source: str, name: str) -> tuple[int, str, int]:
    return layer, source, list(_SOLVERS).index(name)

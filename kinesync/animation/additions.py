"""Rotations that are added to whatever the layers make of a bone, as a nod is to a turned head."""

from collections.abc import Mapping
from functools import lru_cache
from math import radians

from ..body.joints import JOINTS
from ..body.rig import STANDARD_RIG
from . import measures
from .easing import Spring, within
from .kinematics import Figure, on_side
from .posture import CHANNELS, OUTWARD
from .reaching import FURTHEST_BEND
from .spatial import ORIGIN, Quaternion, Vector, from_angles, inverse, multiply, place, to_angles

_PARTS = {"spine": "chest", "upperChest": "chest"} | {
    bone: bone for bone in ("hips", "chest", "neck", "head", "leftShoulder", "rightShoulder")
}
ADDABLE = frozenset(_PARTS)
_LEANS = {part: CHANNELS.index(f"{part}.lean") for part in ("hips", "chest", "neck", "head")}
"""The first of each part's three angles in a posture."""
_QUICK, _HEAVY, _FADING = 70.0, 25.0, 9.0
"""Stiffnesses. The quick one passes 93 % of a nod at 3 Hz."""
_FURTHEST_SHRUG = radians(20)
_CLAVICLES = [
    (f"{side}Shoulder", STANDARD_RIG.index(f"{side}Shoulder"), JOINTS.index(f"{side}_shoulder"), outward)
    for side, outward in zip(("left", "right"), OUTWARD, strict=True)
]


class _Addition:
    """One source's to one bone. It starts from nothing, so it needs no fading in."""

    def __init__(self, bone: str) -> None:
        self.part = _PARTS[bone]
        self.aim: Vector = (0.0, 0.0, 0.0)
        self.life = 0.0
        self._stiffness = _HEAVY if bone == "hips" else _QUICK
        self._angles = [Spring(0.0, self._stiffness) for _ in range(3)]

    @property
    def faded(self) -> bool:
        return self.life <= 0 and all(abs(spring.value) < 1e-4 for spring in self._angles)

    def add_to(self, sums: list[float], dt: float) -> None:
        self.life -= dt
        for axis, spring in enumerate(self._angles):
            spring.stiffness = self._stiffness if self.life > 0 else _FADING
            sums[axis] += spring.pull(self.aim[axis] if self.life > 0 else 0.0, dt)


class Additions:
    def __init__(self) -> None:
        self._additions: dict[tuple[int, str, str], _Addition] = {}
        self._sums: dict[str, list[float]] = {}

    def aim(
        self, layer: int, source: str, rotations: Mapping[str, Quaternion], weight: float, life: float
    ) -> None:
        for key, addition in self._additions.items():
            if key[:2] == (layer, source):
                addition.life = 0.0
        for bone, rotation in rotations.items():
            if (key := (layer, source, bone)) not in self._additions:
                self._additions[key] = _Addition(bone)
            lean, tilt, turn = to_angles(rotation)
            addition = self._additions[key]
            addition.aim, addition.life = (weight * lean, weight * tilt, weight * turn), life

    def apply(self, posture: list[float], dt: float) -> None:
        """Change the trunk and head of `posture` in place."""
        self._sums = {}
        if not self._additions:
            return
        for key, addition in list(self._additions.items()):
            addition.add_to(self._sums.setdefault(addition.part, [0.0, 0.0, 0.0]), dt)
            if addition.faded:
                del self._additions[key]
        for part in self._sums.keys() & _LEANS:
            for channel, angle in enumerate(self._sums[part], _LEANS[part]):
                limit = max(FURTHEST_BEND, abs(posture[channel]) + 0.05)
                posture[channel] = within(posture[channel] + angle, limit, 0.05)

    def shrug(self, figure: Figure, lift: float) -> Figure:
        """Turn the clavicles, which a posture has no channels for. Each arm goes along without turning."""
        if not (self._sums or lift):
            return figure
        joints, rotations, chest = list(figure.joints), list(figure.rotations), figure.facing("chest")
        for name, bone, shoulder, outward in _CLAVICLES:
            lean, tilt, twist = self._sums.get(name, ORIGIN)
            turn, shift = _clavicle(outward, lean, tilt - outward * lift, twist)
            rotations[bone : bone + 2] = turn, multiply(inverse(turn), rotations[bone + 1])
            a, b, c = place(ORIGIN, chest, shift)
            arm = slice(shoulder, shoulder + 3)
            joints[arm] = [(x + a, y + b, z + c) for x, y, z in joints[arm]]
        return Figure(tuple(joints), tuple(rotations))


@lru_cache(maxsize=64)  # Sitters hold theirs still.
def _clavicle(outward: float, *angles: float) -> tuple[Quaternion, Vector]:
    """Its turn, and how far that moves the shoulder."""
    turn = from_angles(*(within(angle, _FURTHEST_SHRUG, 0.05) for angle in angles))
    return turn, place(on_side(measures.CLAVICLE, -outward), turn, on_side(measures.CLAVICLE, outward))

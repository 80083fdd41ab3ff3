"""How each stroke is made: where the wrists and hips go, in the body's own frame, as the ball comes."""

from bisect import bisect
from math import radians
from typing import NamedTuple

from kinesync.animation.easing import capped, clamp, mix
from kinesync.animation.spatial import Vector, from_angles
from kinesync.messages import Layer, Stroke, Targets

_STANDING, _DEEPEST_BOW = 0.93, 75.0
_SIDEWAYS = 0.5
"""Metres that the hands go out of their way for the ball."""
_DIP, _BOW = 0.5, 52.0
"""Metres that the hips sink, and degrees that the trunk bows, for each metre that the ball is too low."""
_JOINTS = ("left_hand", "right_hand", "hips")


class Key(NamedTuple):
    time: float
    """Seconds after the hands meet the ball."""
    left: Vector
    right: Vector
    hips: float
    """Their height."""
    lean: float
    turn: float = 0.0
    """Degrees: the trunk forward, and the chest to the left."""


class Form(NamedTuple):
    kind: Stroke.Kind
    ball: Vector
    """Where it is best met."""
    keys: tuple[Key, ...]
    palms: float = 0.0
    wrists: float = 0.0
    """Degrees that the palms are turned up, and that the hands are bent back."""

    def targets(self, body: str, time: float, ball: Vector) -> Targets:
        """The pose `time` seconds after meeting a ball that is at `ball`."""
        key = self._key_at(time)
        aside = capped(complex(ball[0] - self.ball[0], ball[2] - self.ball[2]), _SIDEWAYS)
        up = ball[1] - self.ball[1]
        targets = Targets(
            body=body, layer=Layer.LAYER_IK, weight=1, body_frame=True, additive=True, joints=_JOINTS
        )
        for x, y, z in (key.left, key.right):
            targets.positions.extend((x + aside.real, y + up, z + aside.imag))
        targets.positions.extend((0.0, min(key.hips + _DIP * up, max(key.hips, _STANDING)), 0.0))

        lean = radians(clamp(key.lean - _BOW * min(up, 0.0) + 30 * aside.imag, -15, _DEEPEST_BOW))
        tilt, turn, palms = 0.4 * aside.real, radians(key.turn) + 0.8 * aside.real, radians(self.palms)
        turns = {
            "hips": (0.65 * lean, 0.0, 0.0),
            "chest": (0.35 * lean, tilt, turn),
            "neck": (-0.6 * lean, -tilt, -turn),
            "leftLowerArm": (-palms, 0.0, 0.0),
            "rightLowerArm": (-palms, 0.0, 0.0),
            "leftHand": (0.0, -radians(self.wrists), 0.0),
            "rightHand": (0.0, radians(self.wrists), 0.0),
        }
        for bone, angles in turns.items():
            rotation = targets.rotations.add(bone=bone).rotation
            rotation.x, rotation.y, rotation.z, rotation.w = from_angles(*angles)
        return targets

    def _key_at(self, time: float) -> Key:
        after = min(max(bisect(self.keys, time, key=lambda key: key.time), 1), len(self.keys) - 1)
        a, b = self.keys[after - 1 : after + 1]
        share = clamp((time - a.time) / (b.time - a.time), 0.0, 1.0)
        left, right = _between(a.left, b.left, share), _between(a.right, b.right, share)
        return Key(time, left, right, *_between(a[3:], b[3:], share))


def _between(a: Vector, b: Vector, share: float) -> Vector:
    return mix(a[0], b[0], share), mix(a[1], b[1], share), mix(a[2], b[2], share)


def _both(time: float, left: Vector, hips: float, lean: float) -> Key:
    return Key(time, left, (-left[0], left[1], left[2]), hips, lean)


BUMP = Form(
    Stroke.KIND_BUMP,
    ball=(0.0, 1.03, 0.56),
    keys=(
        _both(-0.75, (0.1, 0.86, 0.5), 0.8, 22),
        _both(-0.2, (0.035, 0.78, 0.57), 0.73, 28),
        _both(0.0, (0.035, 0.9, 0.62), 0.78, 22),
        _both(0.18, (0.035, 1.1, 0.64), 0.86, 14),
        _both(0.3, (0.06, 1.08, 0.58), 0.88, 10),
    ),
    palms=70,
    wrists=20,
)
SET = Form(
    Stroke.KIND_SET,
    ball=(0.0, 2.02, 0.28),
    keys=(
        _both(-0.8, (0.15, 1.6, 0.28), 0.88, 0),
        _both(-0.18, (0.12, 1.73, 0.2), 0.84, -4),
        _both(0.0, (0.11, 1.86, 0.21), 0.92, -4),
        _both(0.15, (0.13, 1.95, 0.26), 0.93, 0),
        _both(0.32, (0.17, 1.9, 0.3), 0.93, 0),
    ),
    palms=-70,
    wrists=55,
)
SPIKE = Form(
    Stroke.KIND_ATTACK,
    ball=(-0.2, 2.54, 0.32),
    keys=(
        Key(-0.85, (0.26, 0.95, 0.1), (-0.26, 0.95, 0.1), 0.88, 10),
        Key(-0.44, (0.26, 0.75, 0.05), (-0.26, 0.75, 0.05), 0.68, 30),
        Key(-0.3, (0.2, 1.5, 0.45), (-0.25, 1.5, 0.4), 0.96, 6),
        Key(-0.2, (0.14, 2.1, 0.3), (-0.36, 2.0, 0.05), 1.24, -6, -18),
        Key(-0.1, (0.14, 2.25, 0.3), (-0.33, 2.22, -0.08), 1.39, -9, -24),
        Key(0.0, (0.24, 1.9, 0.3), (-0.2, 2.42, 0.24), 1.44, 2, 4),
        Key(0.1, (0.27, 1.55, 0.2), (-0.14, 2.0, 0.6), 1.39, 14, 16),
        Key(0.2, (0.27, 1.3, 0.15), (-0.1, 1.45, 0.5), 1.24, 16, 14),
        Key(0.3, (0.27, 1.0, 0.2), (-0.16, 1.0, 0.35), 0.98, 16, 6),
        Key(0.42, (0.25, 0.85, 0.3), (-0.25, 0.85, 0.3), 0.76, 22),
        Key(0.55, (0.25, 0.9, 0.3), (-0.25, 0.9, 0.3), 0.86, 12),
    ),
    palms=-70,
)
SERVE = Form(
    Stroke.KIND_SERVE,
    ball=(-0.2, 2.06, 0.32),
    keys=(
        Key(-0.9, (0.06, 1.45, 0.42), (-0.2, 1.45, 0.36), 0.92, 0),
        Key(-0.6, (0.06, 1.8, 0.4), (-0.38, 1.66, 0.02), 0.9, -5, -20),
        Key(-0.16, (0.1, 1.7, 0.42), (-0.34, 1.74, -0.14), 0.88, -9, -28),
        Key(0.0, (0.24, 1.3, 0.3), (-0.2, 1.93, 0.24), 0.93, 2, 4),
        Key(0.14, (0.27, 1.05, 0.15), (-0.15, 1.6, 0.6), 0.92, 12, 16),
        Key(0.35, (0.26, 0.95, 0.12), (-0.16, 1.05, 0.4), 0.9, 10, 8),
    ),
    palms=-70,
)
GATHER = Form(
    Stroke.KIND_TAKE,
    ball=(0.0, 1.2, 0.44),
    keys=(_both(-0.8, (0.17, 1.2, 0.4), 0.92, 8), _both(0.0, (0.13, 1.2, 0.38), 0.92, 8)),
)
CARRY = GATHER._replace(
    ball=(0.0, 1.1, 0.36),
    keys=(_both(-1.0, (0.13, 1.1, 0.3), 0.92, 0), _both(0.0, (0.13, 1.1, 0.3), 0.92, 0)),
)
THROW = Form(
    Stroke.KIND_THROW,
    ball=(0.0, 1.35, 0.5),
    keys=(
        _both(-0.45, (0.13, 1.05, 0.3), 0.9, 6),
        _both(-0.2, (0.13, 0.9, 0.3), 0.82, 16),
        _both(0.0, (0.13, 1.35, 0.46), 0.92, 2),
        _both(0.2, (0.16, 1.62, 0.44), 0.93, -2),
    ),
)
UNDERARM = THROW._replace(kind=Stroke.KIND_SERVE)

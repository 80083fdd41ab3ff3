"""Lets a tracked person move the standard body."""

import math

import numpy as np

from ..messages import Skeleton
from ..vision.filters import share
from .easing import clamp, within
from .posture import ARMS, CHANNELS, CHEST, HEAD, NECK, per_channel
from .puppet_reading import PELVIS, Joints, Reader
from .reaching import FURTHEST_BEND, Changes, bone_aims

_PATIENCE = 0.6
"""Seconds that a channel keeps its last value before it begins to fade."""
_FADE = 0.5
_STIFFNESS = per_channel({"arm": 36}, default=28.0)
_STIFFNESS_PER_HERTZ = 2.2
"""Slow skeletons are followed more softly, so that their steps do not show."""
_FASTEST = per_channel({"arm": 16}, default=4.0)
"""Radians or metres a second. What is faster is a tracker's leap."""
_BELOW_THE_WAIST = per_channel({"hips": 1, "foot": 1})
_HORIZON = 1e6


class Puppet:
    """Give it each skeleton of one person, and `apply` it to each posture.

    The person may be of any size, anywhere and turned any way. What is unseen is left to the posture.
    """

    def __init__(self) -> None:
        self._reader = Reader()
        self._seen_at = -math.inf
        self._interval = 1 / 30
        self._stiffness = _STIFFNESS
        self._clock = 0.0
        self._until = np.zeros(len(CHANNELS))
        self._goal, self._value, self._velocity, self._presence = np.zeros((4, len(CHANNELS)))
        self._active = False

    @property
    def is_active(self) -> bool:
        """Whether it has any hold on the posture. If not, there is no need to call `apply`."""
        return self._active

    def see(self, skeleton: Skeleton) -> None:
        elapsed, self._seen_at = skeleton.envelope.time - self._seen_at, skeleton.envelope.time
        if not self._active:
            self._reader = Reader()
        if 0 < elapsed < _PATIENCE:
            self._interval += share(elapsed, 0.5) * (elapsed - self._interval)
        else:
            elapsed = self._interval
        channels = self._reader.read(_seen_joints(skeleton), elapsed)
        if not channels:
            return
        channels |= _from_rotations(skeleton)
        seen = np.fromiter(channels, int)
        self._goal[seen] = list(channels.values())
        self._until[seen] = self._clock + _PATIENCE
        self._value = np.where(self._presence > 0, self._value, self._goal)
        self._stiffness = np.minimum(_STIFFNESS, _STIFFNESS_PER_HERTZ / self._interval)
        self._active = True

    def lose(self) -> None:
        """Begin to fade now."""
        self._until[:] = 0.0

    def apply(self, posture: list[float], dt: float, *, legs: float) -> None:
        """Change `posture` in place, `dt` seconds on. `legs`, from 0 to 1, is its hold on hips and feet."""
        if not self._active:
            return
        self._clock += dt
        held = self._until > self._clock
        fading = self._presence + np.where(held, dt / _FADE, -dt / _FADE)
        self._presence = np.minimum(np.maximum(fading, 0.0), 1.0)
        self._active = bool(self._presence.any() or held.any())
        self._pull(dt)

        weights = self._presence * self._presence * (3 - 2 * self._presence)
        wanted, withheld = self._value.copy(), 1 - clamp(legs, 0.0, 1.0)
        if withheld:
            # The waist bends for the hips, so that somebody who sits can still bow.
            bends = wanted[CHEST] + withheld * weights[PELVIS] * wanted[PELVIS]
            wanted[CHEST] = [within(bend, FURTHEST_BEND, 0.1) for bend in bends.tolist()]
            weights *= 1 - withheld * _BELOW_THE_WAIST
        played = np.array(posture)
        posture[:] = (played + weights * (wanted - played)).tolist()

    def _pull(self, dt: float) -> None:
        """A `Spring` for each channel, whose goal is never so far off that it exceeds its speed."""
        leash = 2 * _FASTEST / self._stiffness
        gap = np.minimum(np.maximum(self._value - self._goal, -leash), leash)
        decay = np.exp(self._stiffness * -dt)
        drift = (self._velocity + self._stiffness * gap) * dt
        self._value += (gap + drift) * decay - gap
        self._velocity = (self._velocity - self._stiffness * drift) * decay


def _seen_joints(skeleton: Skeleton) -> Joints:
    numbers = iter(skeleton.positions[:])
    joints = zip(zip(numbers, numbers, numbers, strict=False), skeleton.confidences[:], strict=False)
    return {
        joint: point
        for joint, (point, confidence) in enumerate(joints)
        if confidence > 0 and math.hypot(*point) < _HORIZON
    }


def _from_rotations(skeleton: Skeleton) -> Changes:
    """What joints cannot tell: the turn of the neck and the head, and each `palm`, `wrist` and `wave`."""
    rotations = {}
    for index, bone in enumerate(skeleton.bones):
        if bone.endswith(("neck", "head", "LowerArm", "Hand")):
            rotation = skeleton.rotations[4 * index : 4 * index + 4]
            if len(rotation) == 4 and abs(math.hypot(*rotation) - 1) < 0.01:
                rotations[bone] = rotation[0], rotation[1], rotation[2], rotation[3]
    aims = dict(bone_aims(rotations)) if rotations else {}
    channels: Changes = {}
    if neck := aims.get("neck bone"):
        channels[NECK.stop - 1] = neck[2]
    channels |= enumerate(aims.get("head bone", ()), HEAD.start)
    for side, arm in zip(("left", "right"), ARMS, strict=True):
        if hand := aims.get(f"{side}Hand"):
            palm = aims.get(f"{side}LowerArm", (0.0, 0.0))[1]
            channels |= enumerate((palm, *hand[:2]), arm.start + 4)
    return channels

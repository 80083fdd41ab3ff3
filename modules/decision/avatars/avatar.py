"""One visitor's gaze, head and face."""

import math
from collections.abc import Mapping

from numpy.random import Generator

from kinesync.animation.easing import clamp
from kinesync.animation.spatial import Quaternion, Vector, from_angles, inverse, multiply, to_angles
from kinesync.latest import Latest
from kinesync.messages import (
    Drive,
    Engagement,
    Errand,
    Face,
    Gaze,
    HeadGesture,
    HeadPose,
    Headset,
    Layer,
    Rotation,
    Targets,
    Whereabouts,
)

from ..gaze import Eyeline, Gazer, Look
from .head import Head
from .looking import Drifting, Watching, along
from .sight import Sight, towards
from .tether import Tether

Sign = Drive | Engagement | Face | Gaze | HeadGesture | Headset | Whereabouts

_EXPRESSION = ("mouth_open", "smile", "left_brow", "right_brow", "left_eye_open", "right_eye_open")
_RESTING_SMILE = 0.15
_NECK_SHARE = 0.45
_REPEAT = 0.2
"""Seconds after which a face that has not changed is sent again."""


class Avatar:
    def __init__(self, body: str, rng: Generator, *, is_simulated: bool) -> None:
        """A simulated visitor's `Face` neither blinks nor nods, so its avatar still does that for it."""
        self._body, self._is_simulated = body, is_simulated
        self._gazer = Gazer(body, rng, head_speed=rng.uniform(0.8, 1.2))
        self._drifting, self._watching, self._head = Drifting(rng), Watching(rng), Head(rng)
        self._sight, self._tether = Sight(body), Tether()
        self._engagement = Latest[Engagement](2.0)
        self._where = Latest[Whereabouts](1.0)
        self._face = Latest[Face](0.6)
        self._eyes = Latest[Quaternion](0.6)
        self._lids = Latest[tuple[float, float]](0.6)
        self._shown = Latest[list[float]](_REPEAT)

    def notice(self, sign: Sign, now: float) -> None:
        if isinstance(sign, Whereabouts):
            self._where.put(sign, now)
        elif isinstance(sign, Engagement):
            self._engagement.put(sign, now)
        elif isinstance(sign, Drive | Headset):
            self._sight.notice(sign, now)
        elif isinstance(sign, Gaze):
            self._see_eyes(sign, now)
        elif isinstance(sign, Face):
            numbers = (sign.head.yaw, sign.head.pitch, sign.head.roll, *_expression(sign))
            if math.isfinite(sum(numbers)):
                self._face.put(sign, now)
        elif not self._tracked_face(now):
            self._head.act(sign)

    def is_in_headset(self, now: float) -> bool:
        """By way of their page."""
        return self._sight.page_headset.get(now) is not None

    def gaze(self, own: Eyeline, now: float) -> Gaze:
        return self._sight.gaze(own, self._facing(own, now), self._head_pose(now), self._eyes.get(now), now)

    def errand(self, now: float) -> Errand | None:
        headset, where = self._sight.page_headset.get(now), self._where.get(now)
        return self._tether.errand(*headset, where, now) if headset and where else None

    def targets(self, own: Eyeline, agents: Mapping[str, Vector], now: float, dt: float) -> Targets:
        pose, eyes = self._head_pose(now), self._eyes.get(now)
        engagement = self._engagement.get(now)
        look = self._drifting.look(own, engagement.level if engagement else 1.0, pose.yaw if pose else 0, dt)
        targets = self._gazer.step(own, look or self._attentive_look(own, agents, now, dt), dt)

        added = self._head.step(None if look else pose, dt)
        if headset := self._sight.headset(own, self._facing(own, now), now):
            # Of all the above, only the blinks are left.
            targets, look = self._head_turned(multiply(inverse(own.chest), headset[1])), None
        elif any(added):
            head = next(each.rotation for each in targets.rotations if each.bone == "head")
            _put(multiply((head.x, head.y, head.z, head.w), from_angles(*added)), head)
        if eyes and not look:
            del targets.joints[:], targets.positions[:]
            _put(eyes, targets.rotations.add(bone="leftEye").rotation)
        return targets

    def face(self, now: float) -> Face | None:
        """Nothing if it is as it just was. It has no `head`, since the skeleton turns that."""
        seen, blink = self._face.get(now), self._gazer.eyes_open
        numbers = _expression(seen) if seen else [0.0, _RESTING_SMILE, 0.0, 0.0, 1.0, 1.0]
        if not self._tracked_face(now):
            numbers[-2:] = self._lids.get(now) or (blink, blink)
        if numbers == self._shown.get(now):
            return None
        self._shown.put(numbers, now)
        face = Face(body=self._body)
        for field, number in zip(_EXPRESSION, numbers, strict=True):
            setattr(face, field, number)
        return face

    def _attentive_look(self, own: Eyeline, agents: Mapping[str, Vector], now: float, dt: float) -> Look:
        if view := self._sight.view.get(now):
            return along(own, view)
        look = self._watching.look(own, self._where.get(now), agents)
        has_own_glances = self._tracked_face(now) or self._eyes.get(now)
        return look if has_own_glances else self._watching.glancing(own, look, dt)

    def _head_turned(self, on_chest: Quaternion) -> Targets:
        neck = from_angles(*(_NECK_SHARE * angle for angle in to_angles(on_chest)))
        targets = Targets(body=self._body, layer=Layer.LAYER_GAZE, weight=1)
        _put(neck, targets.rotations.add(bone="neck").rotation)
        _put(multiply(inverse(neck), on_chest), targets.rotations.add(bone="head").rotation)
        return targets

    def _facing(self, own: Eyeline, now: float) -> float:
        where = self._where.get(now)
        return math.radians(where.facing) if where else own.heading

    def _head_pose(self, now: float) -> HeadPose | None:
        face = self._face.get(now)
        return face.head if face and face.HasField("head") else None

    def _tracked_face(self, now: float) -> Face | None:
        return None if self._is_simulated else self._face.get(now)

    def _see_eyes(self, gaze: Gaze, now: float) -> None:
        if gaze.basis != Gaze.BASIS_EYES:
            return
        x, y, z = gaze.gaze.x, gaze.gaze.y, gaze.gaze.z
        if gaze.valid and math.isfinite(x + y + z):
            self._eyes.put(towards((x, y, z)), now)
        left = gaze.left_eye_open
        right = gaze.right_eye_open if gaze.HasField("right_eye_open") else left
        if gaze.HasField("left_eye_open") and math.isfinite(left + right):
            self._lids.put((clamp(left, 0, 1), clamp(right, 0, 1)), now)


def _expression(face: Face) -> list[float]:
    return [getattr(face, field) for field in _EXPRESSION]


def _put(quaternion: Quaternion, rotation: Rotation) -> None:
    rotation.x, rotation.y, rotation.z, rotation.w = quaternion

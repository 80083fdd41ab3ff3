"""One visitor's engagement, from the best sign that there is."""

import math

import numpy as np

from kinesync.animation.easing import clamp, ramp
from kinesync.latest import Latest
from kinesync.messages import Drive, Engagement, Face, Gaze, Position, Whereabouts
from kinesync.vision.filters import share

from ..face.reader import facing
from .attractions import Attractions, Cone, Ray

Sign = Drive | Face | Gaze | Whereabouts

_DOUBT = 0.7
"""The level of somebody of whom nothing is known."""
_MEMORY, _SHORT_MEMORY = 1.5, 0.2
"""Seconds. The second is for `Face.engagement`, which has its own."""
_BLINK = 1.0
"""Seconds for which the last sight of the eyes or the face holds."""
_TURNED_AWAY = 20.0
"""Seconds for which a face that was lost while it turned away counts as looking elsewhere."""
_EYES_ON_SCREEN = Cone(18.0, 30.0)
_SCREEN_PITCH = -5.0
_EYES_ON_THING, _THING_ON_PAGE = Cone(8.0, 20.0), Cone(30.0, 45.0)
_HEAD_ON_THING = Cone(20.0, 35.0)
_EYE_HEIGHT = 1.6
_WALKING = 0.3
"""Metres a second."""


class Attention:
    def __init__(self, body: str) -> None:
        self._body, self._level = body, _DOUBT
        self._where: Whereabouts | None = None
        self._is_hidden = False
        self._view = Latest[Position](2.0)
        self._gaze, self._face = Latest[Gaze](_BLINK), Latest[Face](_BLINK)
        self._headset = Latest[Gaze](_BLINK)
        self._parting_face = Latest[Face](_TURNED_AWAY)

    def notice(self, sign: Sign, now: float) -> None:
        if isinstance(sign, Whereabouts):
            self._where = sign
        elif isinstance(sign, Drive):
            # A hidden page is hardly run at all, so this holds until it says otherwise.
            self._is_hidden = sign.hidden
            if _is_direction(sign.view):
                self._view.put(sign.view, now)
        elif isinstance(sign, Gaze):
            if sign.basis == Gaze.BASIS_EYES and sign.valid and _is_direction(sign.gaze):
                self._gaze.put(sign, now)
            elif sign.basis == Gaze.BASIS_HEAD and sign.in_world and _is_direction(sign.direction):
                self._headset.put(sign, now)
        elif math.isfinite(sign.engagement + sign.head.yaw + sign.head.pitch):
            self._face.put(sign, now)
            self._parting_face.put(sign, now)

    def lose_camera(self) -> None:
        self._parting_face.clear()

    def lose_page(self) -> None:
        self._is_hidden = False
        self.lose_camera()

    def step(self, attractions: Attractions, now: float, dt: float) -> Engagement:
        basis, level = self._judge(attractions, now)
        is_smooth = basis == Engagement.BASIS_HEAD and self._face.get(now)
        if not self._is_hidden and self._is_walking(on_their_own=basis == Engagement.BASIS_HEAD):
            level = max(level, _DOUBT)
        self._level += share(dt, _SHORT_MEMORY if is_smooth else _MEMORY) * (level - self._level)
        return Engagement(body=self._body, level=self._level, basis=basis)

    def _judge(self, attractions: Attractions, now: float) -> tuple[Engagement.Basis, float]:
        if self._is_hidden:
            return Engagement.BASIS_VIEW, 0.0
        face, gaze = self._face.get(now), self._gaze.get(now)
        if headset := self._headset.get(now):
            return _by_headset(headset, gaze, attractions)
        if gaze and (level := self._by_eyes(gaze, face, attractions)) is not None:
            return Engagement.BASIS_EYES, level
        if face:
            return Engagement.BASIS_HEAD, clamp(face.engagement, 0, 1)
        if (face := self._parting_face.get(now)) and _is_averted(face):
            return Engagement.BASIS_HEAD, 0.0
        if (view := self._view.get(now)) and self._where:
            level = attractions.in_view(_ray(self._where, *_angles(view)), _THING_ON_PAGE)
            if level is not None:
                return Engagement.BASIS_VIEW, level
        return Engagement.BASIS_UNSPECIFIED, _DOUBT

    def _by_eyes(self, gaze: Gaze, face: Face | None, attractions: Attractions) -> float | None:
        if _is_direction(gaze.direction):
            # A headset's room goes along with the avatar, whose front is the room's +Z.
            left, up = _angles(gaze.direction)
            where = self._where
            return (
                attractions.in_view(_ray(where, where.facing + left, up), _EYES_ON_THING) if where else None
            )
        left, up = _angles(gaze.gaze)
        if face:
            left, up = left + face.head.yaw, up + face.head.pitch
        return 1 - ramp(math.hypot(left, up - _SCREEN_PITCH), *_EYES_ON_SCREEN)

    def _is_walking(self, *, on_their_own: bool) -> bool:
        """An avatar that follows the group walks whether or not its person looks at the screen."""
        where = self._where
        if where is None or (on_their_own and where.following):
            return False
        return math.hypot(where.velocity_x, where.velocity_z) > _WALKING


def _by_headset(head: Gaze, eyes: Gaze | None, attractions: Attractions) -> tuple[Engagement.Basis, float]:
    """A page's, whose ray is in the world."""
    (left, up), at = _angles(head.direction), head.origin
    aside, above = _angles(eyes.gaze) if eyes else (0.0, 0.0)
    ray = Ray((at.x, at.y, at.z), left + aside, up + above)
    level = attractions.in_view(ray, _EYES_ON_THING if eyes else _HEAD_ON_THING)
    if level is None:
        return Engagement.BASIS_UNSPECIFIED, _DOUBT
    return Engagement.BASIS_EYES if eyes else Engagement.BASIS_HEAD, level


def _is_direction(vector: Position) -> bool:
    return 0 < math.hypot(vector.x, vector.y, vector.z) < math.inf


def _angles(direction: Position) -> tuple[float, float]:
    """Degrees to the left of +Z, and up."""
    x, y, z = direction.x, direction.y, direction.z
    return math.degrees(math.atan2(x, z)), math.degrees(math.atan2(y, math.hypot(x, z)))


def _ray(where: Whereabouts, heading: float, up: float) -> Ray:
    return Ray((where.x, _EYE_HEIGHT, where.z), heading, up)


def _is_averted(face: Face) -> bool:
    return facing(np.array([face.head.yaw, face.head.pitch])) < 0.5

"""The things that a listener can look at, and where they are."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kinesync.animation.spatial import ORIGIN, Vector
from kinesync.body import Joint
from kinesync.messages import Listener, Scene, Skeleton
from kinesync.world.geometry import ahead, facing_towards, point, sights, turn_between

from ..gaze import Eyeline, Look
from .casting import Part, apart
from .view import Ray

PHONE = "phone"

_SEATED_EYES = 0.72
"""Metres above the seat."""
_PAST_THE_LAP = 0.95
"""Metres before the seat, on the floor. A head that leans right over its goal swings from side to side."""
_BESIDE, _BESIDE_AT_LEAST = math.radians(9), 0.55
"""A marker beside the head is this far from the eyes: as an angle, and in metres."""
_IN_SIGHT = 100
"""Degrees from the way that a seat faces."""
_NEIGHBOURLY = 1.2
_LINES, _WORDS, _WORD = 4, 6, 0.45
"""The slide's marker reads so many lines, in so many jumps, of so many seconds."""
_TEXT = 0.7
"""The share of the screen's width and height that it covers."""
_OWN_HEAD = 0.7
"""Metres from an avatar's eyes within which a ray's origin is taken for its person's real eyes."""


class Focus(NamedTuple):
    marker: Listener.Marker = Listener.MARKER_UNSPECIFIED
    target: str = ""


class Speaker(NamedTuple):
    eyes: Vector
    body: Vector
    feet: Vector

    @classmethod
    def of(cls, skeleton: Skeleton, ray: Ray | None) -> "Speaker | None":
        """A person in a headset may be taller or shorter than their avatar, and sees from where they are."""
        own = Eyeline.of(skeleton)
        torso, left, right = (
            skeleton.positions[3 * joint : 3 * joint + 3]
            for joint in (Joint.TORSO, Joint.LEFT_FOOT, Joint.RIGHT_FOOT)
        )
        if own is None or not math.isfinite(sum(torso + left + right)):
            return None
        eyes = ray.origin if ray and math.dist(ray.origin, own.origin) < _OWN_HEAD else own.origin
        x, y, z = ((a + b) / 2 for a, b in zip(left, right, strict=True))
        return cls(eyes, (torso[0], torso[1], torso[2]), (x, y, z))


class Markers:
    def __init__(self, scene: Scene, parts: Sequence[Part]) -> None:
        self.screen = next((each for each in scene.pictures if each.style == "screen"), None)
        self.speaker = Speaker(ORIGIN, ORIGIN, ORIGIN)
        """Where they were last seen."""
        self._parts, points = parts, sights(scene)
        pictures = [each.name for each in scene.pictures if each.style != "screen"]
        obstacles = [each.name for each in scene.obstacles]
        self._things = {name: points[name] for name in (*pictures, *obstacles)}
        self.offered = list(dict.fromkeys([*pictures[:3], *obstacles[:2], PHONE]))
        """The distractions that a trainer can trigger."""
        self._points = {part.body: seated_eyes(part.seat) for part in parts} | self._things
        self._phone_seat: Scene.Seat | None = None

    def distractions(self, part: Part) -> list[str]:
        """The things and neighbours that it can see without turning round."""
        seat = part.seat
        neighbours = [each.body for each in self._parts if 0 < apart(part, each) < _NEIGHBOURLY]
        return [
            name
            for name in (*self._things, *neighbours)
            if abs(_degrees_left(seat, self._points[name])) < _IN_SIGHT
        ]

    def hand_phone_to(self, part: Part) -> None:
        self._points[PHONE], self._phone_seat = _before(part.seat, 0.35, 0.3), part.seat

    def free_side(self, seat: Scene.Seat) -> str:
        """Of the speaker's head, as the listener sees it: the one that it need turn less for."""
        return "right" if _degrees_left(seat, self.speaker.eyes) > 0 else "left"

    def look(self, focus: Focus, seat: Scene.Seat, seconds: float) -> Look:
        """`seconds` is for how long it has looked there."""
        speaker = self.speaker
        match focus.marker:
            case Listener.MARKER_EYES:
                return Look(speaker.eyes, is_face=True)
            case Listener.MARKER_BODY:
                return Look(speaker.body)
            case Listener.MARKER_FEET:
                return Look(speaker.feet)
            case Listener.MARKER_BESIDE_HEAD:
                return Look(_beside(speaker.eyes, seat, focus.target))
            case Listener.MARKER_SLIDE if self.screen:
                return _reading(self.screen, seconds)
            case Listener.MARKER_DISTRACTION:
                is_own = focus.target == PHONE and seat == self._phone_seat
                if is_own or focus.target not in self._points:
                    return Look(_before(seat, _PAST_THE_LAP, -seat.height))
                return Look(self._points[focus.target])
        return Look(_before(seat, 4.0, _SEATED_EYES))


def seated_eyes(seat: Scene.Seat) -> Vector:
    return _before(seat, 0.08, _SEATED_EYES)


def _before(seat: Scene.Seat, forward: float, up: float) -> Vector:
    x, z = ahead(point(seat.at), seat.facing, forward)
    return x, seat.height + up, z


def _degrees_left(seat: Scene.Seat, sight: Vector) -> float:
    return turn_between(seat.facing, facing_towards(point(seat.at), (sight[0], sight[2])))


def _beside(eyes: Vector, seat: Scene.Seat, side: str) -> Vector:
    own, head = point(seat.at), (eyes[0], eyes[2])
    gap = max(_BESIDE * math.dist(own, head), _BESIDE_AT_LEAST)
    x, z = ahead(head, facing_towards(own, head), 0.0, gap if side == "left" else -gap)
    return x, eyes[1], z


def _reading(screen: Scene.Picture, seconds: float) -> Look:
    """The eyes jump along the lines, and the head stays on the middle."""
    line, word = divmod(int(seconds / _WORD) % (_LINES * _WORDS), _WORDS)
    across, down = _TEXT * (word / (_WORDS - 1) - 0.5), _TEXT * (line / (_LINES - 1) - 0.5)
    x, z = ahead(point(screen.at), screen.facing, 0.0, across * screen.width)
    return Look((x, screen.at.y - down * screen.height, z), head=(screen.at.x, screen.at.y, screen.at.z))

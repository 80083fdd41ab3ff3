"""What goes on in a world: a match, or a talk to an audience."""

from typing import Any, TypeAlias, TypeVar

from kinesync.messages import Ball, Lecture, Listener, Match, Slide, SlideImage

from ..wire import enum_name, number
from .layout import data_url
from .ledger import Heard, Ledger

Activity: TypeAlias = Ball | Match | Slide | SlideImage | Lecture | Listener

_LOOKS = ("at_listeners", "at_slides", "at_floor", "elsewhere", "unknown")

_Kind = TypeVar("_Kind")


class Activities:
    """`World` guards it with its lock."""

    def __init__(self) -> None:
        self._newest: dict[type, Heard] = {}
        self._listeners = Ledger[Listener]()
        self._bases = set[str]()
        """All that the speaker's gaze has been known by in this talk."""

    @property
    def distractions(self) -> list[str]:
        return lecture.distractions[:] if (lecture := self._get(Lecture)) else []

    @property
    def jerseys(self) -> dict[str, str]:
        teams = (match.near, match.far) if (match := self._get(Match)) else ()
        return {body: team.colour for team in teams for body in (*team.players, *team.reserves)}

    def add(self, heard: Heard) -> None:
        message = heard.message
        if isinstance(message, Listener):
            self._listeners.keep(message.body, heard)
            return
        # A late reader gets a state for each body that has served or spoken, in any order.
        earlier = self._get(type(message))
        if earlier and earlier.envelope.time > message.envelope.time:
            return
        self._newest[type(message)] = heard
        if isinstance(message, Lecture):
            self._note_basis(message, earlier or Lecture())

    def describe(self, since: int) -> dict[str, Any]:
        ball, match, lecture = self._get(Ball), self._get(Match), self._get(Lecture)
        parts = {
            "ball": ball and _ball(ball),
            "match": match and _match(match),
            "lecture": lecture and _lecture(lecture) | {"bases": sorted(self._bases)},
            "listeners": [_listener(each) for each in self._listeners.news(since)],
            "slide": self._slide(since),
        }
        return {name: part for name, part in parts.items() if part}

    def _get(self, kind: type[_Kind]) -> _Kind | None:
        return heard.message if (heard := self._newest.get(kind)) else None

    def _note_basis(self, lecture: Lecture, earlier: Lecture) -> None:
        if not earlier.phase or lecture.seconds < earlier.seconds:
            self._bases.clear()
        basis = enum_name(lecture, "basis")
        if basis and (lecture.phase == Lecture.PHASE_RUNNING or not self._bases):
            self._bases.add(basis)

    def _slide(self, since: int) -> dict[str, Any] | None:
        slide, picture = self._get(Slide), self._get(SlideImage)
        if not (slide or picture):
            return None
        described = {name: getattr(slide or Slide(), name) for name in ("number", "count", "name")}
        if not (picture and picture.image):
            return described | {"image": None}
        is_news = self._newest[SlideImage].revision > since
        return described | ({"image": data_url(picture.image)} if is_news else {})


def _ball(ball: Ball) -> dict[str, Any] | None:
    values = (ball.envelope.time, ball.x, ball.y, ball.z, ball.velocity_x, ball.velocity_y, ball.velocity_z)
    time, *motion = numbers = list(map(number, values))
    if None in numbers:
        return None
    return {"time": time, "at": motion[:3], "velocity": motion[3:], "holder": ball.body or None}


def _match(match: Match) -> dict[str, Any]:
    return {
        "phase": enum_name(match, "phase"),
        "near": _team(match.near),
        "far": _team(match.far),
        "server": match.body,
        "toucher": match.toucher,
        "tracked": match.tracked[:],
        "scorer": match.scorer,
        "reason": enum_name(match, "reason"),
    }


def _team(team: Match.Team) -> dict[str, Any]:
    fields = {name: getattr(team, name) for name in ("name", "colour", "points", "sets")}
    return fields | {"players": team.players[:]}


def _lecture(lecture: Lecture) -> dict[str, Any]:
    return {
        "speaker": lecture.body,
        "phase": enum_name(lecture, "phase"),
        "mood": number(lecture.mood) or 0,
        "seconds": number(lecture.seconds) or 0,
        "distractions": lecture.distractions[:],
        "distraction": lecture.distraction,
        "basis": enum_name(lecture, "basis"),
        "looks": {name.removeprefix("at_"): number(getattr(lecture, name)) or 0 for name in _LOOKS},
        "eyeTracked": number(lecture.eye_tracked) or 0,
    }


def _listener(listener: Listener) -> dict[str, Any]:
    return {
        "body": listener.body,
        "seat": listener.seat,
        "trait": enum_name(listener, "trait"),
        "interest": number(listener.interest) or 0,
        "eyeContact": number(listener.eye_contact_seconds) or 0,
        "generalView": number(listener.general_view_seconds) or 0,
        "looks": listener.looks,
    }

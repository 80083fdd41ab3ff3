"""Reads what a visitor's page asks for. Each reader gives None for what is malformed or not a visitor's."""

import math
import re
from collections.abc import Collection
from typing import Any, TypeGuard

from kinesync.messages import Drive, Envelope, Errand, Headset, Input, Placed, Position, Rotation, Spot

from ..page_clock import PageClock

LONGEST_NAME = 24

_FARTHEST = 10_000
_PLAIN_ERRANDS = {
    "sit": Errand.KIND_SIT,
    "stand": Errand.KIND_STAND,
    "follow": Errand.KIND_FOLLOW,
    "halt": Errand.KIND_UNSPECIFIED,
}
_ANYBODYS_CONTROLS = ("slide.next", "slide.previous", "lecture.start", "lecture.end", "lecture.stop")
_PLAYERS_CONTROLS = ("ball.play", "team.swap")
_MOOD = re.compile(r"-?(0(\.[0-9]{1,20})?|1(\.0{1,20})?)")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters, those that reverse the text after them, and halves of a character."""


def tidy_name(typed: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", typed).split())[:LONGEST_NAME].rstrip()


def read_errand(asked: dict[str, Any], seats: Collection[str]) -> Errand | None:
    match asked:
        case {"errand": "go", "spot": [x, z]} if _is_within(x, _FARTHEST) and _is_within(z, _FARTHEST):
            if (facing := asked.get("facing")) is None or _is_within(facing, 360):
                return Errand(kind=Errand.KIND_GO, spot=Spot(x=x, z=z), facing=facing)
        case {"errand": "sit", "seat": seat}:
            if isinstance(seat, str) and seat in seats:
                return Errand(kind=Errand.KIND_SIT, target=seat)
        case {"errand": str(kind)} if kind in _PLAIN_ERRANDS:
            return Errand(kind=_PLAIN_ERRANDS[kind])
    return None


def read_drive(asked: dict[str, Any]) -> Drive | None:
    match asked:
        case {"drive": [forward, left, turn_left], "looking": [x, y, z], "hidden": bool(hidden)}:
            if all(_is_within(each, 1) for each in (forward, left, turn_left, x, y, z)):
                length = math.hypot(x, y, z)
                view = Position(x=x / length, y=y / length, z=z / length) if length else None
                return Drive(forward=forward, left=left, turn_left=turn_left, view=view, hidden=hidden)
    return None


def read_control(asked: dict[str, Any], distractions: Collection[str], *, is_visitor: bool) -> Input | None:
    """A spectator may be the trainer, so may work all but the ball."""
    match asked:
        case {"control": "lecture.mood" as control, "value": str(value)} if _MOOD.fullmatch(value):
            return Input(control=control, value=value)
        case {"control": "lecture.distract" as control, "value": str(value)} if value in distractions:
            return Input(control=control, value=value)
        case {"control": str(control)}:
            if control in _ANYBODYS_CONTROLS or (is_visitor and control in _PLAYERS_CONTROLS):
                return Input(control=control)
    return None


def read_headset(asked: dict[str, Any], clock: PageClock) -> Headset | None:
    match asked.get("headset"):
        case {"time": stamp, "head": head, "left": left, "right": right, "triggers": [_, _] as triggers}:
            is_sound = (
                _is_pose(head)
                and all(hand is None or _is_pose(hand) for hand in (left, right))
                and all(_is_within(each, 1) and each >= 0 for each in triggers)
                and _is_within(stamp, math.inf)
            )
            if is_sound and (time := clock.run_time(stamp)) is not None:
                return Headset(
                    envelope=Envelope(time=time),
                    head=_placed(head),
                    left_controller=left and _placed(left),
                    right_controller=right and _placed(right),
                    left_trigger=triggers[0],
                    right_trigger=triggers[1],
                    in_world=True,
                )
    return None


def _is_pose(pose: object) -> bool:
    if not (isinstance(pose, list) and len(pose) == 7 and all(_is_within(each, _FARTHEST) for each in pose)):
        return False
    return math.isclose(math.hypot(*pose[3:]), 1, abs_tol=0.1)


def _placed(pose: list[float]) -> Placed:
    x, y, z, w = (part / math.hypot(*pose[3:]) for part in pose[3:])
    return Placed(position=Position(x=pose[0], y=pose[1], z=pose[2]), rotation=Rotation(x=x, y=y, z=z, w=w))


def _is_within(value: object, limit: float) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= limit

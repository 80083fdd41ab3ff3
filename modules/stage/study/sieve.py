"""What of a block's stage reaches each page of a study, and what each page may ask of it.

Only what is listed passes, so whatever the stage learns to show later stays out of a study.
"""

from typing import Any, Literal, TypeAlias

Shape: TypeAlias = "dict[str, Shape] | Literal[True]"
"""The keys that pass, of a mapping or of each in a list. True lets a value through whole."""


def _whole(names: str) -> dict[str, Shape]:
    return dict.fromkeys(names.split(), True)


_BODY = _whole("name tracked pose camera face avatar")
_INHABITANT = _whole(
    "body name kind away unclaimed anonymous jersey at facing seated following handRaised cutout"
)
# A match's score is the game's own, as it hangs in the hall. One person's points are a measure of them.
_WORLD = _whole("layout seats question ball match slide") | {
    "inhabitants": _INHABITANT,
    "lecture": _whole("speaker phase seconds"),
}
_BOTH = _whole("now room camera recording soundRecorded") | {
    "talk": _whole("lines turns"),
    "world": _WORLD,
    "bodies": _BODY,
}
_YOU = _whole("body name hasTracker replicant steersByBody thwarted")

PARTICIPANT: Shape = _BOTH | {"visit": _whole("pointer") | {"you": _YOU}}
ASSISTANT: Shape = _BOTH

_CONTROLS = (
    *("talk.type", "ball.play", "team.swap"),
    *("slide.next", "slide.previous", "lecture.start", "lecture.end", "lecture.stop"),
)
_DOINGS = (
    {"drive", "looking", "hidden"},
    {"errand", "spot", "facing", "seat"},
    {"headset"},
    {"question", "choice"},
    {"handRaised"},
)
"""The keys of each request by which somebody acts in a world."""


def sift(update: dict[str, Any], shape: Shape) -> dict[str, Any]:
    """An update as a page may have it, with blanks where the page counts on a value."""
    sifted = _keep(update, shape) | {"coupling": [], "teaching": None}
    # Whether one must hold a button to be heard is no secret from whoever must.
    settings = [each for each in update.get("settings", ()) if each["name"] == "push_to_talk"]
    sifted["settings"] = _keep(settings, _whole("name value")) if shape is PARTICIPANT else []
    if talk := sifted.get("talk"):
        talk["preparing"] = ["Getting ready"] if update["talk"]["preparing"] else []
    if world := sifted.get("world"):
        world["verdict"] = None
        world["inhabitants"] = [each | {"points": None} for each in world["inhabitants"]]
    return dict(sifted)


def is_taking_part(asked: object) -> bool:
    """Whether a request is one that a participant may make."""
    if not isinstance(asked, dict):
        return False
    if asked.keys() == {"control", "value"}:
        return asked["control"] in _CONTROLS
    return any(asked.keys() <= keys for keys in _DOINGS)


def _keep(value: Any, shape: Shape) -> Any:
    if shape is True or value is None:
        return value
    if isinstance(value, list):
        return [_keep(each, shape) for each in value]
    return {key: _keep(part, shape[key]) for key, part in value.items() if key in shape}

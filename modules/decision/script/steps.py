"""What a script file may hold. Each kind of step has a field that is named for its verb."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BeforeValidator, ConfigDict, Field, StringConstraints

from kinesync.schema import Schema, fold, with_decimal_point

from .variables import LONGEST_TEXT


def _text(written: Any) -> Any:
    match written:
        case bool():
            return "yes" if written else "no"
        case dict() if list(written.values()) == [None]:  # How YAML reads a bare {variable}.
            return f"{{{next(iter(written))}}}"
        case dict():
            raise ValueError("a colon or a brace makes YAML misread this text. Put it in quotes")
    return written


def _listed(written: Any) -> Any:
    return written if written is None or isinstance(written, list) else [written]


def _seconds(written: Any) -> Any:
    if not isinstance(written, str):
        return written
    return with_decimal_point(written.casefold().removesuffix("s").removesuffix("second").strip())


def _chance(written: Any) -> Any:
    text = with_decimal_point(fold(written).replace("_", "").removesuffix("%"))
    try:
        share = float({"always": "1", "never": "0"}.get(text, text)) / (100 if "%" in str(written) else 1)
    except ValueError:
        share = -1
    if not 0 <= share <= 1 or str(written).startswith("-"):
        raise ValueError("write a chance from 0% to 100%, with its % sign, or 'always' or 'never'")
    return share


def _times(written: Any) -> Any:
    text = fold(written).removesuffix("_times")
    if text in ("forever", "for_ever"):
        return 0
    if not (text.isdecimal() and len(text) < 7 and int(text)):
        raise ValueError("write how many times, from 1 to 999999, or 'forever'")
    return int(text)


def _version(written: Any) -> int:
    if str(written) != "1":
        raise ValueError("this Kinesync reads scripts of version 1. Write 'version: 1', or upgrade it")
    return 1


_Value: TypeAlias = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=LONGEST_TEXT), BeforeValidator(_text)
]
_Text: TypeAlias = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT),
    BeforeValidator(_text),
]
_Texts: TypeAlias = Annotated[list[_Text], Field(min_length=1, max_length=100), BeforeValidator(_listed)]
_Seconds: TypeAlias = Annotated[float, Field(ge=0, le=3600), BeforeValidator(_seconds)]
_Dial: TypeAlias = Annotated[float, Field(ge=-1, le=1)]
_Block: TypeAlias = Any
"""Steps, which are read one by one so that each error is about one kind of step."""


class Step(Schema):
    model_config = ConfigDict(alias_generator=lambda name: name.replace("_", " ").strip())


class Acted(Step):
    by: _Text | None = None


class Say(Acted):
    say: _Texts


class Ask(Acted):
    ask: _Texts
    choices: _Texts = Field(default=["yes", "no"])
    seconds: _Seconds = 12
    default: _Text | None = None
    when: dict[str, _Block] = Field(default_factory=dict)


class Go(Acted):
    go: _Text


class Lead(Acted):
    lead: _Text


class Group(Acted):
    group: Literal["follow", "sit", "free"]


class Look(Acted):
    look: _Text


class Point(Acted):
    point: _Text


class Gesture(Acted):
    gesture: _Text
    times: int = Field(1, ge=1, le=100)


class Dials(Schema):
    dominance: _Dial | None = None
    friendliness: _Dial | None = None


class Attitude(Acted):
    attitude: Dials


class Wait(Step):
    wait: _Seconds


class WaitForVisitors(Step):
    wait_for_visitors: int = Field(ge=1, le=1000)


class Set(Step):
    set: dict[str, _Value]


class Add(Step):
    add: dict[str, _Text]


class Branch(Step):
    branch: _Text
    when: dict[str, _Block]


class Label(Step):
    label: _Text


class GoTo(Step):
    go_to: _Text


class Repeat(Step):
    repeat: Annotated[int, BeforeValidator(_times)]
    """0 is for ever."""
    steps: _Block


class ForEach(Step):
    for_each: _Text
    in_: _Texts
    steps: _Block


class Versions(Step):
    versions: list[_Block] = Field(min_length=1, max_length=100)


class Game(Step):
    game: Literal["new"]


class Call(Acted):
    call: _Texts
    phrase: _Text = "Simon says"
    chance: Annotated[float, BeforeValidator(_chance)] = 1.0
    seconds: _Seconds = 6
    with_: _Texts = Field(default_factory=list)


VERBS: dict[str, type[Step]] = {
    "say": Say,
    "ask": Ask,
    "go": Go,
    "lead": Lead,
    "look": Look,
    "point": Point,
    "gesture": Gesture,
    "wait": Wait,
    "wait for visitors": WaitForVisitors,
    "group": Group,
    "attitude": Attitude,
    "set": Set,
    "add": Add,
    "branch": Branch,
    "label": Label,
    "go to": GoTo,
    "repeat": Repeat,
    "for each": ForEach,
    "versions": Versions,
    "game": Game,
    "call": Call,
}


class Remarks(Step):
    mild: _Texts = Field(
        default=["{name}, are you still with us?", "Over here, {name}!", "Do join us, {name}."]
    )
    firm: _Texts = Field(
        default=["{name}, I need your attention, please.", "{name}, please listen. This is for you too."]
    )
    raised_hand: _Texts = Field(default=["Yes, {name}?", "Go ahead, {name}."])


class ScriptFile(Step):
    version: Annotated[int, BeforeValidator(_version)] = 1
    agents: _Texts = Field(default=["guide"])
    remarks: Remarks = Field(default_factory=Remarks)
    words: dict[str, _Text] = Field(default_factory=dict)
    steps: _Block

"""A script as it is run: a flat list of instructions. Each leads to the next, unless it says otherwise."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from kinesync.schema import Location, fold

from .actions import Action, Ask, Call, Gesture, Go, Speak, Wait
from .variables import number


@dataclass
class Do:
    """One of some versions of an action."""

    versions: Sequence[Action]
    default: str = ""
    """The answer to a question that nobody answers."""


@dataclass
class Aim:
    """An action on something that is named, perhaps by a variable."""

    action: Callable[[str], Action]
    name: str
    kind: str
    known: Mapping[str, str]
    """By folded name."""


@dataclass
class Dare:
    """One of some calls. Each has the phrase as its text, which it keeps by a chance."""

    versions: Sequence[Call]
    chance: float


@dataclass
class Assign:
    variable: str
    value: str
    adds: bool = False


@dataclass
class Jump:
    to: int = -1


@dataclass
class Pick:
    """Leads to one of some versions of a block."""

    starts: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Case:
    test: Literal["is", "over", "under"]
    value: str
    to: int
    where: Location

    def holds(self, value: str) -> bool:
        given, own = number(value), number(self.value)
        if given is None or own is None:
            return self.test == "is" and fold(value) == fold(self.value)
        return {"is": given == own, "over": given > own, "under": given < own}[self.test]


@dataclass
class Fork:
    variable: str
    cases: list[Case] = field(default_factory=list)
    otherwise: int = -1

    def way(self, value: str) -> int:
        return next((case.to for case in self.cases if case.holds(value)), self.otherwise)


@dataclass
class Rewind:
    """Sets the loop that follows back to its first round."""


@dataclass
class Round:
    """Begins a loop's next round, or leads to `done`."""

    count: int
    variable: str = ""
    values: Sequence[str] = ()
    done: int = -1


Instruction: TypeAlias = Do | Aim | Dare | Assign | Jump | Pick | Fork | Rewind | Round


@dataclass(frozen=True)
class Script:
    path: Path
    agents: tuple[str, ...]
    """The first is the guide."""
    instructions: Sequence[Instruction]
    lines: Sequence[int]
    """Of each instruction."""
    remarks: Mapping[str, Sequence[str]]
    words: Mapping[str, str]
    digest: str
    """It differs once the file is edited."""


def takes_time(action: Action) -> bool:
    return (
        action.seconds > 0
        if isinstance(action, Wait)
        else isinstance(action, Speak | Ask | Go | Gesture | Call)
    )

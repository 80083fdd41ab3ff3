"""What a script asks of its agents, one thing at a time. Names are checked, and variables are filled in.

`agent` is a body. Each action ends before the next begins, unless its docstring says otherwise.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

GROUP = "group"
"""As something to look or point at: the visitors."""


@dataclass(frozen=True)
class Speak:
    agent: str
    text: str


@dataclass(frozen=True)
class Ask:
    """The run is told the result."""

    agent: str
    text: str
    choices: tuple[str, ...]
    seconds: float
    """From the end of the question to the time-out."""


@dataclass(frozen=True)
class Go:
    agent: str
    target: str
    """A place, or a seat to sit on."""
    leads: bool
    """Whether the group comes along."""


@dataclass(frozen=True)
class Gather:
    agent: str
    how: Literal["follow", "sit", "free"]


@dataclass(frozen=True)
class Look:
    """It goes on through the agent's next line."""

    agent: str
    target: str
    """Something of the scene, an agent, or `GROUP`."""


@dataclass(frozen=True)
class Point:
    """It goes on into the agent's next line, for a few seconds."""

    agent: str
    target: str


@dataclass(frozen=True)
class Gesture:
    agent: str
    name: str
    times: int = 1


@dataclass(frozen=True)
class Wait:
    seconds: float


@dataclass(frozen=True)
class AwaitVisitors:
    count: int


@dataclass(frozen=True)
class Bear:
    """Changes an agent's attitude. None leaves a dial as it is."""

    agent: str
    dominance: float | None
    friendliness: float | None


@dataclass(frozen=True)
class NewGame:
    """Everybody's points go back to 0."""


@dataclass(frozen=True)
class Call:
    """Says the text, shows the gesture, and scores each player. The run is told the standings."""

    agent: str
    text: str
    gesture: str
    genuine: bool
    seconds: float
    """For which players are watched, from the end of the text."""
    joined_by: tuple[str, ...] = ()
    """Agents who play along, and so do it only if it is genuine."""


Action: TypeAlias = (
    Speak | Ask | Go | Gather | Look | Point | Gesture | Wait | AwaitVisitors | Bear | NewGame | Call
)

"""A study as it is run: checked, with its questionnaires read in and its defaults filled."""

from pathlib import Path
from typing import Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

PAGE, SIMULATED = "page", "simulated"
"""The partners that are no device: a person at the study's page, and the wiring's simulated person."""
PRACTICE = "practice"


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Item(_Frozen):
    name: str
    text: str
    kind: Literal["likert", "choice", "preference", "text"]
    """A preference is a forced choice among the conditions, which are offered in the order met."""
    options: tuple[str, ...] = ()
    """A label for each point of a Likert scale, blank for some, or else the choices."""
    subscale: str | None = None
    reversed: bool = False
    optional: bool = False


Answer: TypeAlias = int | str
"""A Likert point, a choice's place or a condition's place in the visit, each from 1. Or else text."""


class Questionnaire(_Frozen):
    name: str
    title: str
    instructions: str = ""
    items: tuple[Item, ...]


class Replayed(_Frozen):
    """The agent does what it did with another participant, whatever this one does."""

    condition: str
    modules: tuple[str, ...] = ("agent",)
    first: Path | None = None
    """The recording for a participant whom nobody has gone before."""


class Block(_Frozen):
    duration: float
    instructions: str = ""


class Condition(_Frozen):
    name: str
    wiring: str
    """A scenario's name, or a file's path from the study's folder."""
    settings: dict[str, Any]
    """Keyed as for `--set`."""
    blocks: tuple[Block, ...]
    delay: float = 0.0
    replay: Replayed | None = None


class Study(_Frozen):
    path: Path
    title: str
    design: Literal["within", "between"]
    participants: int
    seed: int
    partner: str
    """What tracks the participant: `page`, or what `--partner` takes."""
    instructions: str
    opening: tuple[Questionnaire, ...]
    practice: Condition | None
    conditions: dict[str, Condition]
    questionnaires: tuple[Questionnaire, ...]
    """Those after each condition."""
    closing: tuple[Questionnaire, ...]
    farewell: str
    outcomes: tuple[str, ...]
    """The measures and subscales to test, named in advance. With none, all are tested."""
    simulated: dict[str, Any]
    """Settings that are added while the participant is simulated."""


class Schedule(_Frozen):
    """Drawn from the study's seed before anyone comes."""

    labels: dict[str, str]
    """Each condition's blind label."""
    orders: tuple[tuple[str, ...], ...]
    """The conditions of each place in the study, in order."""


class Reading(_Frozen):
    key: str
    """Names the step within any visit, for good: the log refers to it."""
    text: str


class Trial(_Frozen):
    """A timed block, as one participant meets it."""

    key: str
    condition: str | None
    """None in practice."""
    number: int
    """Among the condition's blocks, from 1."""
    duration: float
    instructions: str


class Questions(_Frozen):
    key: str
    condition: str | None
    """None for an opening or a closing questionnaire."""
    questionnaire: Questionnaire


Step: TypeAlias = Reading | Trial | Questions

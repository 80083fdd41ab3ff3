"""The lines of a visit's log. Steps are named by their keys, and items by their names."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from ..errors import KinesyncError
from .durable import read_lines
from .model import Answer


def local_time() -> datetime:
    return datetime.now().astimezone()


class Stamped(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    time: datetime = Field(default_factory=local_time)


class Arrived(Stamped):
    """The first line."""

    event: Literal["arrived"] = "arrived"
    participant: str
    place: int
    order: tuple[str, ...]
    simulated: bool


class Resumed(Stamped):
    event: Literal["resumed"] = "resumed"


class Answered(Stamped):
    """It replaces any earlier answer to the item. None takes that back."""

    event: Literal["answered"] = "answered"
    step: str
    item: str
    answer: Answer | None


class Donor(BaseModel, frozen=True):
    """The recording from which an agent is replayed."""

    visit: int | None
    """None for the study's `first` recording."""
    recording: str
    start: float = 0.0


class Launched(Stamped):
    event: Literal["launched"] = "launched"
    step: str
    recording: str = Field(pattern=r"^[\w-]+\.mcap$")
    seed: int
    donor: Donor | None = None


class Began(Stamped):
    event: Literal["began"] = "began"
    recording: str
    seconds: float


class Stopped(Stamped):
    """With no problem, the block ran its time, and its step is done."""

    event: Literal["stopped"] = "stopped"
    recording: str
    seconds: float
    problem: str = ""


class Done(Stamped):
    event: Literal["done"] = "done"
    step: str


class Noted(Stamped):
    event: Literal["noted"] = "noted"
    step: str | None
    text: str


class Ended(Stamped):
    """Before its last step, and for good."""

    event: Literal["ended"] = "ended"
    reason: str


Event: TypeAlias = Arrived | Resumed | Answered | Launched | Began | Stopped | Done | Noted | Ended

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="event")])


def read_events(log: Path) -> list[Event]:
    events: list[Event] = []
    recordings = set()
    for number, line in read_lines(log):
        try:
            event = _EVENT.validate_json(line)
        except ValidationError:
            raise KinesyncError("this line is damaged. Restore the file from a copy.", log, number) from None
        if isinstance(event, Launched):
            recordings.add(event.recording)
        is_stray = isinstance(event, Began | Stopped) and event.recording not in recordings
        if is_stray or isinstance(event, Arrived) == bool(events):
            raise KinesyncError("this line is out of place. Restore the file from a copy.", log, number)
        events.append(event)
    return events

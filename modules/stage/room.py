"""How the stage's room is set: whose eyes the page looks through, and what is on the board."""

from typing import Annotated, Any, TypeAlias

import yaml
from pydantic import BaseModel, Field, StringConstraints

Prompts: TypeAlias = Annotated[
    list[Annotated[str, StringConstraints(min_length=1, max_length=120)]], Field(max_length=8)
]
"""More would be too small to read."""


class Room(BaseModel):
    viewpoint: str | None = None
    prompts: Prompts = Field(default_factory=list)


def recorded_room(wiring: str) -> Room:
    """That of the first stage in a recording's wiring, or a bare one if that cannot be read."""
    try:
        return Room.model_validate(_recorded_stage(wiring).get("with"))
    except ValueError:
        return Room()


def recorded_sources(wiring: str, input: str) -> list[str]:
    """The modules that were wired to an input of that stage."""
    match _recorded_stage(wiring).get("inputs"):
        case dict(inputs) if isinstance(sources := inputs.get(input), str | list):
            return [sources] if isinstance(sources, str) else list(map(str, sources))
    return []


def _recorded_stage(wiring: str) -> dict[str, Any]:
    try:
        modules = yaml.safe_load(wiring)["modules"].values()
        return dict(next(each for each in modules if each["use"] == "stage.web"))
    except (
        yaml.YAMLError,
        RecursionError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        StopIteration,
    ):
        return {}

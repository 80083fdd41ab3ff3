"""Reads a questionnaire file."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from ..formats.yaml_document import YamlDocument
from ..schema import Schema
from .fields import (
    FORMAT_VERSION,
    Category,
    ColumnName,
    Prose,
    Text,
    Worded,
    require_distinct,
    require_known_version,
)
from .model import Item, Questionnaire

_MOST_POINTS = 101


class _Scale(Schema):
    """`{points: 7, anchors: [...]}`, or just a number of points, or just a label for each."""

    points: Annotated[int, Field(ge=2, le=_MOST_POINTS)] | None = None
    anchors: list[Prose] = Field(default=[], max_length=_MOST_POINTS)

    @model_validator(mode="before")
    @classmethod
    def _from_shorthand(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return given
        return {"anchors" if isinstance(given, list) else "points": given}

    @model_validator(mode="after")
    def _has_room_for_anchors(self) -> Self:
        count = len(self.anchors)
        points = self.points or count
        if points < 2:
            raise ValueError("a scale needs 'points', as in {points: 5, anchors: [Not at all, Very much]}")
        if count == 1 or (count and (points - 1) % (count - 1)):
            raise ValueError(
                f"{count} anchors do not spread evenly over {points} points. Give one for each end or one "
                "for each point, and put any that holds a comma in quotes"
            )
        return self

    @property
    def labels(self) -> tuple[str, ...]:
        labels = [""] * (self.points or len(self.anchors))
        if self.anchors:
            labels[:: (len(labels) - 1) // (len(self.anchors) - 1)] = self.anchors
        return tuple(labels)


class _ItemEntry(Worded):
    text: Text
    kind: Literal["likert", "choice", "preference", "text"] | None = None
    scale: _Scale | None = None
    options: list[Category] = Field(default=[])
    subscale: ColumnName | None = None
    reversed: bool = False
    optional: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        return {"text": given} if isinstance(given, str) else given


class _QuestionnaireFile(Schema):
    version: float = FORMAT_VERSION
    title: Text
    instructions: Prose = ""
    scale: _Scale | None = None
    items: dict[ColumnName, _ItemEntry] = Field(min_length=1)


def read_questionnaire(path: Path) -> Questionnaire:
    """It is named after its file, with '_' for whatever a column's name cannot hold."""
    document = YamlDocument.read(path, is_text=lambda _keys: True)
    require_known_version(document, "questionnaire")
    file = document.validate(_QuestionnaireFile)
    items = tuple(_item(name, entry, file.scale, document) for name, entry in file.items.items())
    _check_columns(items, document)
    name = re.sub(r"[^\w-]", "_", path.stem)
    return Questionnaire(name=name, title=file.title, instructions=file.instructions, items=items)


def _item(name: str, entry: _ItemEntry, shared: _Scale | None, document: YamlDocument) -> Item:
    place = ("items", name)
    kind = entry.kind or ("choice" if entry.options else "likert")
    owners = {"scale": "likert", "subscale": "likert", "reversed": "likert", "options": "choice"}
    for key, owner in owners.items():
        if getattr(entry, key) and kind != owner:
            cause = f"'{key}' is for {owner} items, and '{name}' is a {kind} item. Remove it."
            raise document.error((*place, key), cause)
    options = tuple(entry.options)
    if kind == "likert":
        if (scale := entry.scale or shared) is None:
            raise document.error(
                place,
                f"'{name}' has no scale. Give it or the whole file a 'scale', or give it 'options' "
                "or 'kind: text'.",
            )
        options = scale.labels
    elif kind == "choice":
        if len(options) < 2:
            raise document.error((*place, "options"), f"'{name}' offers no choice. List two 'options'.")
        places = ((option, (*place, "options", index)) for index, option in enumerate(options))
        require_distinct(document, places, "nobody could choose between them")
    return Item(
        name=name,
        text=entry.text,
        kind=kind,
        options=options,
        subscale=entry.subscale,
        reversed=entry.reversed,
        optional=entry.optional,
    )


def _check_columns(items: tuple[Item, ...], document: YamlDocument) -> None:
    founders: dict[str, Item] = {}
    for item in items:
        if item.subscale is None:
            continue
        founder = founders.setdefault(item.subscale, item)
        if len(item.options) != len(founder.options):
            raise document.error(
                ("items", item.name),
                f"'{item.name}' has {len(item.options)} points and '{founder.name}' {len(founder.options)}, "
                f"so their mean in '{item.subscale}' would mean nothing. Give them one scale.",
            )
    columns = [
        *((item.name, ("items", item.name)) for item in items),
        *((subscale, ("items", item.name, "subscale")) for subscale, item in founders.items()),
    ]
    require_distinct(document, columns, "each item and subscale is a column")

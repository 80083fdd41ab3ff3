"""The base of everything that users write as keys and values, and plain words for its errors."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from .errors import suggest

Location = tuple[str | int, ...]
"""The keys and indices that lead to a value."""

# "1,234" is left alone: it could mean a thousand.
_DECIMAL_COMMA = re.compile(r"[+-]?(0,\d+|\d+,(\d{1,2}|\d{4,}))")


class Schema(BaseModel):
    """A frozen model that refuses unknown keys, but forgives letter case and decimal commas."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _forgive_spelling(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        fields = {field.alias or name: field for name, field in cls.model_fields.items()}
        keys = {fold(key): key for key in fields}
        tidy: dict[Any, Any] = {}
        for written, value in given.items():
            key = keys.get(fold(written), written)
            if key in tidy:
                raise ValueError(f"'{key}' is given twice. Remove one")
            tidy[key] = _forgive_value(value, fields[key].annotation) if key in fields else value
        return tidy


def fold(name: object) -> str:
    """A name with its case and separators evened out, for comparing."""
    return re.sub(r"[-\s]", "_", str(name).strip().casefold())


def with_decimal_point(text: str) -> str:
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text


def _forgive_value(value: Any, annotation: Any) -> Any:
    if annotation is Path and type(value) is int:  # YAML takes a folder called 2024 for a number.
        return str(value)
    if not isinstance(value, str):
        return value
    kinds = list(_kinds_within(annotation))
    for kind in kinds:
        if get_origin(kind) is Literal:
            for choice in get_args(kind):
                if fold(choice) == fold(value):
                    return choice
    return with_decimal_point(value) if float in kinds and str not in kinds else value


def _kinds_within(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _kinds_within(argument)


class Problem(NamedTuple):
    location: Location
    cause: str


def explain(error: ValidationError, model: type[BaseModel], written: Any) -> Problem:
    """The most telling of pydantic's complaints about what was written, as a sentence with a mend."""
    # A misspelt key is also a missing one, and the spelling is what needs mending.
    detail = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    return Problem(detail["loc"], _sentence(detail, model, written))


def unspaced_colon(text: object) -> str | None:
    """The mend for `key:value`, which YAML takes for one word. None for any other text."""
    if isinstance(text, str) and (found := re.match(r"[\s{]*([^\W\d][\w-]*):([^\s,}]{1,40})", text)):
        return f"Put a space after the colon, as in '{found[1]}: {found[2]}'"
    return None


def _sentence(detail: ErrorDetails, model: type[BaseModel], written: Any) -> str:
    location, given = detail["loc"], repr(detail["input"])[:60]
    key = _last_written_key(location, written)
    subject = "the value" if key is None else f"'{key[:60]}'"
    match detail["type"]:
        case "extra_forbidden":
            return f"unknown key {subject}. {suggest(location[-1], _keys_at(model, location[:-1]))}"
        case "missing" if isinstance(location[-1], str):
            return f"'{location[-1]}' is missing. Add it."
        case "literal_error" if choices := re.findall(r"'([^']*)'", detail["ctx"]["expected"]):
            return f"{subject} cannot be {given}. {suggest(detail['input'], choices)}"
        case "value_error":
            return f"{str(detail['ctx']['error']).rstrip('.')}.".replace("?.", "?")
        case _ if detail["input"] is None:
            return f"{subject} is empty. Give it a value."
        case "list_type" if str(detail["input"]).lstrip().startswith("["):
            return f"{subject} cannot be {given}. Quote each item that has ? or :, as in ['Why?', Food]."
        case "model_type" | "dict_type":
            mend = unspaced_colon(detail["input"]) or "It should hold 'key: value' pairs"
            return f"{subject} cannot be {given}. {mend}."
        case _:
            return f"{subject} cannot be {given}. {detail['msg'].replace('Input', 'It', 1)}."


def _last_written_key(location: Location, written: Any) -> str | None:
    """As the user spelt it. A location also holds a union's branches, and keys that a validator added."""
    last = None
    for step in location:
        if isinstance(written, dict):
            if spellings := [key for key in written if fold(key) == fold(step)]:
                last, written = str(spellings[0]), written[spellings[0]]
        elif isinstance(written, list) and isinstance(step, int) and step < len(written):
            written = written[step]
    return last


def _keys_at(model: type[BaseModel], location: Location) -> list[str]:
    for key in location:
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        if isinstance(key, str) and key in fields:
            kinds = _kinds_within(fields[key].annotation)
            model = next((k for k in kinds if isinstance(k, type) and issubclass(k, BaseModel)), model)
    return [field.alias or name for name, field in model.model_fields.items()]

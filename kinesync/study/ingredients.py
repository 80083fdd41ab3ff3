"""What a study's conditions are made of beyond the study file: its own wirings, and the files they name."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ..formats.yaml_document import YamlDocument
from ..schema import fold
from .file import beside
from .model import Study


class Ingredients(BaseModel, frozen=True):
    """Both are keyed by names as they are written, which hold wherever the study is moved."""

    wirings: dict[str, dict[str, Any]] = {}
    """Each value of a wiring, by its dotted keys. A built-in scenario has none."""
    files: dict[str, str] = {}
    """The SHA-256 of rules, modules, models and the like."""


def ingredients_of(study: Study) -> Ingredients:
    wirings: dict[str, dict[str, Any]] = {}
    files: dict[str, str] = {}
    for condition in filter(None, (study.practice, *study.conditions.values())):
        files |= _digests(study.path, condition.settings.values())
        path = beside(study.path, condition.wiring)
        if (path := path / "platform.yaml" if path.is_dir() else path).is_file():
            values = wirings[condition.wiring] = dict(_flattened(YamlDocument.read(path).content))
            files |= _digests(path, values.values())
    return Ingredients(wirings=wirings, files=files)


def _flattened(content: dict[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in content.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{fold(key)}.")
        else:
            yield f"{prefix}{fold(key)}", value


def _digests(named_in: Path, values: Iterable[Any]) -> dict[str, str]:
    digests = {}
    for value in values:
        name = str(value).rpartition(":")[0] if ".py:" in str(value) else str(value)
        with suppress(OSError, ValueError):  # Most values name no file.
            if (path := beside(named_in, name)).is_file():
                with path.open("rb") as file:
                    digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests

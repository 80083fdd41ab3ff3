"""The kinds of value that study files and questionnaire files share."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, StringConstraints, model_validator

from ..formats.yaml_document import YamlDocument
from ..schema import Location, Schema, fold

FORMAT_VERSION = 1

_READ_AS_MISSING = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "None", "NULL", "null"}

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True), BeforeValidator(lambda given: given or "")]
"""Text that may be left blank."""


class Worded(Schema):
    """An entry with a sentence in it. Between braces, YAML takes what follows a comma for a key."""

    @model_validator(mode="before")
    @classmethod
    def _has_whole_sentences(cls, given: Any) -> Any:
        for key, value in given.items() if isinstance(given, dict) else ():
            if value is None and fold(key) not in cls.model_fields:
                raise ValueError(f"a comma cuts off '{key[:60]}'. Put the whole text in quotes")
        return given


def _listed(given: Any) -> Any:
    return given if isinstance(given, list) else [] if given is None else [given]


OneOrMany = BeforeValidator(_listed)


def _check_column(name: str) -> str:
    if not re.fullmatch(r"[^\W_][\w-]{0,59}", name):
        raise ValueError(f"'{name[:60]}' cannot name a column. Use up to 60 letters, digits, '_' and '-'")
    return name


ColumnName = Annotated[str, AfterValidator(_check_column)]


def _check_category(name: str) -> str:
    if name in _READ_AS_MISSING:
        raise ValueError(f"R or pandas would read '{name}' as a missing value. Word it otherwise")
    return name


Category = Annotated[Text, AfterValidator(_check_category)]
"""Text that becomes a value in a table."""


def require_known_version(document: YamlDocument, what: str) -> None:
    """Comes before validation, which would blame a newer file for its new keys."""
    for key, version in document.content.items():
        if fold(key) == "version" and str(version) not in (f"{FORMAT_VERSION}", f"{FORMAT_VERSION}.0"):
            cause = f"this Kinesync reads {what} version {FORMAT_VERSION}, not {str(version)[:20]}."
            raise document.error((key,), f"{cause} Upgrade it, or mend the number.")


def require_distinct(document: YamlDocument, named: Iterable[tuple[str, Location]], why: str) -> None:
    first: dict[str, str] = {}
    for name, location in named:
        if (other := first.get(fold(name))) is not None:
            clash = f"'{name}' is used twice" if name == other else f"'{name}' and '{other}' are too alike"
            raise document.error(location, f"{clash}, and {why}. Rename one.")
        first[fold(name)] = name

"""YAML files that remember their line numbers and keep within the size limits."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from ..errors import KinesyncError
from ..schema import Location, explain, fold, unspaced_colon
from .files import DEEPEST_NESTING, LARGEST_DOCUMENT, read_document

_Model = TypeVar("_Model", bound=BaseModel)
_TEXT_TAGS = ("str", "timestamp", "value")
_PLAIN_TAGS = (*_TEXT_TAGS, "map", "seq", "int", "float", "bool", "null")
_IsText = Callable[[tuple[str, ...]], bool]
"""Whether the value under these keys stays as written, where YAML would make Yes or 2.50 something else."""
_TOO_DEEP = f"nested more than {DEEPEST_NESTING} levels deep. Flatten it."


@dataclass(frozen=True)
class YamlDocument:
    path: Path
    content: Any
    lines: dict[tuple[str, ...], int]

    @classmethod
    def read(cls, path: Path, is_text: _IsText | None = None) -> "YamlDocument":
        return cls.parse(path, read_document(path), is_text)

    @classmethod
    def parse(cls, path: Path, text: str, is_text: _IsText | None = None) -> "YamlDocument":
        builder = _Builder(path, is_text)
        content = builder.parse(_as_meant(text))
        if not isinstance(content, dict):
            found = "is empty" if content is None else "holds no 'key: value' pairs"
            raise KinesyncError(f"the file {found}. Is it the right one?", path, 1)
        return cls(path, content, builder.lines)

    def error(self, location: Location, cause: str) -> KinesyncError:
        """An error on the line of a value, or of the nearest thing around it."""
        known: tuple[str, ...] = ()
        for key in map(fold, location):
            if (*known, key) in self.lines:
                known = (*known, key)
        return KinesyncError(cause, self.path, self.lines.get(known, 1))

    def validate(self, model: type[_Model]) -> _Model:
        try:
            return model.model_validate(self.content)
        except ValidationError as error:
            raise self.error(*explain(error, model, self.content)) from None


def parse_value(text: str) -> Any:
    """A value typed on the command line, read as it would be in a file. What is not YAML stays text."""
    try:
        value = _Builder("--set").parse(text)
    except KinesyncError:
        return text
    # In a file name, ": " and " #" are not YAML.
    is_text = isinstance(value, str | dict) and not text.lstrip().startswith(("{", "'", '"'))
    return text if is_text else value


class _Builder:
    """Turns YAML nodes into plain data, measuring it as aliases expand."""

    def __init__(self, path: Path | str, is_text: _IsText | None = None) -> None:
        self.lines: dict[tuple[str, ...], int] = {}
        self._path = path
        self._is_text = is_text
        self._size = 0

    def parse(self, text: str) -> Any:
        try:
            self._loader = yaml.SafeLoader(text)
            root = self._loader.get_single_node()
            return None if root is None else self._build(root, ())
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            since = f" ({error.context} on line {error.context_mark.line + 1})" if error.context_mark else ""
            cause = f"not valid YAML: {error.problem}{since}. {_syntax_mend(error, text)}."
            raise KinesyncError(cause, self._path, mark.line + 1 if mark else None) from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            raise KinesyncError("holds a control character. Remove it.", self._path, line) from None
        except RecursionError:
            raise KinesyncError(_TOO_DEEP, self._path, self._loader.line + 1) from None

    def _build(self, node: yaml.Node, location: tuple[str, ...]) -> Any:
        self.lines.setdefault(location, node.start_mark.line + 1)
        if len(location) > DEEPEST_NESTING:
            raise self._error(node, _TOO_DEEP)
        self._grow(node)
        if node.tag.rpartition(":")[2] not in _PLAIN_TAGS:
            raise self._error(node, f"the tag '{node.tag[:60]}' is not allowed. Write plain values.")
        if isinstance(node, yaml.SequenceNode):
            return [self._build(item, (*location, str(i))) for i, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._build_mapping(node, location)
        if node.tag.endswith(_TEXT_TAGS):
            return node.value
        if self._is_text and not node.tag.endswith("null") and self._is_text(location):
            return node.value
        try:
            return self._loader.construct_object(node)
        except (ValueError, KeyError):
            raise self._error(node, f"cannot read '{node.value[:40]}'. Put it in quotes.") from None

    def _build_mapping(self, node: yaml.MappingNode, location: tuple[str, ...]) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(key, "a key must be a plain name. Put '${...}' and braces in quotes.")
            if key.value.isdecimal() and node.flow_style and value.value == "":
                raise self._error(key, f"a comma cuts '{key.value}' off its number. Write a decimal point.")
            if value.value == "" and node.flow_style and (mend := unspaced_colon(key.value)):
                raise self._error(key, f"'{key.value[:60]}' reads as one word. {mend}.")
            if key.value in own:
                raise self._error(key, f"'{key.value}' is given twice. Remove or rename one.")
            self._grow(key)
            inner = (*location, fold(key.value))
            self.lines[inner] = key.start_mark.line + 1
            built = self._build(value, inner)
            if not key.tag.endswith(":merge"):
                own[key.value] = built
                continue
            for base in built if isinstance(built, list) else [built]:
                if not isinstance(base, dict):
                    raise self._error(key, "'<<' can only merge 'key: value' pairs.")
                merged = base | merged
        return merged | own

    def _grow(self, node: yaml.Node) -> None:
        self._size += 1 + (len(node.value) if isinstance(node, yaml.ScalarNode) else 1)
        if self._size > LARGEST_DOCUMENT:
            raise self._error(node, "over the limit of 1 MB once its aliases are expanded. Use fewer.")

    def _error(self, node: yaml.Node, cause: str) -> KinesyncError:
        return KinesyncError(cause, self._path, node.start_mark.line + 1)


def _syntax_mend(error: yaml.MarkedYAMLError, text: str) -> str:
    if "'\\t'" in str(error.problem):
        return "Indent with spaces, not tabs"
    if "'?'" in str(error.problem):
        return "Between { } or [ ], put text that has a question mark in quotes"
    # The parser notices a missing space only on the next line.
    line = error.problem_mark.line if error.problem_mark else 0
    lines = text.split("\n")[max(line - 1, 0) : line + 1]
    if colour := re.search(r"[:,\[] (#[0-9a-fA-F]{6})\b", "\n".join(lines)):
        return f'# starts a comment, so write "{colour[1]}" in quotes'
    return next(filter(None, map(unspaced_colon, lines)), "Check the indents, colons and brackets")


def _as_meant(text: str) -> str:
    """Undo what editors and copying from a page do to YAML. Every line keeps its number."""
    text = re.sub(r"(?<![ \t])[ \t]+$", "", text.replace("\N{NO-BREAK SPACE}", " "), flags=re.MULTILINE)
    if not re.search(r"^ +[^\s#]", text, re.MULTILINE):  # Among spaces, nobody knows how wide a tab is.
        text = re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), text, flags=re.MULTILINE)
    text = re.sub(r"^```\w*$", "", text, flags=re.MULTILINE)
    # A title is a line of words, with no colon, above the first key.
    return re.sub(r"\A(\n*)\w[^:\n]*(?=\n+[\w#])", r"\1", text)

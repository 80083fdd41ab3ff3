"""Adds the quotes that YAML needs, and a writer of sentences would not think of. Lines keep their numbers."""

import re

import yaml

_SENTENCE_KEY = re.compile(
    r"(\s*(?:- +)*)(?:say|ask|phrase|mild|firm|raised[ _-]hand) *:(?: +#.*| +|$)", re.IGNORECASE
)
_ITEM = re.compile(r"(\s*)- +")
_COMMENT = re.compile(r"\s+#(?: .*)?$")
_ALREADY_YAML = re.compile(r"""[\[|>].*|[&*]\w+(?: .*)?|"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'""", re.DOTALL)
_NOT_TEXT = re.compile(r"(?i:yes|no|on|off|true|false|null)|[-+.\d][\w.:+-]*")


def quoted(text: str) -> str:
    lines = text.split("\n")
    row, listing = 0, None
    while row < len(lines):
        line, taken = lines[row], 1
        if listing is not None and (item := _ITEM.match(line)) and len(item[1]) >= listing:
            taken = _quote_sentence(lines, row, item.end(), len(item[1]))
        elif key := _SENTENCE_KEY.match(line):
            listing = None if line[key.end() :] else len(key[1])
            if listing is None:
                taken = _quote_sentence(lines, row, key.end(), len(key[1]))
        elif line.strip()[:1] not in ("", "#"):
            listing = None
        row += taken
    return _quote_words("\n".join(lines))


def _quote_sentence(lines: list[str], row: int, start: int, indent: int) -> int:
    """A sentence goes on over the lines that are indented further. Returns how many it has."""
    end = row + 1
    while end < len(lines) and lines[end][: indent + 1].isspace() and lines[end].strip()[:1] not in ("", "#"):
        end += 1
    written = [lines[row][start:], *lines[row + 1 : end]]
    sentence = "\n".join(_COMMENT.sub("", line.rstrip()) for line in written)
    if sentence and not any(map(_ALREADY_YAML.fullmatch, (sentence, "\n".join(written).rstrip()))):
        escaped = sentence.replace("'", "''")
        lines[row:end] = f"{lines[row][:start]}'{escaped}'".split("\n")
    return end - row


def _quote_words(text: str) -> str:
    """Keeps `no`, `off`, `1.50` and `12:30` as they are written."""
    pieces, done = [], 0
    try:
        for token in yaml.scan(text, yaml.SafeLoader):
            if isinstance(token, yaml.ScalarToken) and token.plain and _NOT_TEXT.fullmatch(token.value):
                pieces += [text[done : token.start_mark.index], f"'{token.value}'"]
                done = token.end_mark.index
    except yaml.YAMLError:
        return text  # The reader explains it.
    return "".join([*pieces, text[done:]])

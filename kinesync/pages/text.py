"""Users' text, made fit for a page, a plot or a table."""

import re

_LINE_END = re.compile(r"\r\n?")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """With even line ends, and a mark in place of each character that XML, UTF-8 or R would refuse."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", _LINE_END.sub("\n", text))


def shortened(text: str, longest: int) -> str:
    """On one line. The middle goes, since long names often differ only at their ends."""
    line = " ".join(printable(text).split())
    if len(line) <= longest:
        return line
    tail = longest // 3
    return f"{line[: longest - tail - 1]}\N{HORIZONTAL ELLIPSIS}{line[len(line) - tail :]}"

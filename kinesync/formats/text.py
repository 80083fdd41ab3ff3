"""The lines of a text file too large to read whole."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import KinesyncError
from .files import detect_encoding

_HEAD = 65_536
_LONGEST_LINE = 1_000_000


def read_head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD)


def encoding_of(head: bytes) -> str:
    """As `detect_encoding`, but also knows UTF-16 with no byte-order mark by its zero bytes."""
    if b"\0" not in head[:64:2] and set(head[1:64:2]) == {0}:
        return "utf-16-le"
    if b"\0" not in head[1:64:2] and set(head[:64:2]) == {0}:
        return "utf-16-be"
    return detect_encoding(head)


def read_lines(path: Path) -> Iterator[str]:
    """Each line in turn, whatever the encoding and the line ends."""
    with path.open(encoding=encoding_of(read_head(path)), errors="replace") as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), start=1):
            if len(line) == _LONGEST_LINE:
                raise KinesyncError("this line is too long. Put each frame on its own line.", path, number)
            yield line.lstrip("\ufeff").removesuffix("\x1a")  # DOS ended its files with Ctrl-Z.


def quote(text: str) -> str:
    """A piece of a file, made short and harmless enough for a message."""
    text = text.strip()
    return repr(text if len(text) <= 40 else f"{text[:40]}...")

"""Reading and writing users' files: sizes, encodings, and never leaving half a file."""

import codecs
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import KinesyncError, suggest

LARGEST_DOCUMENT = 1_000_000
"""Bytes of a wiring, rules or movement file."""
LARGEST_DATA = 2_000_000_000
"""Bytes of a motion file or pack, also after unpacking."""
DEEPEST_NESTING = 32


def require_file(path: Path, limit: int | None = None) -> None:
    """Refuse a file that is missing, unreadable or larger than `limit` bytes."""
    try:
        if path.is_dir():
            raise KinesyncError("this is a folder. Name a file.", path)
        if not path.exists():
            nearby = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
            hint = suggest(path.name, nearby)
            raise KinesyncError(f"no such file. {hint if hint.endswith('?') else 'Check the path.'}", path)
        if not path.is_file():
            raise KinesyncError("this is not an ordinary file. Save its content to one.", path)
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
    except OSError as error:
        raise KinesyncError(f"cannot be read: {error.strerror}.", path) from None
    if limit is not None and size > limit:
        raise KinesyncError(
            f"{size / 1e6:,.1f} MB is over the limit of {limit / 1e6:,.0f} MB. Split it.", path
        )


def detect_encoding(head: bytes) -> str:
    """The encoding of a text that begins with these bytes."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"


def read_document(path: Path) -> str:
    """A small text file, with its line ends evened out."""
    require_file(path, LARGEST_DOCUMENT)
    content = path.read_bytes()
    text = content.decode(detect_encoding(content), errors="replace")
    if "\0" in text:
        raise KinesyncError("this is not a text file. Save it as UTF-8.", path)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def require_writable(path: Path, *, overwrite: bool) -> None:
    """Refuse an output path before any work is spent on it, and make its folder."""
    if path.is_dir():
        raise KinesyncError("this is a folder. Name a file.", path)
    if path.exists() and not overwrite:
        raise KinesyncError("already exists. Choose another name, or add --force to replace it.", path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KinesyncError(f"its folder cannot be made: {error.strerror}.", path) from None


def require_not_input(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse to write over what is being read, under whatever name. No flag allows that."""
    if any(is_same_file(output, path) for path in inputs):
        raise KinesyncError("this is also an input, which would be destroyed. Choose another name.", output)


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


@contextmanager
def replacing(path: Path, *, overwrite: bool) -> Iterator[Path]:
    """A scratch path to write to, which becomes `path` only once it is complete."""
    require_writable(path, overwrite=overwrite)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise KinesyncError(f"cannot be written: {error.strerror}.", path) from None
    finally:
        if scratch.exists():
            scratch.unlink()


def spreadsheet_text(text: str) -> str:
    """Text for a CSV cell, guarded so that a spreadsheet does not run it as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text[:1] in ("\t", "\r") else text

"""Writing that has reached the disk by the time it returns, and that a kill cannot leave half done."""

import codecs
import errno
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import KinesyncError
from ..formats.files import replacing


def write_whole(path: Path, text: str) -> None:
    with replacing(path, overwrite=True) as scratch, scratch.open("wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    sync_folder(path.parent)


def append_line(path: Path, line: str) -> None:
    """Add a line of JSON, in place of any that a kill tore. If that fails, nothing is added."""
    with explaining_failure(path), path.open("a+b", buffering=0) as file:
        file.seek(0)
        whole = _without_torn_line(file.read())
        file.truncate(len(whole))
        separator = b"\n" if whole and not whole.endswith(b"\n") else b""
        unwritten = separator + line.encode() + b"\n"
        try:
            while unwritten:
                unwritten = unwritten[file.write(unwritten) :]
            os.fsync(file.fileno())
        except OSError:
            file.truncate(len(whole))
            raise
    if not whole:
        sync_folder(path.parent)


def read_lines(path: Path) -> list[tuple[int, bytes]]:
    """The whole lines of JSON with their numbers. A file that is not there has none."""
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return []
    except OSError as error:
        raise KinesyncError(f"cannot be read: {error.strerror}.", path) from None
    lines = _without_torn_line(content).removeprefix(codecs.BOM_UTF8).splitlines()
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def _without_torn_line(content: bytes) -> bytes:
    start = max(map(content.rstrip().rfind, b"\n\r")) + 1
    last = content[start:]
    if last.endswith(b"\n") and b"\0" not in last:  # A power cut can leave zeros for what it lost.
        return content
    try:
        json.loads(last.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return content[:start]
    return content


def sync_folder(folder: Path) -> None:
    """A new name is only as safe as its folder. Windows has no way to ask for this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        cause = "the disk is full. Make room, and try again" if is_full else error.strerror
        raise KinesyncError(f"cannot be written: {cause}.", path) from None

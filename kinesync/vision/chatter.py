"""Keeps a native library's remarks off the terminal."""

import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STANDARD_ERROR = 2
_diverting = threading.Lock()


@contextmanager
def without_lines(beginning: bytes) -> Iterator[None]:
    """Hold back standard error, and then pass on all but the lines that begin so."""
    with _diverting, tempfile.TemporaryFile() as held, os.fdopen(os.dup(_STANDARD_ERROR), "wb") as original:
        os.dup2(held.fileno(), _STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(original.fileno(), _STANDARD_ERROR)
            held.seek(0)
            original.writelines(line for line in held if not line.startswith(beginning))

"""How a launcher shows that it is looking after its modules. They answer whether it does or not."""

import os
import time
from contextlib import suppress

from .directory import Directory

_STALLED = 5.0
"""Seconds. A launcher may spend a few on an edit of the wiring."""


class Pulse:
    """A file that is kept fresh. It goes by the name of one of the launcher's modules."""

    def __init__(self, directory: Directory, module: str) -> None:
        self._file = directory.file(module, "pulse")
        with suppress(OSError):
            self._file.write_text(str(os.getpid()), "ascii")

    def beat(self) -> None:
        with suppress(OSError):
            os.utime(self._file)

    def end(self) -> None:
        with suppress(OSError):
            self._file.unlink()


def stalled_launchers(directory: Directory) -> list[str]:
    """A complaint about each of the platform's launchers on this machine that has stopped supervising."""
    complaints = []
    for file in directory.folder.glob("*.pulse"):
        with suppress(OSError):
            silence = time.time() - file.stat().st_mtime
            if silence > _STALLED and directory.is_claimed(file.stem):
                complaints.append(
                    f"process {file.read_text('ascii')} has stood still for {silence:.0f} s, so no module "
                    "would be restarted. If it was suspended, as by Ctrl-Z, resume it. Else restart the run."
                )
    return complaints

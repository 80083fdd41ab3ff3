"""A tiny process that outlives its launcher just long enough to see that nothing else does.

Modules stop by themselves when their launcher dies. This is for stuck ones, and their children.
It is run as a script, and imports only the standard library.
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import Self

_GRACE = 2.0


class Warden:
    """The launcher's side."""

    def __enter__(self) -> Self:
        self._process = start_apart([sys.executable, "-I", "-S", __file__], subprocess.DEVNULL)
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def guard(self, process_id: int) -> None:
        self._tell(process_id)

    def release(self, process_id: int) -> None:
        """Its number may soon be a stranger's."""
        self._tell(-process_id)

    def _tell(self, number: int) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write(b"%d\n" % number)


def start_apart(
    command: list[str], output: int, env: dict[str, str] | None = None
) -> subprocess.Popen[bytes]:
    """In a group of its own: Ctrl-C is for the launcher, which stops the rest in order."""
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        bufsize=0,
        env=env,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def kill_family(process_id: int) -> None:
    """Kill a process from `start_apart`, and all that it has started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process_id)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process_id, signal.SIGKILL)


def _main() -> None:
    guarded: set[int] = set()
    for number in map(int, sys.stdin):
        guarded = guarded | {number} if number > 0 else guarded - {-number}
    if guarded:
        time.sleep(_GRACE)
    for process_id in guarded:
        kill_family(process_id)


if __name__ == "__main__":
    _main()

"""A module's process as its launcher holds it, with its output merged into the launcher's."""

import io
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO, TextIO

from .orders import Orders
from .warden import Warden, kill_family, start_apart

# The arrays are small, and every process would start a thread per core for them.
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_LONGEST_LINE = 10_000
_LAST_LINES = 0.2
"""Seconds to wait for a dead process's output."""

_printing = threading.Lock()


class Child:
    def __init__(self, orders: Orders, warden: Warden) -> None:
        name = orders.spec.name
        command = [sys.executable, "-P", "-u", "-m", f"{__package__}.process", name]  # The name is for `ps`.
        environment = _ONE_THREAD | os.environ | {"PYTHONIOENCODING": "utf-8:replace"}
        self._process = process = start_apart(command, subprocess.PIPE, environment)
        self._warden = warden
        warden.guard(process.pid)
        self._relays = [
            threading.Thread(target=_relay, args=(name, pipe, destination), daemon=True)
            for pipe, destination in ((process.stdout, sys.stdout), (process.stderr, sys.stderr))
        ]
        for relay in self._relays:
            relay.start()
        assert process.stdin
        with suppress(OSError):  # It has died already, which `exit_status` will show.
            process.stdin.write(pickle.dumps(orders))

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def ask_to_stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()

    def wait(self, seconds: float) -> bool:
        """Whether it ended in time."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, seconds))
        return self.exit_status is not None

    def show_where_it_is(self) -> None:
        if sys.platform != "win32":
            self._process.send_signal(signal.SIGUSR1)
            time.sleep(_LAST_LINES)

    def end(self) -> None:
        """Kill whatever is left of it, and let its last words through."""
        kill_family(self._process.pid)
        self._process.wait()
        self._warden.release(self._process.pid)
        self.ask_to_stop()
        for relay in self._relays:
            relay.join(_LAST_LINES)


def _relay(name: str, pipe: IO[bytes], destination: TextIO) -> None:
    with io.TextIOWrapper(pipe, "utf-8", errors="replace") as lines:
        while line := lines.readline(_LONGEST_LINE):
            # The pipe is emptied even if the log's own disk is full, or the module would block on it.
            with _printing, suppress(OSError, ValueError):
                destination.write(f"{name}: {line.rstrip()}\n")
                destination.flush()

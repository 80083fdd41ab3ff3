"""Does work in processes that may crash, hang or be killed with no harm to the caller."""

import io
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from ..errors import KinesyncError
from ..runtime.warden import Warden, kill_family, start_apart
from . import keeper

_Answer = TypeVar("_Answer")
_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
}
_SIGNALS = {-number.value: number.name for number in signal.Signals}


class NoAnswerError(Exception):
    """The work did not return. The text says why."""


class _KilledError(NoAnswerError):
    pass


class Processes:
    """Any number of threads may call at once. Nothing that it starts outlives it, or this process."""

    def __init__(self, libraries: Iterable[str]) -> None:
        self._libraries = sorted(libraries)
        self._idle: SimpleQueue[_Keeper] = SimpleQueue()
        self._is_open = True

    def call(
        self, work: Callable[[], _Answer], limit: float, is_wanted: Callable[[], bool] = lambda: True
    ) -> _Answer:
        try:
            return self._call(work, limit, is_wanted)
        except (
            _KilledError
        ):  # Perhaps from outside, as when memory runs short. Twice is the work's own doing.
            return self._call(work, limit, is_wanted)

    def close(self) -> None:
        """Calls that are under way end within a moment."""
        self._is_open = False
        with suppress(Empty):
            while True:
                self._idle.get_nowait().close()

    def _call(self, work: Callable[[], _Answer], limit: float, is_wanted: Callable[[], bool]) -> _Answer:
        try:
            taken = self._idle.get_nowait()
        except Empty:
            taken = _Keeper(self._libraries)
        try:
            answer: _Answer = taken.call(work, limit, lambda: self._is_open and is_wanted())
        finally:
            if taken.is_ready:
                self._idle.put(taken)
            else:
                taken.close()
            if not self._is_open:
                self.close()
        return answer


class _Keeper:
    def __init__(self, libraries: list[str]) -> None:
        command = [sys.executable, "-P", "-m", keeper.__name__, keeper.START_METHOD, *libraries]
        self._stack = ExitStack()
        warden = self._stack.enter_context(Warden())
        self._process = start_apart(command, subprocess.PIPE, os.environ | _ENVIRONMENT)
        warden.guard(self._process.pid)
        self._stack.callback(warden.release, self._process.pid)
        self._answers = io.BufferedReader(self._process.stdout)  # type: ignore[type-var]
        self.is_ready = False
        self._verdict = ""

    def call(self, work: Callable[[], object], limit: float, is_wanted: Callable[[], bool]) -> Any:
        if not self.is_ready:
            self._await_start()
        self.is_ready = False
        done = threading.Event()
        watch = threading.Thread(target=self._watch, args=(done, limit, is_wanted), daemon=True)
        watch.start()
        try:
            assert self._process.stdin
            self._process.stdin.write(pickle.dumps(work))
            exit_code, answer = pickle.load(self._answers)
            self.is_ready = True
        except (EOFError, OSError, pickle.UnpicklingError):
            exit_code, answer = self._process.wait(), None
        finally:
            done.set()
            watch.join()
        if self._verdict:
            self.is_ready = False
            raise NoAnswerError(self._verdict)
        if exit_code is not None:
            raise _ended(exit_code)
        return answer

    def close(self) -> None:
        """With whatever its work has started."""
        with self._stack, self._process:
            kill_family(self._process.pid)

    def _await_start(self) -> None:
        said = b""
        for line in self._answers:
            if line.endswith(keeper.READY):
                return
            said = line
        if (exit_code := self._process.wait()) < 0:
            raise _ended(exit_code)
        raise KinesyncError(f"a process for the runs cannot start: {said.decode(errors='replace').strip()}")

    def _watch(self, done: threading.Event, limit: float, is_wanted: Callable[[], bool]) -> None:
        deadline = time.monotonic() + limit
        while not (self._verdict or done.wait(0.1)):
            if time.monotonic() > deadline:
                self._verdict = f"it had not ended after {limit:g} s. If it is only slow, raise --time-limit."
            elif not is_wanted():
                self._verdict = "it was called off."
        if self._verdict:
            kill_family(self._process.pid)


def _ended(exit_code: int) -> NoAnswerError:
    if exit_code < 0:
        return _KilledError(f"its process was killed by {_SIGNALS.get(exit_code, 'a signal')}.")
    return NoAnswerError(f"its process exited with status {exit_code}.")

"""Starts a process per module, lets data flow once all are ready, and ends them all."""

import logging
import subprocess
import time
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from typing import Self

import zmq

from ..bus.directory import Directory
from ..bus.frames import decode
from ..bus.peer import Peer
from ..v1.control_pb2 import Probe, Request, Status
from .process import GRACE, spawn
from .spec import ModuleSpec

_POLL = 0.03
_PATIENCE = 3.0
"""Seconds after which the user is told which modules of other launchers are being waited for."""
_SLOWEST_START = 30.0
"""Seconds after which this launcher's own are named too, as they are no longer merely starting."""
_FORGET = 1.0
"""Seconds after which a silent module no longer counts as ready."""

_log = logging.getLogger(__name__)


class ModuleFailedError(Exception):
    """A module's process ended by itself. It has printed its own reason."""

    def __init__(self, name: str, status: int) -> None:
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        super().__init__(f"'{name}' {how}, so the run has stopped.")
        self.is_bad_input = status == 2


class Launcher:
    """Runs `specs` here, as part of a platform whose other modules other launchers may run."""

    def __init__(
        self, specs: Iterable[ModuleSpec], names: Iterable[str], directory: Directory, seed: int
    ) -> None:
        self._specs = list(specs)
        self._names = list(dict.fromkeys([*names, *(spec.name for spec in self._specs)]))
        self._directory = directory
        self._seed = seed
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._heard: dict[str, tuple[float, Status]] = {}

    def __enter__(self) -> Self:
        with ExitStack() as cleanup:
            context = zmq.Context()
            cleanup.callback(context.destroy)
            self._peers = {name: Peer(context, partial(self._directory.find, name)) for name in self._names}
            cleanup.callback(self._stop_processes)
            for spec in self._specs:
                self._processes[spec.name] = spawn(spec, self._directory, self._seed)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def start(self) -> list[Status]:
        """Wait for the whole platform, then start this launcher's modules."""
        since, reported = time.monotonic(), None
        while awaited := self._awaited():
            waited = time.monotonic() - since
            named = [name for name in awaited if name not in self._processes or waited > _SLOWEST_START]
            if waited > _PATIENCE and named and named != reported:
                _log.info("Waiting for %s.", ", ".join(named))
                reported = named
        # A recorder goes first, so that the recording begins before anything in it.
        for lossless in (True, False):
            group = [spec.name for spec in self._specs if spec.lossless == lossless]
            self._start_all(group)
        return [self._heard[name][1] for name in self._processes]

    def watch(self, seconds: float) -> None:
        """Let the platform run. Raises `ModuleFailedError` if a process ends."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, 0.1))
            self._check_processes()

    def statuses(self) -> list[Status]:
        """The health of those of this launcher's modules that answer promptly."""
        asked = time.monotonic()
        pending = [name for name, process in self._processes.items() if process.poll() is None]
        while pending and time.monotonic() - asked < _FORGET:
            self._probe(pending)
            pending = [name for name in pending if name not in self._heard or self._heard[name][0] < asked]
        return [self._heard[name][1] for name in self._processes if name in self._heard]

    def _awaited(self) -> list[str]:
        self._check_processes()
        self._probe(self._names)
        now = time.monotonic()
        present = {name: status for name, (when, status) in self._heard.items() if now - when < _FORGET}
        # Joining a platform that is already running takes no waiting for the rest of it.
        needed = self._processes if any(status.started for status in present.values()) else self._names
        if all(name in present and present[name].ready for name in needed):
            return []
        return [name for name in self._names if name not in present] or [
            name for name in needed if not present[name].ready
        ]

    def _start_all(self, names: list[str]) -> None:
        while names:
            self._check_processes()
            self._probe(names, start=True)
            names = [name for name in names if not self._heard[name][1].started]

    def _probe(self, names: list[str], *, start: bool = False) -> None:
        for name in names:
            self._peers[name].request(Request(probe=Probe(start=start)))
        time.sleep(_POLL)
        for name in names:
            for status in map(decode, self._peers[name].receive()):
                if isinstance(status, Status) and status.module == name:
                    self._heard[name] = (time.monotonic(), status)

    def _check_processes(self) -> None:
        for name, process in self._processes.items():
            if (status := process.poll()) is not None:
                raise ModuleFailedError(name, status)

    def _stop_processes(self) -> None:
        try:
            # A recorder goes last, so that it hears everyone's last message.
            for lossless in (False, True):
                names = [s.name for s in self._specs if s.lossless == lossless and s.name in self._processes]
                _stop({name: self._processes[name] for name in names})
        finally:
            for process in self._processes.values():
                process.kill()
                process.wait()


def _stop(processes: dict[str, subprocess.Popen[bytes]]) -> None:
    for process in processes.values():
        assert process.stdin
        process.stdin.close()
    deadline = time.monotonic() + GRACE
    for name, process in processes.items():
        try:
            process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            _log.warning("'%s' did not stop by itself, and was killed.", name)
            process.kill()

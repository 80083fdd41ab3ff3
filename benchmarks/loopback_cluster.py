"""A real Dask scheduler and workers, as processes that listen only on this machine."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class LoopbackCluster:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.workers: list[subprocess.Popen[bytes]] = []
        self._started = 0

    def __enter__(self) -> Self:
        contact = self.folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port", "0", "--scheduler-file", str(contact))
        _await(self.scheduler, lambda: contact.exists() and contact.read_text().rstrip().endswith("\n}"))
        self.address: str = json.loads(contact.read_text())["address"]
        return self

    def __exit__(self, *_: object) -> None:
        self.resize(0)
        self.scheduler.kill()
        self.scheduler.wait()

    def resize(self, count: int, *flags: str) -> None:
        """Returns once that many workers have joined. New ones get `flags`."""
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) > count:
            (worker := self.workers.pop()).kill()
            worker.wait()
        while len(self.workers) < count:
            own = ("--no-nanny", "--nthreads", "1", "--local-directory", str(self.folder / "workers"))
            self.workers.append(self._start("dask_worker", self.address, *own, *flags))
            _await(self.workers[-1], lambda: "Registered to" in self._log.read_text())

    @property
    def _log(self) -> Path:
        """That of the process which was started last."""
        return self.folder / f"{self._started}.log"

    def _start(self, program: str, *arguments: str) -> subprocess.Popen[bytes]:
        self._started += 1
        with self._log.open("wb") as log:
            command = [sys.executable, "-m", f"distributed.cli.{program}", *arguments, *_LOOPBACK]
            return subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)


def _await(process: subprocess.Popen[bytes], condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if process.poll() is not None or time.monotonic() > deadline:
            process.kill()
            raise RuntimeError(f"{process.args!r} did not start")
        time.sleep(0.05)

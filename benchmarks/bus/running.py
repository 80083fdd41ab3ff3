"""A live platform, watched from outside."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from kinesync.bus.directory import directory_of
from kinesync.bus.monitor import Monitor
from kinesync.wiring.draft import Draft, find_wiring
from kinesync.wiring.placement import lay_out

from ..support import KINESYNC


@dataclass
class Platform:
    launcher: psutil.Process
    monitor: Monitor

    def process(self, module: str) -> psutil.Process:
        return next(child for child in self.launcher.children() if child.cmdline()[-1:] == [module])


@contextmanager
def running(wiring: str | Path, *flags: object) -> Iterator[Platform]:
    command = [*KINESYNC, "run", str(wiring), "--no-browser", *map(str, flags)]
    layout = lay_out(Draft(find_wiring(str(wiring))))
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as launcher,
        Monitor(directory_of(layout)) as monitor,
    ):
        try:
            assert launcher.stdout and launcher.stdout.readline().startswith(b"Running")
            yield Platform(psutil.Process(launcher.pid), monitor)
        finally:
            launcher.terminate()
            launcher.communicate()


def seconds_until(condition: Callable[[], object]) -> float:
    began = time.perf_counter()
    while not condition():
        if time.perf_counter() - began > 60:
            raise TimeoutError
        time.sleep(0.02)
    return time.perf_counter() - began


def is_gone(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True

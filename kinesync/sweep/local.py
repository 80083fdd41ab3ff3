"""Runs on this machine's cores."""

import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Self, TypeVar

from .processes import Processes

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")


class Cores:
    """Each thread here only waits for a process."""

    def __init__(self, count: int | None, libraries: Iterable[str]) -> None:
        self.processes = Processes(libraries)
        self._count = count or _available()
        self._threads = ThreadPoolExecutor(self._count)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.processes.close()
        self._threads.shutdown(cancel_futures=True)

    def map(
        self, work: Callable[[_Item], _Answer], items: Iterable[_Item]
    ) -> Iterator[tuple[_Item, _Answer]]:
        """In the order in which they end. Few are under way at a time, however many there are."""
        waiting = iter(items)
        pending: dict[Future[_Answer], _Item] = {}
        while True:
            for item in itertools.islice(waiting, 2 * self._count - len(pending)):
                pending[self._threads.submit(work, item)] = item
            if not pending:
                return
            for future in wait(pending, 1, FIRST_COMPLETED).done:  # On Windows, Ctrl-C cannot end a wait.
                yield pending.pop(future), future.result()


def _available() -> int:
    """A batch system may grant only some of a machine's cores."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

"""Hands work to other threads, and their results back to a module's own."""

import queue
import socket
import threading
from collections.abc import Callable
from functools import partial
from typing import Any


class Errands:
    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._bell, self._bell_pull = socket.socketpair()

    def fileno(self) -> int:
        """Readable while an errand waits."""
        return self._bell.fileno()

    def add(self, errand: Callable[[], None]) -> None:
        """Any thread may call this."""
        self._waiting.put(errand)
        self._bell_pull.send(b"!")

    def run_one(self) -> None:
        self._bell.recv(1)
        self._waiting.get()()

    def offload(self, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        def do_work() -> None:
            try:
                self.add(partial(then, work()))
            except Exception as error:
                self.add(partial(_reraise, error))

        # A daemon, so that work which never returns cannot keep the process alive.
        threading.Thread(target=do_work, daemon=True).start()


def _reraise(error: Exception) -> None:
    raise error

"""A process that gives each piece of work a fresh process of its own, so that nothing passes between them.

It loads the libraries that its arguments name, and never a user's file. Forking from it then costs a run
milliseconds rather than seconds.
"""

import gc
import importlib
import inspect
import multiprocessing
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

READY = b"The keeper is ready.\n"
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
"""Windows cannot fork, and the system libraries of macOS do not survive it."""


def _main(start_method: str, *libraries: str) -> None:
    for library in libraries:
        importlib.import_module(library)
    # Pydantic asks this for a user's settings, and the first answer takes a look at every module's file.
    inspect.getmodule(compile("", "nowhere", "exec"))
    gc.freeze()  # Or each fork's first collection would copy all of that.
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    answers.write(READY)
    answers.flush()
    inherited = [orders.fileno(), answers.fileno()] if start_method == "fork" else []
    with suppress(EOFError):
        while True:
            pickle.dump(_apart(pickle.load(orders), start_method, inherited), answers)
            answers.flush()


def _apart(work: Callable[[], object], start_method: str, inherited: list[int]) -> tuple[int | None, object]:
    """None and what the work returned, or the exit code of a process that did not get so far."""
    context: Any = multiprocessing.get_context(start_method)
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_do, args=(work, sender, inherited))
    process.start()
    sender.close()
    with receiver, suppress(EOFError):
        while not wait([receiver], 1) and process.is_alive():  # Its own children may hold the pipe open.
            pass
        if receiver.poll():
            answer = receiver.recv()
            process.kill()  # A thread that it left running would keep it alive.
            process.join()
            return None, answer
    process.join()
    return process.exitcode, None


def _do(work: Callable[[], object], sender: Connection, inherited: list[int]) -> None:
    for descriptor in inherited:
        os.close(descriptor)
    sender.send(work())


if __name__ == "__main__":
    _main(*sys.argv[1:])

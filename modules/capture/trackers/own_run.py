"""Telling a run's own output from another's, so that the agent does not become its own partner."""

import math
import time
from collections.abc import Callable

from kinesync.v1.control_pb2 import Status

_SURVEY_EVERY = 1.0
_MOST_STRANGERS = 64


class OwnRun:
    """Our bridges label what they send with their module's name and process id."""

    def __init__(self, survey: Callable[[], list[Status]]) -> None:
        self._survey = survey
        self._processes: dict[str, int] | None = None
        """By module. 0 for one that did not answer."""
        self._strangers: list[tuple[str, int]] = []
        self._surveyed = -math.inf

    def has(self, module: str, process: int) -> bool | None:
        """None while that cannot be told. It may wait, so it is for the device's thread."""
        if (module, process) in self._strangers:
            return False
        if self._processes is not None and self._processes.get(module, process) == process:
            return module in self._processes
        if time.monotonic() - self._surveyed < _SURVEY_EVERY:
            return None
        # Ours may have restarted, or another run may have a module of that name.
        self._processes = {status.module: status.process_id for status in self._survey()}
        self._surveyed = time.monotonic()
        if (ours := self._processes.get(module)) == 0:
            return None
        if ours != process:
            self._strangers = [*self._strangers[-_MOST_STRANGERS:], (module, process)]
        return ours == process

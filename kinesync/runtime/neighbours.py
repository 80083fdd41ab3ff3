"""Tells when another machine of the platform falls silent, and when it is back."""

import logging
import math
from collections.abc import Collection
from dataclasses import dataclass

from ..bus.layout import Layout

_GONE = 3.0
"""Seconds in which none of a machine's modules has answered. A restart takes less."""
_PROBING = 0.5
_LONGEST_STEP = 0.5
"""More than this between two steps was the launcher's own pause, and is not held against a machine."""

_log = logging.getLogger(__name__)


@dataclass
class _Machine:
    modules: list[str]
    silence: float = 0.0
    is_gone: bool = False


class Neighbours:
    def __init__(self, layout: Layout, own: Collection[str]) -> None:
        self._machines = {
            name: _Machine(modules)
            for name, modules in layout.machines().items()
            if not any(module in own for module in modules)
        }
        self._stepped = self._probed = -math.inf

    def step(self, answered: Collection[str], now: float) -> list[str]:
        """Takes the modules that have answered since the last step, and returns those to ask now."""
        elapsed, self._stepped = min(now - self._stepped, _LONGEST_STEP), now
        for name, machine in self._machines.items():
            is_heard = any(module in answered for module in machine.modules)
            machine.silence = 0.0 if is_heard else machine.silence + elapsed
            was_gone, machine.is_gone = machine.is_gone, machine.silence > _GONE
            if machine.is_gone and not was_gone:
                cause = "its run has stopped, or the link is cut"
                _log.warning("The machine '%s' does not answer: %s. This one carries on.", name, cause)
            elif was_gone and not machine.is_gone:
                _log.warning("The machine '%s' is back.", name)
        if now - self._probed < _PROBING:
            return []
        self._probed = now
        return [module for machine in self._machines.values() for module in machine.modules]

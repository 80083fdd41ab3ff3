"""Keeps one module running: restarts it when it crashes or hangs, ever more slowly if it keeps doing so."""

import logging
import math
import signal
from dataclasses import replace

from ..bus.monitor import Monitor
from ..bus.tally import Losses
from ..v1.control_pb2 import Status
from .child import Child
from .orders import Orders
from .process import BAD_INPUT
from .warden import Warden

_BACK_OFF = (0.0, 0.5, 1.0, 2.0, 4.0, 8.0)
"""Seconds before each restart in a row. The last repeats."""
_RECOVERED = 10.0
"""Seconds of running after which a module's earlier failures no longer count."""
_SETTLING = 15.0
"""Seconds at the start of a run in which a mistake of the user's ends it, since it is best mended now."""
_SLOWEST_SETUP = 120.0
_WAIT_FOR_SOURCES = 0.75
"""Seconds after which a restarted module starts even though a source of its is missing."""
_PROBING = 0.5
_RETELL = 30.0
"""Seconds between warnings of one module's losses."""
_LONGEST_STEP = 0.5
"""More than this between two steps was the launcher's own pause, and is not held against the module."""

_log = logging.getLogger(__name__)


class ModuleFailedError(Exception):
    """A module ended as the run began. It has printed its own reason."""

    def __init__(self, name: str, status: int) -> None:
        super().__init__(f"'{name}' {_how_it_ended(status)} as the run began, so the run has stopped.")
        self.is_bad_input = status == BAD_INPUT


class Supervisor:
    def __init__(self, orders: Orders, warden: Warden, monitor: Monitor) -> None:
        self.spec = orders.spec
        self.status = Status(module=self.spec.name)
        """The last that the present process gave."""
        self.child: Child | None = Child(orders, warden)
        self._orders, self._warden, self._monitor = orders, warden, monitor
        self._earlier = Losses()
        self._failures = 0
        self._silence = 0.0
        self._stepped = self._probed = -math.inf
        self._answered = self._started = self._restart_at = math.inf
        self._page = ""
        self._lost_told, self._tell_at = 0, -math.inf

    @property
    def restarts(self) -> int:
        return self._orders.restarts

    @property
    def losses(self) -> Losses:
        """Over all its processes."""
        return Losses(**{kind: n + getattr(self.status, kind) for kind, n in vars(self._earlier).items()})

    def hear(self, status: Status, now: float) -> None:
        if not self.child or status.restarts != self.restarts:
            return
        lost = self._earlier.lost + status.lost
        if lost > self._lost_told and now >= self._tell_at and not status.problem:
            self._lost_told, self._tell_at = lost, now + _RETELL
            _log.warning("'%s' has lost %d event%s.", self.spec.name, lost, "s" * (lost != 1))
        if status.started and not self.status.started:
            self._started = now
            if self.restarts:
                is_moved = status.page and status.page != self._page
                _log.warning("'%s' is back%s.", self.spec.name, f", at {status.page} now" if is_moved else "")
            self._page = status.page
        self.status, self._silence, self._answered = status, 0.0, min(self._answered, now)

    def require_alive(self) -> None:
        """Until the run has begun, nothing is restarted."""
        if self.child and (status := self.child.exit_status) is not None:
            self.end()
            raise ModuleFailedError(self.spec.name, status)

    def step(self, now: float) -> None:
        self._silence += min(now - self._stepped, _LONGEST_STEP)
        self._stepped = now
        if not self.child:
            if now >= self._restart_at:
                self._restart()
        elif (status := self.child.exit_status) is not None:
            if status == BAD_INPUT and not self.restarts and now - self._started < _SETTLING:
                self.require_alive()
            self._fail(_how_it_ended(status), now)
        elif self._silence > (self.spec.hang_timeout + _PROBING if self.status.started else _SLOWEST_SETUP):
            self.child.show_where_it_is()
            self._fail(f"has not answered for {self._silence - _PROBING:.0f} s", now)
        elif not self.status.started:
            start = self.status.ready or now - self._answered > _WAIT_FOR_SOURCES
            self._monitor.probe([self.spec.name], start=start)
        elif now - self._probed >= _PROBING:
            self._probed = now
            self._monitor.probe([self.spec.name])

    def end(self) -> None:
        if self.child:
            self.child.end()
            self.child = None

    def _fail(self, how: str, now: float) -> None:
        self.end()
        if now - self._started > _RECOVERED:
            self._failures = 0
        pause = _BACK_OFF[min(self._failures, len(_BACK_OFF) - 1)]
        self._failures += 1
        self._restart_at = now + pause
        _log.warning("'%s' %s. Restarting it%s.", self.spec.name, how, f" in {pause:g} s" if pause else "")
        if not pause:
            self._restart()

    def _restart(self) -> None:
        self._earlier, self.status = self.losses, Status(module=self.spec.name)
        self._silence, self._answered, self._started = 0.0, math.inf, math.inf
        self._orders = replace(self._orders, restarts=self.restarts + 1)
        self.child = Child(self._orders, self._warden)


def _how_it_ended(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"ended with status {status}"

"""Starts a process per module, lets data flow once all are ready, keeps them running, and ends them all."""

import logging
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Self

from ..bus.clock import Clock
from ..bus.directory import Directory
from ..bus.monitor import Monitor
from ..bus.pulse import Pulse
from ..v1.control_pb2 import Status
from .neighbours import Neighbours
from .orders import Orders
from .spec import ModuleSpec
from .supervisor import Supervisor
from .warden import Warden

_STEP = 0.03
_PATIENCE = 3.0
"""Seconds after which the user is told which modules of other launchers are being waited for."""
_SLOWEST_START = 30.0
"""Seconds after which this launcher's own are named too, as they are no longer merely starting."""
_RETELL = 30.0
"""Seconds before the user is told again, if by then the wait is for others."""
_FORGET = 1.0
"""Seconds after which a silent module no longer counts as ready."""
_JOINING = 1.0
"""Seconds that modules which join a running platform wait for a source that is down."""
_GRACE = 5.0
"""Seconds that a module gets to stop by itself."""

_log = logging.getLogger(__name__)


class Launcher:
    """Runs `specs` here, as part of a platform whose other modules other launchers may run."""

    def __init__(self, specs: Iterable[ModuleSpec], directory: Directory, seed: int) -> None:
        self.supervisors: dict[str, Supervisor] = {}
        self._specs = list(specs)
        self._directory = directory
        self._seed = seed
        self._heard: dict[str, tuple[float, Status]] = {}
        self._neighbours = Neighbours(directory.layout, [spec.name for spec in self._specs])

    def __enter__(self) -> Self:
        clock, recorders = Clock(), tuple(spec.name for spec in self._specs if spec.lossless)
        with ExitStack() as cleanup:
            warden = cleanup.enter_context(Warden())
            self.monitor = cleanup.enter_context(Monitor(self._directory, also=recorders))
            cleanup.callback(self._stop_all)
            self._pulse = Pulse(self._directory, self._specs[0].name)
            cleanup.callback(self._pulse.end)
            for spec in self._specs:
                orders = Orders(spec, self._directory, clock, self._seed, recorders)
                self.supervisors[spec.name] = Supervisor(orders, warden, self.monitor)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def start(self, meanwhile: Callable[[], None] = lambda: None) -> list[Status]:
        """Wait for the whole platform, then start this launcher's modules. `meanwhile` raises to give up."""
        self._wait_for_platform(meanwhile)
        # A recorder goes first, so that the recording begins before anything in it.
        for lossless in (True, False):
            group = [each for each in self.supervisors.values() if each.spec.lossless == lossless]
            while group := [each for each in group if not each.status.started]:
                meanwhile()
                self._ask([each.spec.name for each in group], start=True)
        return [each.status for each in self.supervisors.values()]

    def step(self) -> None:
        """Look after the modules for a moment. Raises `ModuleFailedError` for a mistake that ends the run."""
        is_calm = all(each.status.started for each in self.supervisors.values())
        time.sleep(3 * _STEP if is_calm else _STEP)
        self._pulse.beat()
        answers = self.monitor.listen()
        self._hear(answers.values())
        self.monitor.probe(self._neighbours.step(answers, time.monotonic()))
        for supervisor in self.supervisors.values():
            supervisor.step(time.monotonic())

    def take_stock(self) -> None:
        """Bring the supervisors' counts up to date."""
        running = [name for name, each in self.supervisors.items() if each.child and each.status.started]
        self._hear(status for status in self.monitor.survey(running) if status.answering)

    def _wait_for_platform(self, meanwhile: Callable[[], None]) -> None:
        since, reported = time.monotonic(), None
        report_at, own_present_since = since + _PATIENCE, None
        while True:
            meanwhile()
            names = self._findable()
            self._ask(names)
            now = time.monotonic()
            present = {name: status for name, (when, status) in self._heard.items() if now - when < _FORGET}
            # Joining a platform that is already running takes no waiting for the rest of it.
            is_joining = any(status.started for status in present.values())
            needed = list(self.supervisors) if is_joining else names
            if is_joining and all(name in present for name in needed):
                own_present_since = own_present_since or now
            awaited = [name for name in needed if name not in present]
            awaited = awaited or [name for name in needed if not present[name].ready]
            if not awaited or (own_present_since and now - own_present_since > _JOINING):
                return
            named = [name for name in awaited if name not in self.supervisors or now - since > _SLOWEST_START]
            if now > report_at and named and named != reported:
                is_remote = any(map(self._directory.layout.is_on_network, named))
                _log.info("Waiting for %s.%s", ", ".join(named), " `kinesync doctor` says why." * is_remote)
                reported, report_at = named, now + _RETELL

    def _findable(self) -> list[str]:
        """Across machines, a module that nobody reads needs no address, and then cannot be asked."""
        layout = self._directory.layout
        others = (
            name
            for name in layout.members
            if not layout.spans_machines or layout.readers(name) or self._directory.find(name)
        )
        return list(dict.fromkeys([*others, *self.supervisors]))

    def _ask(self, names: list[str], *, start: bool = False) -> None:
        for supervisor in self.supervisors.values():
            supervisor.require_alive()
        self._pulse.beat()
        self.monitor.probe(names, start=start)
        time.sleep(_STEP)
        self._hear(self.monitor.listen().values())

    def _hear(self, statuses: Iterable[Status]) -> None:
        now = time.monotonic()
        for status in statuses:
            self._heard[status.module] = (now, status)
            if supervisor := self.supervisors.get(status.module):
                supervisor.hear(status, now)

    def _stop_all(self) -> None:
        try:
            # A recorder goes last, so that it hears everyone's last message.
            for lossless in (False, True):
                _stop([each for each in self.supervisors.values() if each.spec.lossless == lossless])
        finally:
            for supervisor in self.supervisors.values():
                supervisor.end()


def _stop(supervisors: list[Supervisor]) -> None:
    for supervisor in supervisors:
        if supervisor.child:
            supervisor.child.ask_to_stop()
    deadline = time.monotonic() + _GRACE
    for supervisor in supervisors:
        if supervisor.child and not supervisor.child.wait(deadline - time.monotonic()):
            _log.warning("'%s' did not stop by itself, and was killed.", supervisor.spec.name)
        supervisor.end()

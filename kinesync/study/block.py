"""One take of a block, live: its wiring runs on a thread of its own, and is recorded."""

import logging
import math
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ..bus.clock import Clock
from ..bus.directory import claim
from ..bus.layout import RECORDER
from ..errors import KinesyncError
from ..formats.recording import Recording
from ..formats.timeline import Timeline
from ..runtime.launcher import Launcher
from ..runtime.recorder import recorder_spec
from ..runtime.spec import ModuleSpec
from ..runtime.supervisor import ModuleFailedError
from ..schema import fold
from ..wiring.plan import Plan
from .lookout import Lookout
from .model import Trial
from .views import Phase
from .visit import Take, Visit

_OWN_STAGE = {"port": 0, "listen": "127.0.0.1", "certificate": None, "private_key": None}
"""Only the study's server connects to it."""

_log = logging.getLogger(__name__)


class _StoppedError(Exception):
    """Unwinds the block's thread."""


class LiveBlock:
    """It starts at once. `lock` guards the visit, and must be held for all but `join`.

    Once it `is_over`, its modules take a moment longer to end. A block that comes `after` it waits for that.
    """

    def __init__(
        self,
        visit: Visit,
        take: Take,
        duration: float,
        make_plan: Callable[[], Plan],
        *,
        waits_for_person: bool,
        lock: threading.RLock,
        after: "LiveBlock | None",
    ) -> None:
        self.visit, self.take = visit, take
        self.phase: Phase = "loading"
        self.is_over = False
        self.stage: str | None = None
        self.awaited: list[str] = []
        self.problems: list[str] = []
        self._duration, self._waits_for_person, self._lock = duration, waits_for_person, lock
        self._is_hurried = False
        self._clock = Clock()
        self._origin: float | None = None
        """The clock at the start of the recording."""
        self._end = math.inf
        # If the study's process dies, modules notice and end. The launcher's warden sees to the rest.
        self._thread = threading.Thread(target=self._run, args=(make_plan, after), daemon=True)
        self._thread.start()

    @property
    def seconds_left(self) -> int:
        return math.ceil(max(0, min(self._duration, self._end - self._seconds())))

    def begin_now(self) -> None:
        self._is_hurried = True

    def stop(self, problem: str) -> None:
        """With no problem, the take is complete. If the log cannot be written, it never is."""
        if self.is_over:
            return
        self.is_over, self.problems = True, [problem] if problem else []
        try:
            self.visit.stop_take(self.take, min(self._seconds(), self._end), problem)
        except KinesyncError as error:
            self.problems.append(str(error))

    def join(self) -> None:
        self._thread.join()

    def _seconds(self) -> float:
        return 0.0 if self._origin is None else self._clock.now() - self._origin

    def _run(self, make_plan: Callable[[], Plan], after: "LiveBlock | None") -> None:
        if after:
            after.join()
        try:
            with suppress(_StoppedError):
                self._launch(make_plan())
        except Exception as error:  # The assistant must be able to go on, whatever it was.
            with self._lock:
                self.stop(_explained(error))

    def _launch(self, plan: Plan) -> None:
        self._require_wanted()
        layout, take = plan.layout, self.take
        specs = [*_specs_of(plan), recorder_spec(take.recording, tuple(layout.members), plan.text, take.seed)]
        is_whole = not any(map(layout.address, layout.members))
        with (
            claim(layout, [spec.name for spec in specs], whole=is_whole) as directory,
            Launcher(specs, directory, take.seed) as launcher,
        ):
            self._clock = Clock()  # As the launcher's, even if the system's clock was set while loading.
            launcher.start(meanwhile=self._require_wanted)
            if problem := launcher.supervisors[RECORDER].status.problem:
                raise KinesyncError(_recorder_problem(problem))
            self._origin, self.phase = Recording(take.recording).origin, "waiting"
            with Lookout(plan, directory, for_person=self._waits_for_person) as lookout:
                self._tend(launcher)
                while not self._is_hurried and (awaited := lookout.awaited()):
                    self.awaited = awaited
                    self._tend(launcher)
            self._keep_time(launcher)

    def _keep_time(self, launcher: Launcher) -> None:
        before = _mishaps(launcher)
        with self._lock:
            self._require_wanted()
            begin = round(self._seconds(), 3)
            self.visit.begin_take(self.take, begin)
            self._end, self.phase, self.awaited = begin + self._duration, "running", []
        while self._seconds() < self._end:
            self._tend(launcher, before)
        launcher.take_stock()
        with self._lock:
            self.stop(" ".join(_flaws(launcher, before)))

    def _tend(self, launcher: Launcher, before: dict[str, int] | None = None) -> None:
        launcher.step()
        statuses = [supervisor.status for supervisor in launcher.supervisors.values()]
        complaints = [f"{s.module}: {s.problem}" for s in statuses if s.problem and s.module != RECORDER]
        with self._lock:
            self._require_wanted()
            self.problems = [*_flaws(launcher, before or _mishaps(launcher)), *complaints]
            self.stage = next((status.page for status in statuses if status.page), self.stage)

    def _require_wanted(self) -> None:
        if self.is_over:
            raise _StoppedError


def settle_killed_takes(visit: Visit) -> None:
    """Log how far each take got that nobody could stop. None of the visit's may be live."""
    durations = {step.key: step.duration for step in visit.steps if isinstance(step, Trial)}
    for take in visit.takes():
        if take.end == math.inf:
            begin, recorded = take.begin or 0.0, 0.0
            with suppress(KinesyncError):
                last = Recording(take.recording).parts()[-1]
                recorded = last.start - last.origin + Timeline(last.path).duration
            end = min(max(begin, recorded), begin + durations[take.step])
            visit.stop_take(take, end, "The study was cut off during this block.")


def _specs_of(plan: Plan) -> list[ModuleSpec]:
    specs = dict(plan.specs)
    for name, spec in plan.specs.items():
        if fold(plan.layout.members[name].use) == "stage.web":
            kept = {key: value for key, value in spec.settings.items() if fold(key) not in _OWN_STAGE}
            specs[name] = replace(spec, settings=kept | _OWN_STAGE)
    return list(specs.values())


def _mishaps(launcher: Launcher) -> dict[str, int]:
    """Counts that grow when a module fails, or when the recorder misses something."""
    counts = {name: each.restarts + (each.child is None) for name, each in launcher.supervisors.items()}
    counts[RECORDER] += launcher.supervisors[RECORDER].losses.lost
    return counts


def _flaws(launcher: Launcher, before: dict[str, int]) -> list[str]:
    """What has spoilt the take since `before`. It runs on, and the assistant decides what it is worth."""
    failed = [name for name, count in _mishaps(launcher).items() if count > before[name]]
    flaws = [f"'{name}' failed during the block." for name in failed if name != RECORDER]
    if problem := launcher.supervisors[RECORDER].status.problem:
        flaws.append(_recorder_problem(problem))
    elif RECORDER in failed:
        flaws.append("The recording may have a gap.")
    return flaws


def _recorder_problem(problem: str) -> str:
    """Its cause, without the advice that is meant for `kinesync run`."""
    return f"The block is not being recorded. {problem.partition(' The run goes on')[0]}"


def _explained(error: Exception) -> str:
    if isinstance(error, KinesyncError | OSError):
        return str(error)
    if isinstance(error, ModuleFailedError):
        return f"{error} The terminal says why."
    _log.error("The block has failed.", exc_info=error)
    return f"The block has failed with {type(error).__name__}. The terminal says more."

"""One run: what a worker is told, what it does, and what it answers."""

import re
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pydantic import ConfigDict

from ..bus.contract import UNRECORDED
from ..bus.layout import RECORDER
from ..errors import KinesyncError
from ..measures.observer import KINDS, Observer
from ..messages import Message
from ..module import Module, on
from ..runtime.inputs import Input
from ..runtime.simulation import DEFAULT_DURATION, Simulation
from ..runtime.spec import ModuleSpec
from .places import Places, is_installed
from .processes import NoAnswerError, Processes

_LONGEST_ERROR = 1000
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+|(?<=\w)_[0-9a-f]{8}(?=[.'])")
"""An object's, or the part of a user's module's name that stands for its path."""


@dataclass(frozen=True)
class Job:
    specs: tuple[ModuleSpec, ...]
    wiring: str
    """Its text, which tells the observer who is who."""
    seed: int
    duration: float | None
    time_limit: float
    libraries: frozenset[str]
    """What is worth importing once for all runs. None of it is the user's."""


@dataclass(frozen=True)
class Result:
    outcomes: dict[str, float] = field(default_factory=dict)
    error: str = ""
    """Why the run failed, if it did."""


class Witness(Module):
    """Sits where a recorder would, and so sees what a recording would hold."""

    class Settings(Module.Settings):
        model_config = ConfigDict(defer_build=False)  # So pydantic warms up once, and not in each run.

        tell: Callable[[Message], None]

    @on("all", *(kind for kind in KINDS if kind not in UNRECORDED))
    def see(self, message: Message) -> None:
        self.settings.tell(message)


def perform(
    job: Job, places: Places, processes: Processes, is_wanted: Callable[[], bool] = lambda: True
) -> Result:
    try:
        return processes.call(partial(_attempt, job, places), job.time_limit, is_wanted)
    except NoAnswerError as error:
        return Result(error=str(error))


def rehearse(job: Job, places: Places) -> str:
    """Only set the modules up, and say what goes wrong."""
    try:
        Simulation(places.enter(job.specs), seed=job.seed)
    except Exception as error:
        return describe(error, places)
    return ""


def describe(error: BaseException, places: Places) -> str:
    """In the same words wherever it happened."""
    text = str(error)
    if not isinstance(error, KinesyncError):
        text = f"{type(error).__name__}: {text}".removesuffix(": ")
        frames = traceback.extract_tb(error.__traceback__)
        with suppress(IndexError):
            last = [f for f in frames if not (f.filename.startswith("<") or is_installed(Path(f.filename)))][
                -1
            ]
            text = f"{last.filename}, line {last.lineno}: {text}"
    return " ".join(_ADDRESS.sub("", places.shorten(text)).split())[:_LONGEST_ERROR] or "it failed."


def _attempt(job: Job, places: Places) -> Result:
    try:
        return Result(_measure(job, places.enter(job.specs)))
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        return Result(error=describe(error, places))


def _measure(job: Job, specs: list[ModuleSpec]) -> dict[str, float]:
    observer = Observer(0.0, wiring=job.wiring)
    everyone = {"all": Input(tuple(spec.name for spec in specs))}
    witness = ModuleSpec(RECORDER, f"{__name__}:Witness", {"tell": observer.add}, everyone, lossless=True)
    with Simulation([*specs, witness], seed=job.seed) as simulation:
        simulation.run_until(job.duration or simulation.natural_duration or DEFAULT_DURATION)
    return {name: float(value) for name, value in observer.findings().outcomes.items()}

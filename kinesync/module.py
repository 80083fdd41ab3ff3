"""The module API: what a user subclasses."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from .bus.tally import Losses
from .messages import MESSAGE_TYPES, Message
from .schema import Schema

if TYPE_CHECKING:
    from numpy.random import Generator

    from .runtime.host import Host
    from .v1.control_pb2 import Status

_Method = TypeVar("_Method", bound=Callable[..., None])
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Handler:
    method: str
    input: str
    kind: type[Message]


@dataclass(frozen=True)
class Timer:
    method: str
    hz: float | str


def on(input: str, *kinds: type[Message]) -> Callable[[_Method], _Method]:
    """Call the method with each message of these types that arrives on the named input."""
    if not kinds or any(kind not in MESSAGE_TYPES.values() for kind in kinds):
        raise TypeError('@on takes an input name and message types, as in @on("body", Skeleton)')
    return lambda method: _mark(method, *(Handler(method.__name__, input, kind) for kind in kinds))


def every(*, hz: float | str) -> Callable[[_Method], _Method]:
    """Call the method at a steady rate. `hz` is a number, or the name of a setting that holds one."""
    if not isinstance(hz, str) and hz <= 0:
        raise ValueError(f"@every needs a rate above 0, not {hz}")
    return lambda method: _mark(method, Timer(method.__name__, hz))


def _mark(method: _Method, *triggers: Handler | Timer) -> _Method:
    vars(method).setdefault("_triggers", []).extend(triggers)
    return method


class Module:
    """One step of a platform. It sees messages, `now` and `rng`, and never a socket or the wall clock."""

    class Settings(Schema):
        """What the wiring may put under `with`. A `Path` arrives resolved."""

    publishes: ClassVar[tuple[type[Message], ...]] = ()
    needs: ClassVar[tuple[str, ...]] = ()
    """The inputs that a wiring must connect. The others are optional."""

    settings: Any
    name: str
    """Its name in the wiring."""
    rng: Generator
    """Seeded by the run's seed and the module's name."""
    log: logging.Logger
    simulated: bool
    """True on a simulated clock, where a module should serve no page and open no device."""
    page: str | None = None
    """Set this in `start` to the address of a page, and `kinesync run` opens it."""
    duration: float | None = None
    """Set this in `setup` if the module plays something that ends, and `simulate` runs that long.

    Such a module counts as ended, not as down, once it is no longer `available`.
    """
    available: bool = True
    """Set this to False while what the module stands for is gone, and its readers no longer hear it."""
    losses: Losses
    """Count here what the module itself drops, such as a device's malformed packets."""

    _host: Host
    _problem: str = ""
    _handlers: ClassVar[tuple[Handler, ...]] = ()
    _timers: ClassVar[tuple[Timer, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        found = [mark for member in vars(cls).values() for mark in getattr(member, "_triggers", ())]
        cls._handlers = (*dict.fromkeys([*cls._handlers, *(m for m in found if isinstance(m, Handler))]),)
        cls._timers = (*dict.fromkeys([*cls._timers, *(m for m in found if isinstance(m, Timer))]),)

    def setup(self) -> None:
        """Read files and build state. `check` calls this too, so leave ports and devices to `start`."""

    def start(self) -> None:
        """Called once every module is ready, before the first message or tick."""

    def stop(self) -> None:
        """Called as the run ends."""

    def diagnose(self) -> list[str]:
        """For `doctor`, after `setup`: what would keep the module from working here, and the mends."""
        return []

    @property
    def now(self) -> float:
        """Seconds on the run's clock. Only differences mean anything."""
        return self._host.clock()

    @property
    def problem(self) -> str:
        """Set this to what is wrong, while it is. It is logged, and `status` and the stage show it."""
        return self._problem

    @problem.setter
    def problem(self, problem: str) -> None:
        if problem and problem != self._problem:
            self.log.warning("%s", problem)
        self._problem = problem

    def publish(self, message: Message, *, time: float | None = None, cause: float | None = None) -> None:
        """Fill in the message's envelope and send it to whoever is wired to this module.

        In a handler, `time` and `cause` default to those of the message being handled.
        Elsewhere `time` defaults to now, and `cause` to `time`.
        """
        self._host.publish(message, time, cause)

    def at(self, time: float, call: Callable[[], None]) -> None:
        """Call something once, when `now` reaches `time`."""
        self._host.schedule(time, call)

    def background(self, work: Callable[[], _Result], *, then: Callable[[_Result], None]) -> None:
        """Do slow work on another thread. `then` gets the result between handlers, and may publish."""
        self._host.background(work, then)

    def hears(self, source: str) -> bool:
        """False while a source of this module's is down, hung, cut off or not `available`."""
        return self._host.surroundings.hears(source)

    def remember(self, name: str, value: Any) -> None:
        """Keep a small JSON value for the rest of the run, even if the module crashes. It writes a file."""
        self._host.surroundings.remember(name, value)

    def recall(self, name: str, default: Any = None) -> Any:
        return self._host.surroundings.memory.get(name, default)

    def survey(self) -> list[Status]:
        """Every module's health, or nothing in a simulation. It waits, so call it on another thread."""
        return self._host.surroundings.survey()


def input_types(module: type[Module]) -> dict[str, set[type[Message]]]:
    """The message types that each of a module's inputs reads."""
    inputs: dict[str, set[type[Message]]] = {}
    for handler in module._handlers:
        inputs.setdefault(handler.input, set()).add(handler.kind)
    return inputs

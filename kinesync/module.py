"""The module API: what a user subclasses."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from .messages import MESSAGE_TYPES, Message
from .schema import Schema

if TYPE_CHECKING:
    from numpy.random import Generator

    from .runtime.host import Host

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
    """Set this in `setup` if the module plays something that ends, and `simulate` runs that long."""

    _host: Host
    _handlers: ClassVar[tuple[Handler, ...]] = ()
    _timers: ClassVar[tuple[Timer, ...]] = ()

    def __init_subclass__(cls) -> None:
        found = [mark for member in vars(cls).values() for mark in getattr(member, "_triggers", ())]
        cls._handlers = (*dict.fromkeys([*cls._handlers, *(m for m in found if isinstance(m, Handler))]),)
        cls._timers = (*dict.fromkeys([*cls._timers, *(m for m in found if isinstance(m, Timer))]),)

    def setup(self) -> None:
        """Read files and build state. `check` calls this too, so leave ports and devices to `start`."""

    def start(self) -> None:
        """Called once every module is ready, before the first message or tick."""

    def stop(self) -> None:
        """Called as the run ends."""

    @property
    def now(self) -> float:
        """Seconds on the run's clock. Only differences mean anything."""
        return self._host.clock()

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


def input_types(module: type[Module]) -> dict[str, set[type[Message]]]:
    """The message types that each of a module's inputs reads."""
    inputs: dict[str, set[type[Message]]] = {}
    for handler in module._handlers:
        inputs.setdefault(handler.input, set()).add(handler.kind)
    return inputs

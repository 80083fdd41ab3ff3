"""Try a module by itself, on a simulated clock."""

import copy
from typing import Any, Generic, TypeVar, cast

from .declarations import check_declarations
from .errors import KinesyncError, suggest
from .flexible import shaped
from .messages import Message
from .module import Module, input_types
from .runtime.host import Host
from .runtime.surroundings import Surroundings

__all__ = ["Harness"]

_Module = TypeVar("_Module", bound=Module)
_Message = TypeVar("_Message", bound=Message)


class Harness(Generic[_Module]):
    """Messages in, messages out.

    >>> harness = Harness(Echo, {"mirror": False})
    >>> harness.send("partner", skeleton)
    >>> harness.published(Skeleton)
    """

    def __init__(
        self,
        module: type[_Module],
        settings: dict[str, Any] | None = None,
        *,
        name: str = "module",
        seed: int = 0,
    ) -> None:
        check_declarations(module)
        self.now = 0.0
        self._published: list[Message] = []
        self.unheard: set[str] = set()
        """Put a source here, and the module no longer hears it. A message's source is its input's name."""
        checked = module.Settings.model_validate(settings or {})
        self._host = Host(
            shaped(module, checked),
            name,
            checked,
            {},
            seed=seed,
            clock=lambda: self.now,
            send=lambda message, payload: self._published.append(type(message).FromString(payload)),
            surroundings=Surroundings(lambda source: source not in self.unheard),
        )
        self.module = cast(_Module, self._host.module)
        self._host.start()

    def send(self, input: str, message: Message) -> None:
        """Deliver a message now. One with no envelope is stamped with the present time."""
        inputs = input_types(type(self.module))
        if input not in inputs:
            raise KinesyncError(f"there is no input '{input}'. {suggest(input, inputs)}")
        message = copy.deepcopy(message)
        if not message.HasField("envelope"):
            envelope = message.envelope
            envelope.source = input
            envelope.sent = envelope.time = envelope.cause = self.now
        self._host.handle(input, message)

    def advance(self, seconds: float) -> None:
        """Let time pass, running the timers that fall due."""
        end = self.now + seconds
        while self._host.next_due <= end:
            self.now = max(self.now, self._host.next_due)
            self._host.run_next()
        self.now = end

    def published(self, kind: type[_Message]) -> list[_Message]:
        """Everything of one type that the module has published so far."""
        return [message for message in self._published if isinstance(message, kind)]

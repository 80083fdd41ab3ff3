"""Modules whose inputs and messages are chosen in the wiring."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from .messages import Message
from .module import Module, on


@dataclass(frozen=True)
class Ports:
    publishes: Collection[type[Message]] = ()
    inputs: Mapping[str, Collection[type[Message]]] = field(default_factory=dict)


class Flexible(Module):
    """What `ports` returns is added to what the class declares."""

    @classmethod
    def ports(cls, settings: Any) -> Ports:
        raise NotImplementedError

    def receive(self, input: str, message: Message) -> None:
        """Called with each message on an input that `ports` named."""


def shaped(module: type[Module], settings: Module.Settings) -> type[Module]:
    """The class that a module with these settings is an instance of."""
    if not issubclass(module, Flexible):
        return module
    ports = module.ports(settings)
    members: dict[str, Any] = {"publishes": (*dict.fromkeys([*module.publishes, *ports.publishes]),)}
    for input_name, kinds in ports.inputs.items():
        handler = _handler_for(input_name)
        members[handler.__name__] = on(input_name, *kinds)(handler)
    return type(module.__name__, (module,), members)


def _handler_for(input_name: str) -> Callable[[Flexible, Message], None]:
    def handler(self: Flexible, message: Message) -> None:
        self.receive(input_name, message)

    handler.__name__ = f"receive on {input_name}"
    return handler

"""One module of a wiring, in a form that can be handed to another process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..messages import Message
from ..module import input_types
from ..wiring.registry import load_class
from .host import Host, Offload
from .inputs import Input


@dataclass(frozen=True)
class ModuleSpec:
    name: str
    use: str
    settings: dict[str, Any]
    inputs: dict[str, Input]
    lossless: bool = False
    """Whether it must see every stream message, however far behind it is."""

    def subscriptions(self) -> dict[str, set[type[Message]]]:
        """The message types that it reads from each source."""
        readable = input_types(load_class(self.use))
        wanted: dict[str, set[type[Message]]] = {}
        for input_name, wired in self.inputs.items():
            for source in wired.sources:
                wanted.setdefault(source, set()).update(readable[input_name])
        return wanted

    def host(
        self,
        *,
        seed: int,
        clock: Callable[[], float],
        send: Callable[[Message], None],
        offload: Offload | None = None,
    ) -> Host:
        """Make the module and set it up."""
        module_class = load_class(self.use)
        settings = module_class.Settings.model_validate(self.settings)
        return Host(
            module_class, self.name, settings, self.inputs, seed=seed, clock=clock, send=send, offload=offload
        )

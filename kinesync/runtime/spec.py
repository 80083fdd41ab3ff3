"""One module of a wiring, in a form that can be handed to another process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..adjustable import CHANGED_SETTINGS
from ..flexible import shaped
from ..messages import Message
from ..module import Module, input_types
from ..wiring.registry import load_class
from .host import Host, Offload, Send
from .inputs import Input
from .surroundings import Surroundings

HANG_TIMEOUT = 15.0


@dataclass(frozen=True)
class ModuleSpec:
    name: str
    use: str
    settings: dict[str, Any]
    inputs: dict[str, Input]
    lossless: bool = False
    """Whether it must see every stream message, however far behind it is."""
    hang_timeout: float = HANG_TIMEOUT
    """Seconds that it may go without answering before it is restarted."""

    def module_class(self) -> type[Module]:
        loaded = load_class(self.use)
        return shaped(loaded, loaded.Settings.model_validate(self.settings))

    def subscriptions(self) -> dict[str, set[type[Message]]]:
        """The message types that it reads from each source."""
        readable = input_types(self.module_class())
        wanted: dict[str, set[type[Message]]] = {}
        for input_name, wired in self.inputs.items():
            for source in wired.sources:
                wanted.setdefault(source, set()).update(readable[input_name])
        return wanted

    def host(
        self,
        *,
        seed: int = 0,
        clock: Callable[[], float] = lambda: 0.0,
        send: Send = lambda _message, _payload: None,
        offload: Offload | None = None,
        surroundings: Surroundings | None = None,
    ) -> Host:
        """Make the module and set it up. With no arguments, that is only a trial."""
        module_class = self.module_class()
        settings = module_class.Settings.model_validate(self.settings)
        if surroundings and (changed := surroundings.memory.get(CHANGED_SETTINGS)):
            settings = module_class.Settings.model_validate(dict(settings) | changed)
        return Host(
            module_class,
            self.name,
            settings,
            self.inputs,
            seed=seed,
            clock=clock,
            send=send,
            offload=offload,
            surroundings=surroundings,
        )

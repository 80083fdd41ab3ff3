"""What a run's wiring says about its modules."""

from functools import lru_cache
from typing import Any

import yaml

RELAY = "bridges.delay"
CROWD = "synthesis.crowd"
_MADE_UP = ("synthesis.", "capture.simulated", "capture.visitors", "capture.speaker", "capture.talker")


class Wired:
    """A wiring that is missing, or cannot be read, says nothing."""

    def __init__(self, text: str) -> None:
        self.uses: dict[str, str] = {}
        self.shown: set[str] = set()
        """The modules that a stage shows."""
        self.yields_to: dict[str, int] = {}
        """How many sources a `first_live` input prefers to this one."""
        try:
            for name, module in _parsed(text)["modules"].items():
                self._learn(name, module)
        except (yaml.YAMLError, RecursionError, LookupError, TypeError, ValueError, AttributeError):
            pass
        self.copiers = {name for name in self.uses if self.is_a(name, RELAY) and name not in self.shown}
        """Modules that pass messages on late, to other modules only."""

    def is_a(self, source: str, *uses: str) -> bool:
        return self.uses.get(source, "").startswith(uses)

    def is_made_up(self, source: str) -> bool:
        """Whether its bodies are an agent's, an avatar's or a simulated person's."""
        return self.is_a(source, *_MADE_UP)

    def _learn(self, name: str, module: dict[str, Any]) -> None:
        self.uses[name] = str(module["use"])
        for input_name, sources in module.get("inputs", {}).items():
            if isinstance(sources, dict):
                self.yields_to |= {source: place for place, source in enumerate(sources["first_live"])}
            elif input_name == "show":
                self.shown.update([sources] if isinstance(sources, str) else sources)


@lru_cache(maxsize=8)
def _parsed(text: str) -> Any:
    return yaml.safe_load(text)

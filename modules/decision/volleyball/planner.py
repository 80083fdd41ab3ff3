"""Picks what a player does. It knows nothing of volleyball."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

from kinesync.errors import KinesyncError, suggest
from kinesync.wiring.registry import import_file

from .player import Player


class Interaction(ABC):
    """One thing that a player can do. Each player has an instance of its own."""

    reason: ClassVar[str] = ""
    """A few words for `Decision.reason`."""

    @abstractmethod
    def urgency(self, player: Player) -> float:
        """From 0, out of the question, to 1. It is asked at every tick."""

    def begin(self, player: Player) -> None:  # noqa: B027
        """Called when it has become the most urgent."""

    @abstractmethod
    def act(self, player: Player) -> None:
        """Called at every tick while it is."""


class Planner:
    def __init__(self, interactions: Iterable[Interaction]) -> None:
        self.current: Interaction | None = None
        self._interactions = list(interactions)

    def step(self, player: Player) -> None:
        chosen, highest = None, 0.0
        for interaction in self._interactions:
            if (urgency := interaction.urgency(player)) > highest:
                chosen, highest = interaction, urgency
        if chosen:
            if chosen is not self.current:
                chosen.begin(player)
            chosen.act(player)
        self.current = chosen


def load_interaction(written: Path) -> type[Interaction]:
    """The class that `file.py:Class` names."""
    file, _, name = str(written).rpartition(":")
    if not file.endswith(".py"):
        raise KinesyncError(f"'{written.name}' is no interaction. Write it as in 'my_file.py:MyInteraction'.")
    classes = {
        key: member
        for key, member in vars(import_file(Path(file))).items()
        if isinstance(member, type) and issubclass(member, Interaction) and member is not Interaction
    }
    if name not in classes:
        raise KinesyncError(f"has no Interaction subclass '{name}'. {suggest(name, classes)}", Path(file))
    if inspect.isabstract(found := classes[name]):
        missing = " and ".join(f"'{method}'" for method in sorted(found.__abstractmethods__))
        raise KinesyncError(f"'{name}' lacks {missing}. Give it both 'urgency' and 'act'.", Path(file))
    try:
        found()
    except TypeError as error:
        raise KinesyncError(f"'{name}' must be made without arguments: {error}.", Path(file)) from None
    return found

"""Volleyball players. To give them something new to do, subclass `Interaction` and work a `Player`."""

from .planner import Interaction
from .player import Player

__all__ = ["Interaction", "Player"]

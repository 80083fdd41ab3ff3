"""What a measurement says."""

from dataclasses import dataclass, field
from typing import Literal

from .limbs import RATE, Side


@dataclass(frozen=True)
class Synchrony:
    correlation: float
    """Of the limbs' paths at the best lag, from -1 to 1. It means little without `chance`."""
    lag: float
    """In seconds, positive when B follows A."""
    chance: float
    """The correlation of the same two bodies when they are put out of step."""
    p: float
    """How likely chance is to give this correlation or more."""
    phase_locking: float
    """From 0 to 1: how steady the difference between the two bodies' phases is."""
    side: Side

    @property
    def leader(self) -> Literal["a", "b"] | None:
        """By the lag alone, so look at `p` too. None within half a frame."""
        return None if abs(self.lag) < 0.5 / RATE else "a" if self.lag > 0 else "b"


@dataclass(frozen=True)
class WindowSynchrony(Synchrony):
    time: float
    """The window's middle, on the takes' clock."""


@dataclass(frozen=True)
class TakeSynchrony(Synchrony):
    phase_locking_chance: float
    surrogates: int
    """How many independent ways there were to put the two out of step."""
    duration: float
    """Seconds that both takes cover."""
    window: float
    """In seconds. Like `max_lag`, it is less than was asked for if the takes are short."""
    max_lag: float
    windows: tuple[WindowSynchrony, ...] = field(repr=False)
    """Those in which both bodies are seen to move. Each overlaps the next by half."""

    def share_led_by(self, body: Literal["a", "b"]) -> float:
        """The share of windows that this body led with a correlation above chance."""
        led = sum(each.leader == body and each.correlation > each.chance for each in self.windows)
        return led / len(self.windows)

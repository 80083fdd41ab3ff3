"""What a measurement says."""

from dataclasses import dataclass

from .limbs import Side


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

"""What to compare, checked once."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from ..errors import KinesyncError, suggest
from .limbs import LIMBS, RATE, Side

SIDES = ("auto", "mirror", "same")
SHORTEST_WINDOW = 0.5
_LONGEST = 60.0


@dataclass(frozen=True)
class Settings:
    sides: tuple[Side, ...]
    limbs: list[int]
    window: int
    """In frames, like `reach`."""
    reach: int
    """The largest lag."""

    @classmethod
    def checked(
        cls, side: Side | Literal["auto"], limbs: Iterable[str], window: float, max_lag: float
    ) -> Self:
        if side not in SIDES:
            raise KinesyncError(f"there is no side '{side}'. {suggest(side, SIDES)}")
        if not (names := list(limbs)):
            raise KinesyncError(f"there are no limbs to compare. Name some of {', '.join(LIMBS)}.")
        for name in names:
            if name not in LIMBS:
                raise KinesyncError(f"there is no limb '{name}'. {suggest(name, LIMBS)}")
        for what, seconds, least in (("window", window, SHORTEST_WINDOW), ("largest lag", max_lag, 0)):
            if not least <= seconds <= _LONGEST:
                raise KinesyncError(
                    f"the {what} cannot be {seconds:g}. Give {least:g} to {_LONGEST:g} seconds."
                )
        return cls(
            ("mirror", "same") if side == "auto" else (side,),
            [place for place, name in enumerate(LIMBS) if name in names],
            round(window * RATE),
            round(max_lag * RATE),
        )

"""What a user can choose about a workout."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from kinesync.scenarios import PathOrBuiltIn

from ..directed import Directed

SLOWEST, SMALLEST = 0.3, 0.3


@dataclass(frozen=True)
class Role:
    offers: bool
    """Proposes movements."""
    follows: bool
    """Takes up the partner's movements, rather than refusing them."""
    upward: float
    """The share of its changes of speed or amplitude that are increases."""
    matching: float
    """How fast it takes on the partner's manner, per second."""


ROLES = {
    "coach": Role(offers=True, follows=False, upward=0.75, matching=0.2),
    "student": Role(offers=False, follows=True, upward=0.5, matching=1.0),
    "companion": Role(offers=True, follows=True, upward=0.5, matching=0.5),
}


class FitnessSettings(Directed.Settings):
    role: Literal["coach", "student", "companion"] = "coach"
    """The part that the agent plays."""
    rules: PathOrBuiltIn = "built-in"
    """An XML file of classifier rules, or `built-in`."""
    movements: PathOrBuiltIn = "built-in"
    """The folder of movements that the agent's body plays, or `built-in`."""
    pack: PathOrBuiltIn = "built-in"
    """A gesture pack. The movements that it was taught replace the folder's exercises."""
    max_speed: float = Field(default=1.8, ge=SLOWEST, le=2)
    """The agent never asks its body for more, as a multiple of a movement's own tempo."""
    max_amplitude: float = Field(default=1.25, ge=SMALLEST, le=1.3)
    """Likewise, as a multiple of a movement's own size."""
    pushing: bool = True
    """Whether it may go faster or larger than its partner of its own accord."""
    refusing: bool = True
    """Whether a coach refuses the movements that its partner offers. Otherwise it follows them."""
    bowing_out: bool = True
    """Whether it may end a workout. It always returns a bow."""
    workout_length: float = Field(default=180, gt=0)
    """Seconds after which its next innovation is to bow out."""
    repeat: bool = True
    """Whether another workout begins after the bows."""

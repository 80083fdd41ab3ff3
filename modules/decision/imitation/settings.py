"""What a user can choose about the game."""

from typing import Literal, TypeAlias

from pydantic import Field

from kinesync.animation.shape import HIPS, LEFT_FOOT, LEFT_HAND, RIGHT_FOOT, RIGHT_HAND, TRUNK
from kinesync.scenarios import PathOrBuiltIn

from ..directed import Directed
from .sight import LONGEST_DELAY

Limbs: TypeAlias = Literal["all", "upper_body", "hands", "left_hand", "right_hand", "legs"]

PARTS: dict[Limbs, tuple[int, ...]] = {
    "all": (HIPS, TRUNK, LEFT_HAND, RIGHT_HAND, LEFT_FOOT, RIGHT_FOOT),
    "upper_body": (TRUNK, LEFT_HAND, RIGHT_HAND),
    "hands": (LEFT_HAND, RIGHT_HAND),
    "left_hand": (LEFT_HAND,),
    "right_hand": (RIGHT_HAND,),
    "legs": (HIPS, LEFT_FOOT, RIGHT_FOOT),
}
"""The rows of a shape that take part."""


class ImitationSettings(Directed.Settings):
    side: Literal["mirror", "same"] = "mirror"
    """Whether its right answers the partner's left, as in a mirror, or their right."""
    lead: float = Field(0.3, ge=0, le=1)
    """About the share of the time that it wants to lead. At 0 it only follows, and at 1 it never yields."""
    delay: float = Field(0.0, ge=0, le=LONGEST_DELAY)
    """Seconds by which it follows late on purpose."""
    anticipate: bool = True
    """Whether it makes up for the sensor's delay and its own. Otherwise it copies the last frame."""
    proposal_size: float = Field(0.15, ge=0, le=0.4)
    """Metres by which a hand departs from the shared movement in a proposal."""
    proposal_rate: float = Field(3.0, ge=0, le=10)
    """Proposals a minute, while the two move together."""
    limbs: Limbs = "all"
    """The parts of the agent that play. The rest stay at ease."""
    rules: PathOrBuiltIn = "built-in"
    """An XML file of rules, or `built-in`."""

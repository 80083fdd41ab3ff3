"""The partner and the agent of a run."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..body.joints import Array
from .stretches import standing
from .tracks import Track


class Role(NamedTuple):
    body: str
    track: Track | None
    stand_ins: frozenset[str] = frozenset()
    """Other modules that moved a body of this name, such as the simulated person whom a camera replaces."""
    is_simulated: bool = False
    is_avatar: bool = False
    """A visitor to a world whom nothing tracked. Their track is their avatar's."""


@dataclass(frozen=True)
class Cast:
    partner: Role | None
    agent: Role | None
    lacks_partner: bool = False
    """The wiring has a place for one, and nobody was ever tracked there."""
    is_in_world: bool = False

    @property
    def roles(self) -> Iterator[tuple[str, Role]]:
        both = {"partner": self.partner, "agent": self.agent}
        return ((name, role) for name, role in both.items() if role)

    def role_of(self, body: str) -> str:
        return next((name for name, role in self.roles if role.body == body), "")

    def has_partner_at(self, times: Array) -> NDArray[np.bool_]:
        """What an agent makes of a stand-in, or of an empty room, says nothing about its partner."""
        if self.partner and self.partner.track:
            return standing(self.partner.track.times, times) >= 0
        return np.full(len(times), not self.lacks_partner)

"""Who looks at whose head, tick by tick: 1 for yes, 0 for no, and NaN for unknown."""

from typing import NamedTuple

import numpy as np

from ...body.joints import Array
from .geometry import Rays, reach
from .poses import Poses
from .ticks import RATE

STATES = ("mutual", "partner_only", "agent_only", "neither")
_SHORTEST = 0.1
"""Seconds. A briefer look, or look away, is a saccade passing through or a tracker's noise."""
_LONGEST_BLINK = 0.5


def looks_at(rays: Rays, poses: Poses | None, head_radius: float) -> Array:
    if not poses:
        return np.full(len(rays.times), np.nan)
    distances = reach(rays.origins, rays.directions, poses.centres(rays.times), head_radius)
    return np.where(np.isnan(distances), np.nan, np.isfinite(distances))


class Exchange(NamedTuple):
    partner: Array
    agent: Array
    mutual: Array

    @classmethod
    def of(cls, partner: Array, agent: Array) -> "Exchange":
        return cls(partner, agent, partner * agent)

    def either(self, other: "Exchange") -> "Exchange":
        """The partner's exchange with two bodies, as if they were one agent."""
        return Exchange(*map(np.fmax, self, other))

    def states(self) -> dict[str, Array]:
        """Exactly one of them holds at each tick at which both gazes are known."""
        unwatched = (1 - self.partner) + 0 * self.mutual
        shares = (
            self.mutual,
            self.partner - self.mutual,
            unwatched * self.agent,
            unwatched * (1 - self.agent),
        )
        return dict(zip(STATES, shares, strict=True))


def glances(looks: Array, ticks: Array) -> tuple[Array, Array]:
    """When each begins, and how long it lasts. A blink does not end one."""
    edges = np.flatnonzero(np.diff(looks == 1, prepend=False, append=False))
    starts, stops = edges[::2], edges[1::2]
    away = np.append(0, np.cumsum(looks == 0))
    parted = (starts[1:] - stops[:-1] > _LONGEST_BLINK * RATE) | (
        away[starts[1:]] - away[stops[:-1]] >= _SHORTEST * RATE
    )
    starts, stops = np.append(starts[:1], starts[1:][parted]), np.append(stops[:-1][parted], stops[-1:])
    counts = stops - starts >= _SHORTEST * RATE
    return ticks[starts[counts]] - 0.5 / RATE, (stops - starts)[counts] / RATE

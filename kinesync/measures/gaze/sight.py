"""Of all that modules said about a body, the one account of its gaze that is measured."""

from typing import NamedTuple

import numpy as np

from ...body.joints import Array
from ...messages import Gaze
from .geometry import Rays, unit
from .poses import Poses
from .streams import Rows
from .ticks import nearest, picked

BASES = {
    "eyes": "the eyes",
    "head": "where the head points, not the eyes",
    "view": "where the page's camera points, not the eyes",
    "unspecified": "a ray whose sender does not say what it rests on",
    "skeleton_eyes": "the eye bones of the skeleton, which do not show blinks",
    "skeleton_head": "where the skeleton's head points, not the eyes",
    "none": "nothing",
}
"""What a gaze can rest on, best first."""
_NAMES = {
    Gaze.BASIS_EYES: "eyes",
    Gaze.BASIS_HEAD: "head",
    Gaze.BASIS_VIEW: "view",
    Gaze.BASIS_UNSPECIFIED: "unspecified",
}
_LEAST_COVER = 0.1
"""A better basis is passed over if it is known for less than this share of the time that another is."""


class Sight(NamedTuple):
    basis: str
    rays: Rays

    @property
    def known_ticks(self) -> int:
        return int(np.isfinite((self.rays.origins + self.rays.directions).sum(axis=1)).sum())


def sight_of(accounts: list[Rows], poses: Poses | None, ticks: Array, *, is_agent: bool) -> Sight:
    """One source and one basis for the whole run, so that no share mixes eyes with heads.

    Of accounts with the same basis, the first is taken.
    """
    is_visitor = any(rows["in_world"].any() for rows in accounts)
    sights = [sight for rows in accounts for sight in _sights(rows, ticks, is_visitor) if sight.known_ticks]
    if sights:
        enough = _LEAST_COVER * max(sight.known_ticks for sight in sights)
        usable = (sight for sight in sights if sight.known_ticks >= enough)
        return min(usable, key=lambda sight: list(BASES).index(sight.basis))
    # An agent looks as it is drawn, but a visitor's avatar is only animated on their behalf.
    if poses and not is_visitor and (is_agent or poses.turns_head or poses.turns_eyes):
        sight = Sight("skeleton_eyes" if poses.turns_eyes else "skeleton_head", poses.rays(ticks))
        if sight.known_ticks:
            return sight
    unknown = np.broadcast_to(np.nan, (len(ticks), 3))
    return Sight("none", Rays(ticks, unknown, unknown))


def _sights(rows: Rows, ticks: Array, is_visitor: bool) -> list[Sight]:
    """A visitor's ray counts only in the world, and only if it rests on something that they did."""
    at, sights = nearest(rows["time"], ticks), []
    for basis, name in _NAMES.items():
        counts = rows["basis"] == basis
        if is_visitor:
            counts &= rows["in_world"] & (basis != Gaze.BASIS_UNSPECIFIED)
        if counts.any():
            chosen = np.where(counts[at], at, -1)
            origins, directions = picked(rows["origin"], chosen), unit(picked(rows["direction"], chosen))
            sights.append(Sight(name, Rays(rows["time"][at], origins, directions)))
    return sights

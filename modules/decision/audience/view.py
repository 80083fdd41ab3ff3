"""Where each listener is in the speaker's view."""

import math
from typing import NamedTuple

import numpy as np

from kinesync.animation.spatial import Vector
from kinesync.body.joints import Array
from kinesync.messages import Gaze, Listener

from .settings import AudienceSettings

_SETTLING = 0.25
"""Seconds: the time constant with which the zones follow the ray."""
_GAINED, _LOST = 0.5, 0.25
"""The shares of the last moments' hits at which eye contact begins and ends."""
_TAKEN_OVER = 0.3
"""By how much another's share must be greater."""
_CLEARLY_CLOSER, _SLACK = 2.0, 0.01
_HYSTERESIS = 2.0
"""Degrees by which a cone's edge must be passed, either way."""
_AMONG = 0.4
"""Metres from somebody's eyes within which the ray is on the audience."""
_FURTHEST = 1e4
_CONES = np.array([Listener.ZONE_GENERAL_VIEW, Listener.ZONE_PERIPHERY, Listener.ZONE_OUT_OF_VIEW])


class Ray(NamedTuple):
    origin: Vector
    direction: Vector
    """A unit vector."""
    basis: Gaze.Basis

    @classmethod
    def of(cls, gaze: Gaze) -> "Ray | None":
        """Nothing, unless it has a ray in the world."""
        origin = gaze.origin.x, gaze.origin.y, gaze.origin.z
        x, y, z = gaze.direction.x, gaze.direction.y, gaze.direction.z
        length = math.hypot(x, y, z)
        if gaze.HasField("origin") and math.hypot(*origin) < _FURTHEST and 0 < length < math.inf:
            return cls(origin, (x / length, y / length, z / length), gaze.basis)
        return None


class View:
    def __init__(self, count: int) -> None:
        self.is_on_audience = False
        self._contact: int | None = None
        self._hits = np.zeros(count)
        self._angles: Array | None = None
        self._cones = np.zeros(count, dtype=int)

    def zones(
        self, ray: Ray | None, eyes: Array, settings: AudienceSettings, dt: float
    ) -> list[Listener.Zone]:
        """`eyes` has a row for each listener."""
        if ray is None or not len(eyes):
            self.is_on_audience, self._contact, self._angles, self._hits[:] = False, None, None, 0.0
            return [Listener.ZONE_UNSPECIFIED] * len(eyes)
        offsets = eyes - ray.origin
        along = offsets @ ray.direction
        aside = np.sqrt(np.maximum((offsets * offsets).sum(axis=1) - along * along, 0.0))
        misses = np.where(along > 0, aside, np.inf)
        share = -math.expm1(-dt / _SETTLING)
        self._follow_capsule(_first_hit(along, misses, settings.contact_radius), share)
        self._follow_cones(np.degrees(np.arctan2(aside, along)), settings, share)
        self.is_on_audience = bool(misses.min() < max(_AMONG, settings.contact_radius))

        zones: list[Listener.Zone] = _CONES[self._cones].tolist()
        if self._contact is not None:
            zones[self._contact] = Listener.ZONE_EYE_CONTACT
        return zones

    def _follow_capsule(self, hit: int | None, share: float) -> None:
        hits = self._hits
        hits *= 1 - share
        if self._contact is not None and hits[self._contact] < _LOST and hit != self._contact:
            self._contact = None
        if hit is not None:
            hits[hit] += share
            if hits[hit] > (_GAINED if self._contact is None else hits[self._contact] + _TAKEN_OVER):
                self._contact = hit

    def _follow_cones(self, angles: Array, settings: AudienceSettings, share: float) -> None:
        self._angles = angles if self._angles is None else self._angles + share * (angles - self._angles)
        edges = settings.general_view, settings.periphery
        innermost, outermost = (
            np.searchsorted(edges, self._angles + by) for by in (-_HYSTERESIS, _HYSTERESIS)
        )
        self._cones = np.minimum(np.maximum(self._cones, innermost), outermost)


def _first_hit(along: Array, misses: Array, radius: float) -> int | None:
    """The capsule narrows round a good aim, or those in front would shield the back rows."""
    reach = min(radius, _CLEARLY_CLOSER * misses.min() + _SLACK)
    (hit,) = np.nonzero(misses <= reach)
    return int(hit[along[hit].argmin()]) if len(hit) else None

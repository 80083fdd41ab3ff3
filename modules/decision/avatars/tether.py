"""Keeps an avatar under its visitor's headset, and facing its way."""

import math

from kinesync.animation.spatial import ORIGIN, Quaternion, Vector, place
from kinesync.latest import Latest
from kinesync.messages import Errand, Spot, Whereabouts
from kinesync.world.geometry import Point, ahead, turn_between

_SLACK, _SLACK_TURN = 0.25, 40.0
"""Metres and degrees that the head has to itself."""
_EYES_AHEAD = 0.1
_SPEED = 4.0
_SHORTEST_PAUSE, _PATIENCE = 0.19, 2.0
"""Seconds between errands, and after which one that did not get the avatar there is given again."""


class Tether:
    def __init__(self) -> None:
        self._ordered = Latest[tuple[Point, float]](_PATIENCE)
        self._ordered_at = -math.inf

    def errand(self, eyes: Vector, head: Quaternion, where: Whereabouts, now: float) -> Errand | None:
        if _is_the_worlds(where) or now - self._ordered_at < _SHORTEST_PAUSE:
            return None
        # The line of the ears tells the heading even of a head that looks straight up.
        x, _, z = place(ORIGIN, head, (1.0, 0.0, 0.0))
        facing = math.degrees(math.atan2(-z, x))
        spot = ahead(eyes[::2], facing, -_EYES_AHEAD)
        known_spot, known_facing = self._ordered.get(now) or ((where.x, where.z), where.facing)
        if math.dist(spot, known_spot) < _SLACK and abs(turn_between(known_facing, facing)) < _SLACK_TURN:
            return None
        self._ordered.put((spot, facing), now)
        self._ordered_at = now
        return Errand(
            body=where.body,
            kind=Errand.KIND_DASH,
            spot=Spot(x=spot[0], z=spot[1]),
            facing=facing,
            speed=_SPEED,
        )


def _is_the_worlds(where: Whereabouts) -> bool:
    """It sits, follows, or runs an errand of its page, which numbers them. The page then goes along."""
    has_errand = where.errand != 0 and where.progress == Whereabouts.PROGRESS_UNDER_WAY
    return where.following or where.HasField("seat") or has_errand

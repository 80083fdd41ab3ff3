"""Where a tracked person's hips and feet belong on a body that keeps to one spot."""

from collections.abc import Mapping
from math import asin, dist

from ..body import Joint
from ..vision.filters import share
from . import measures
from .easing import at_least, clamp, ramp
from .kinematics import on_side
from .posture import FEET, HIPS, OUTWARD
from .reaching import Changes
from .spatial import ORIGIN, Quaternion, Vector, place, seen_from

_LEGS = range(Joint.LEFT_HIP, Joint.LEFT_FOOT + 1), range(Joint.RIGHT_HIP, Joint.RIGHT_FOOT + 1)
_LEG = measures.THIGH + measures.SHIN
_NOISE = 0.04
"""Metres that a planted ankle seems to rise."""
_HIGHEST_HEEL, _HIGHEST_JUMP = 0.09, 0.5
_NARROWEST = -0.06
"""Metres in from the usual stance. The legs never cross."""
_FLOOR_RISES, _FLOOR_SINKS = 0.8, 0.25
"""Seconds. The floor is wherever the lower foot has lately been, since a tracker may stand askew."""
_CENTRING_TIME = 6.0


class Legs:
    def __init__(self) -> None:
        self._last: Vector | None = None
        self._floor = 0.0
        self._left = self._forward = 0.0

    def read(
        self, joints: Mapping[int, Vector], heading: Quaternion, pelvis: Quaternion, elapsed: float
    ) -> Changes:
        """Nothing unless both legs are seen whole."""
        legs = [[joints[joint] for joint in leg if joint in joints] for leg in _LEGS]
        if any(len(leg) < 3 or min(map(dist, leg, leg[1:])) < 1e-3 for leg in legs):
            self._last = None
            return {}
        scale = 2 * _LEG / sum(sum(map(dist, leg, leg[1:])) for leg in legs)
        x, y, z = ((left + right) / 2 for left, right in zip(legs[0][0], legs[1][0], strict=True))
        sole = min(leg[2][1] for leg in legs)
        if self._last is None:
            self._last, self._floor = (x, y, z), sole
        ankles = [_ankle(leg, heading, pelvis, outward) for leg, outward in zip(legs, OUTWARD, strict=True)]
        moved_left, _, moved_forward = seen_from(self._last, heading, (x, y, z))
        self._last = x, y, z
        self._left = _kept(self._left + scale * moved_left, _homes(ankles, 0, measures.STANCE), elapsed)
        self._forward = _kept(self._forward + scale * moved_forward, _homes(ankles, 2, 0.0), elapsed)

        jump = self._jump(y, sole, scale, elapsed)
        lowest = min(ankle[1] for ankle in ankles)
        down = measures.HIPS_HEIGHT - measures.ANKLE_HEIGHT + lowest
        channels = dict(enumerate((self._left, down, self._forward, jump), HIPS.start))
        for (x, y, z), other, outward, foot in zip(ankles, ankles[::-1], OUTWARD, FEET, strict=True):
            # A foot that is well behind the other stands on its toes.
            heel = min(y - lowest, _HIGHEST_HEEL * ramp(other[2] - z, 0.15, 0.4))
            out = at_least(outward * (self._left + x) - measures.STANCE, _NARROWEST, 0.02)
            up, tiptoe = _beyond_noise(y - lowest - heel), asin(heel / measures.ANKLE_TO_TOES[2])
            channels |= enumerate((out, self._forward + z, up, 0.0, tiptoe), foot.start)
        return channels

    def _jump(self, hips: float, sole: float, scale: float, elapsed: float) -> float:
        """In a crouch trackers misplace the ankles, so it neither moves the floor nor counts as a jump."""
        upright = ramp(scale * (hips - sole) / _LEG, 0.85, 0.97)
        rise = sole - self._floor
        self._floor += upright * share(elapsed, _FLOOR_RISES if rise > 0 else _FLOOR_SINKS) * rise
        flight = min(scale * rise, scale * (hips - self._floor) - 0.95 * _LEG)
        return min(_beyond_noise(flight), _HIGHEST_JUMP)


def _ankle(leg: list[Vector], heading: Quaternion, pelvis: Quaternion, outward: float) -> Vector:
    """From the hips, on a leg of the standard length."""
    x, y, z = place(ORIGIN, pelvis, on_side(measures.HIPS_TO_LEG, outward))
    for start, end, length in zip(leg, leg[1:], (measures.THIGH, measures.SHIN), strict=False):
        stretch, (i, j, k) = length / dist(start, end), seen_from(start, heading, end)
        x, y, z = x + stretch * i, y + stretch * j, z + stretch * k
    return x, y, z


def _homes(ankles: list[Vector], axis: int, stance: float) -> list[float]:
    """For each foot, where the hips are if that foot is in its usual place."""
    return [outward * stance - ankle[axis] for ankle, outward in zip(ankles, OUTWARD, strict=True)]


def _kept(hips: float, homes: list[float], elapsed: float) -> float:
    """One foot may leave the spot, as in a lunge. Once the other follows, the spot goes along."""
    hips += share(elapsed, _CENTRING_TIME) * (sum(homes) / 2 - hips)
    return clamp(hips, min(homes), max(homes))


def _beyond_noise(rise: float) -> float:
    return rise * ramp(rise, _NOISE, 2.5 * _NOISE) if rise > 0 else 0.0

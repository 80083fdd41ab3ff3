"""A raised hand as a pointer on the page. Lengths are in widths of the person's shoulders."""

import math

import numpy as np

from kinesync.animation.easing import clamp
from kinesync.animation.posture import OUTWARD
from kinesync.body import Joint
from kinesync.body.joints import Array
from kinesync.vision.filters import OneEuro, share

_SHOULDERS = [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER]
_HANDS = [Joint.LEFT_HAND, Joint.RIGHT_HAND]

_PAGE_MIDDLE = 0.75
"""From the middle of the body out to the hand's own side: a little beyond its shoulder."""
_PAGE_WIDTH = 1.3
_PAGE_TOP, _PAGE_BOTTOM = 0.65, -0.35
"""Above the shoulders."""
_RAISED, _LOWERED = -0.2, -0.6
_OUT_AT_FIRST, _OUT_LATER = (0.35, 1.6), (-0.6, 2.2)
"""How far out a hand may be when it begins to point, and later. One that props the chin does not begin."""
_CALM, _HASTY = 1.3, 4.5
"""Speeds a second, under which a hand begins to point, and over which it stops."""
_HOLD = 0.4
_FACING = 0.6
"""The cosine of the angle by which the shoulders may be turned from the screen."""
_SPEED_TIME, _WIDTH_TIME, _SHOULDER_TIME = 0.1, 3.0, 0.3
_CUTOFF, _GAIN = 0.4, 3.0
"""Hertz at rest, and more for each page a second."""


class Pointing:
    def __init__(self) -> None:
        self._width = 0.0
        self._middle = np.zeros(3)
        self._trails = np.full((2, 2), np.nan)
        self._side: int | None = None
        self._held = 0.0
        self._filter = OneEuro(_CUTOFF, _GAIN)

    def point(self, pose: Array, elapsed: float) -> tuple[float, float] | None:
        """Across and down the page, for joints (15, 3) that came `elapsed` seconds after the last."""
        left, right = pose[_SHOULDERS]
        width = math.dist(left, right)
        if not (1e-3 < width < math.inf and left[0] - right[0] > _FACING * width):
            self._side = None
            return None
        if not self._width:
            self._width, self._middle = width, (left + right) / 2
        self._width += share(elapsed, _WIDTH_TIME) * (width - self._width)
        self._middle += share(elapsed, _SHOULDER_TIME) * ((left + right) / 2 - self._middle)
        speeds = self._speeds(pose[_HANDS, :2], elapsed)
        hands = ((pose[_HANDS] - self._middle) / self._width).tolist()

        up = [side for side, hand in enumerate(hands) if hand[1] > _LOWERED]
        side = up[0] if len(up) == 1 else None
        if side != self._side:
            self._side, self._held = side, 0.0
        if side is None:
            return None
        x, y, _ = hands[side]
        out = OUTWARD[side] * x
        across = 0.5 - OUTWARD[side] * (out - _PAGE_MIDDLE) / _PAGE_WIDTH
        down = (_PAGE_TOP - y) / (_PAGE_TOP - _PAGE_BOTTOM)
        if self._held > _HOLD:
            is_meant = speeds[side] < _HASTY and _OUT_LATER[0] < out < _OUT_LATER[1]
        else:
            is_meant = speeds[side] < _CALM and _OUT_AT_FIRST[0] < out < _OUT_AT_FIRST[1] and y > _RAISED
        if not is_meant or not self._held:
            self._filter = OneEuro(_CUTOFF, _GAIN)
        self._held = self._held + elapsed if is_meant else 0.0
        across, down = self._filter.push(np.array([across, down]), elapsed).tolist()
        return (clamp(across, 0, 1), clamp(down, 0, 1)) if self._held > _HOLD else None

    def _speeds(self, hands: Array, elapsed: float) -> list[float]:
        """In the room, so that a body that moves as a whole does not point either. Depth is too noisy."""
        behind = np.nan_to_num(hands - self._trails) * (1 - share(elapsed, _SPEED_TIME))
        self._trails = hands - behind
        lag = elapsed / math.expm1(elapsed / _SPEED_TIME)
        return [math.hypot(*gap) / lag / self._width for gap in behind.tolist()]

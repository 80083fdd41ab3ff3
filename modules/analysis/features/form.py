"""Features of the body as a whole: its shape, symmetry and balance."""

from itertools import combinations

import numpy as np

from kinesync.body.joints import Array

from ..trail import Trail
from .anatomy import FREE_JOINTS, MASS, RATE, WINDOW, lengths, point
from .effort import MEAN, STILL
from .frames import Frames

_POINTS = len(FREE_JOINTS)
_CORNERS = np.array([np.eye(_POINTS)[list(three)] for three in combinations(range(_POINTS), 3)])
_FIRST_CORNERS = _CORNERS[:, 0]
_EDGES = (_CORNERS[:, 1:] - _CORNERS[:, :1]).swapaxes(0, 1).reshape(-1, _POINTS)
_CENTRING = np.eye(_POINTS) - 1 / _POINTS
_CROSS = np.cross(np.eye(3)[:, None], np.eye(3)).reshape(9, 3)
# Left and right joints of a symmetric pose lie in one plane, and such a face would be counted twice.
_NUDGE = 1e-6 * np.sin(np.arange(3 * _POINTS) ** 2).reshape(_POINTS, 3)


def hull_volume(points: Array) -> Array:
    """The volume of the hull of (frames, 9, 3). With so few points, trying every triangle is quickest."""
    points = _CENTRING @ (points + _NUDGE)
    first, second = (_EDGES @ points).reshape(len(points), 2, -1, 3).swapaxes(0, 1)
    normals = (first[..., :, None] * second[..., None, :]).reshape(len(points), -1, 9) @ _CROSS
    heights = points @ normals.swapaxes(1, 2)
    own_height = np.vecdot(normals, _FIRST_CORNERS @ points)
    # A triangle is a face if no point lies beyond it, as seen from the centroid.
    size = np.abs(own_height)
    is_face = (heights * np.sign(own_height)[:, None]).max(axis=1) <= size + 1e-14
    volume: Array = np.vecdot(size, is_face) / 6
    return volume


class Shape:
    def __init__(self) -> None:
        self._sizes = Trail(2)

    def measure(self, free: Array) -> list[Array]:
        size = np.concatenate((free.max(axis=1) - free.min(axis=1), hull_volume(free)[:, None]), axis=1)
        return [size, (size - self._sizes.extend(size)[:, 0]) * RATE]


class Symmetry:
    _REFLECTION = np.array([-1.0, 1.0, 1.0])
    _HANDS_AND_FEET = np.array(
        [point("left_hand") - point("right_hand"), point("right_foot") - point("left_foot")]
    )
    _ARMS_LESS_LEGS = np.array([[1.0], [1], [-1], [-1], [0]])
    _ARMS_AND_LEGS = np.abs(_ARMS_LESS_LEGS)

    def __init__(self) -> None:
        self._products = Trail(WINDOW)

    def measure(self, frames: Frames, free: Array, free_velocity: Array, energy: Array) -> list[Array]:
        posture = lengths(free[:, 1::2] - free[:, 2::2] * self._REFLECTION)
        left, right = free_velocity[:, 1::2], free_velocity[:, 2::2] * self._REFLECTION
        swings = (self._HANDS_AND_FEET @ frames.velocity)[..., 2]
        agreement = (np.vecdot(left, right), swings[:, :1] * swings[:, 1:])
        activity = (np.vecdot(left, left) + np.vecdot(right, right), np.vecdot(swings, swings)[:, None])
        means = MEAN @ self._products.extend(np.concatenate((*agreement, *activity), axis=1))
        motion = 2 * means[:, :5] / (means[:, 5:] + STILL**2)
        return [posture, motion, energy @ self._ARMS_LESS_LEGS / (energy @ self._ARMS_AND_LEGS + 1e-4)]


class Balance:
    _FOOT = 0.08
    """L: a foot's reach on the floor, and how much higher than the other it is when lifted."""
    _GRAVITY = 9.81
    _VECTORS = np.array([MASS - point("left_foot"), point("right_foot") - point("left_foot")])

    def __init__(self) -> None:
        self._offsets = Trail(WINDOW)

    def measure(self, frames: Frames) -> list[Array]:
        from_left_foot = self._VECTORS @ frames.position
        com, stance = from_left_foot[:, :1, ::2], from_left_foot[:, 1:, ::2]
        right_higher = from_left_foot[:, 1:, 1]
        height = from_left_foot[:, :1, 1] - np.minimum(right_higher, 0)
        offset = (com - stance / 2)[:, 0]

        # Where an inverted pendulum would come to rest, which depends on the body's true size.
        lead_time = np.sqrt(np.maximum(height, 0) * frames.length / self._GRAVITY)
        ahead = ((MASS @ frames.velocity)[:, ::2] * lead_time)[:, None]
        points = np.concatenate((com, com + ahead), axis=1)
        share = np.vecdot(points, stance) / (np.vecdot(stance, stance) + 1e-9)
        share = np.minimum(np.maximum(share, right_higher < -self._FOOT), right_higher <= self._FOOT)
        margins = self._FOOT - lengths(points - share[..., None] * stance)

        offsets = self._offsets.extend(offset)
        spread = offsets - (MEAN @ offsets)[:, None]
        return [offset, height, margins, np.sqrt(np.vecdot(spread, spread) @ MEAN)[:, None]]

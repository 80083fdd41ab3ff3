"""From a tilted sensor's axes to a room with its floor at Y = 0."""

import math

import numpy as np

from kinesync.body import Joint, quaternions
from kinesync.body.joints import Array
from kinesync.formats.proportions import ANKLE_HEIGHT

STEEPEST = 60
"""Degrees. Beyond this tilt a straight body is lying down, and a plane is a wall."""

_USUAL_HEIGHT = 1.0
_SMOOTHING = 1.0
"""Seconds. A wobble of one degree in the sensor's plane would lift a person 3 m away by 5 cm."""
_ENOUGH_STANCES = 45
_STRAIGHT = 0.985
"""The least share of the way from the ankles up through the body to the neck that is a straight line."""
_COLUMN = [
    (Joint.LEFT_FOOT, Joint.RIGHT_FOOT),
    (Joint.LEFT_KNEE, Joint.RIGHT_KNEE),
    (Joint.LEFT_HIP, Joint.RIGHT_HIP),
    (Joint.NECK, Joint.NECK),
]
_HALF_TURN = np.array([-1.0, 1.0, -1.0])


class Floor:
    """The sensor's own plane comes first, then the settings, then a guess from a standing person."""

    def __init__(self, height: float | None, tilt: float | None) -> None:
        self._height, self._tilt = height, None if tilt is None else math.radians(tilt)
        self._seen_at: float | None = None
        self._stances: list[tuple[float, Array]] = []
        self._plane = self._guess()

    def see(self, plane: tuple[float, float, float, float], now: float) -> None:
        """The normal, then the sensor's height. One that is no floor, such as all zeros, is passed over."""
        *normal, height = plane
        if not (0.9 < math.hypot(*normal) < 1.1 and abs(height) < 10 and _is_floor(normal[1])):
            return
        if self._seen_at is None:
            self._plane = np.array(plane, dtype=float)
        else:
            self._plane += (plane - self._plane) * (1 - math.exp((self._seen_at - now) / _SMOOTHING))
        self._plane /= np.linalg.norm(self._plane[:3])
        self._seen_at = now

    def watch(self, positions: Array) -> None:
        """A body's joints (15, 3) in the sensor's axes, with NaN for any that is not truly tracked."""
        if self._is_known or len(self._stances) >= _ENOUGH_STANCES:
            return
        column = positions[np.array(_COLUMN)].mean(axis=1)
        rise = column[-1] - column[0]
        length, way = np.linalg.norm(rise), np.linalg.norm(np.diff(column, axis=0), axis=1).sum()
        if length > _STRAIGHT * way and _is_floor(rise[1] / length):
            self._stances.append((math.atan2(rise[2], rise[1]), positions[list(_COLUMN[0])]))
            self._plane = self._guess()

    def level(self, points: Array) -> Array:
        """The origin is under the sensor, and someone who faces it faces +Z."""
        x, y, z, height = self._plane
        shortest_turn = np.array([-z, 0.0, x, 1.0 + y])
        matrix = quaternions.to_matrix(shortest_turn / np.linalg.norm(shortest_turn))
        levelled: Array = points @ matrix.T * _HALF_TURN + (0, height, 0)
        return levelled

    def doubt(self) -> str:
        if self._is_known:
            return ""
        unseen = "The Kinect does not see the floor"
        if len(self._stances) < _ENOUGH_STANCES:
            return f"{unseen}. Tilt it down, or set 'height' and 'tilt', or stand straight in full view."
        _, y, z, height = self._plane
        return (
            f"{unseen}, so it was guessed from a standing person. To keep the guess, set "
            f"'height' to {height:.2f} and 'tilt' to {math.degrees(math.atan2(z, y)):.0f}."
        )

    @property
    def _is_known(self) -> bool:
        return self._seen_at is not None or None not in (self._height, self._tilt)

    def _guess(self) -> Array:
        tilt, height = self._tilt, self._height
        if tilt is None:
            tilt = float(np.median([lean for lean, _ in self._stances] or [0.0]))
        normal = np.array([0.0, math.cos(tilt), math.sin(tilt)])
        if height is None:
            heights = [ANKLE_HEIGHT - (ankles @ normal).min() for _, ankles in self._stances]
            height = float(np.median(heights or [_USUAL_HEIGHT]))
        return np.append(normal, height)


def _is_floor(upward: float) -> bool:
    return upward >= math.cos(math.radians(STEEPEST))

"""Features of the body as a whole: its shape, symmetry and balance."""

import math

import numpy as np

from kinesync.body.joints import Array

from ..trail import Trail
from .anatomy import FROM_PELVIS, MASS, PAIRED, RATE, WINDOW, components, lengths, point
from .effort import MEAN, STILL
from .frames import Frames
from .hull import hull_volume


class Shape:
    _DIFFERENCE = np.array([-1.0, 1.0]) * RATE

    def __init__(self) -> None:
        self._sizes = Trail(2)

    def measure(self, free: Array) -> list[Array]:
        points = free.reshape(len(free), -1, 3)
        ordered = np.sort(points, axis=1)
        size = np.concatenate((ordered[:, -1] - ordered[:, 0], hull_volume(points)[:, None]), axis=1)
        return [size, self._DIFFERENCE @ self._sizes.extend(size)]


class Symmetry:
    _LEFT = components(FROM_PELVIS[f"left_{joint}"] for joint in PAIRED)
    _MIRRORED = components(FROM_PELVIS[f"right_{joint}"] for joint in PAIRED) * ([-1, 1, 1] * len(PAIRED))
    _MISMATCH = _LEFT - _MIRRORED
    # Five pairs that may move together: the paired joints, and the forward swings of hands and feet.
    _FIRST = np.hstack((_LEFT, components([point("left_hand") - point("right_hand")]) * [0, 0, 1]))
    _SECOND = np.hstack((_MIRRORED, components([point("right_foot") - point("left_foot")]) * [0, 0, 1]))
    _SUMS_AND_DIFFERENCES = np.hstack((_FIRST + _SECOND, _FIRST - _SECOND))

    def __init__(self) -> None:
        self._squares = Trail(WINDOW)

    def measure(self, frames: Frames, energy: Array) -> list[Array]:
        count = len(energy)
        posture = lengths(frames.position.dot(self._MISMATCH).reshape(count, -1, 3))
        # With s = |a + b|² and d = |a - b|², the agreement 2 a·b / (|a|² + |b|²) is (s - d) / (s + d).
        vectors = frames.velocity.dot(self._SUMS_AND_DIFFERENCES).reshape(count, -1, 3)
        means = MEAN @ self._squares.extend(np.vecdot(vectors, vectors))
        together, apart = means[:, :5], means[:, 5:]
        motion = (together - apart) / (together + apart + 2 * STILL**2)
        return [posture, motion, np.array([[_energy_balance(*parts)] for parts in energy.tolist()])]


def _energy_balance(left_arm: float, right_arm: float, left_leg: float, right_leg: float, _: float) -> float:
    arms, legs = left_arm + right_arm, left_leg + right_leg
    return (arms - legs) / (arms + legs + 1e-4)


class Balance:
    _FOOT = 0.08
    """L: a foot's reach on the floor, and how much higher than the other it is when lifted."""
    _GRAVITY = 9.81
    _FROM_LEFT_FOOT = components([MASS - point("left_foot"), point("right_foot") - point("left_foot")])
    _DRIFT = components([MASS], ("left", "forward"))

    def __init__(self) -> None:
        self._offsets = Trail(WINDOW)

    def measure(self, frames: Frames) -> list[Array]:
        places, drifts = frames.position.dot(self._FROM_LEFT_FOOT), frames.velocity.dot(self._DRIFT)
        stance = np.array(list(map(self._stance, places.tolist(), drifts.tolist(), frames.length.flat)))
        offsets = self._offsets.extend(stance[:, :2])
        spread = (offsets - (MEAN @ offsets)[:, None]).reshape(len(stance), 1, -1)
        return [stance, np.sqrt(np.vecdot(spread, spread) / WINDOW)]

    def _stance(self, places: list[float], drift: list[float], length: float) -> tuple[float, ...]:
        """The COM's offset and height, and both margins. A point on the floor is a complex number."""
        com_left, com_up, com_forward, foot_left, foot_up, foot_forward = places
        com, right_foot = complex(com_left, com_forward), complex(foot_left, foot_forward)
        offset, height = com - right_foot / 2, com_up - min(foot_up, 0.0)
        # Where an inverted pendulum would come to rest, which depends on the body's true size.
        rest = com + complex(*drift) * math.sqrt(max(height, 0.0) * length / self._GRAVITY)
        margins = self._margin(com, right_foot, foot_up), self._margin(rest, right_foot, foot_up)
        return offset.real, offset.imag, height, *margins

    def _margin(self, place: complex, right_foot: complex, right_higher: float) -> float:
        if abs(right_higher) > self._FOOT:
            return self._FOOT - abs(place if right_higher > 0 else place - right_foot)
        width = abs(right_foot)
        share = (place * right_foot.conjugate()).real / (width * width + 1e-9)
        return self._FOOT - abs(place - min(max(share, 0.0), 1.0) * right_foot)

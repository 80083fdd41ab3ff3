"""From skeletons at any rate, size, place and facing to the frames that features are measured on."""

import math
import statistics
from dataclasses import dataclass

import numpy as np

from kinesync.body.joints import Array

from ..trail import Trail
from .anatomy import FIT, HIP_LINE, RATE, SIDES, TRUNK, components, lengths, point

_TOLERANCE = 0.002
"""Seconds. Time stamps are often rounded to milliseconds, and that should not cost a frame's wait."""


class Resampler:
    """Interpolates onto a steady grid that starts at the first sample."""

    def __init__(self, origin: float) -> None:
        self._origin = origin
        self._count = 0
        self._previous: tuple[float, Array] | None = None

    def push(self, time: float, pose: Array) -> list[Array]:
        """The poses at the grid's moments that this sample completes."""
        time -= self._origin
        earlier, earlier_pose = self._previous or (time, pose)
        self._previous = (time, pose.copy())
        poses = []
        while (past := time - self._count / RATE) >= -_TOLERANCE:
            self._count += 1
            poses.append(
                pose if past <= _TOLERANCE else pose + past / (time - earlier) * (earlier_pose - pose)
            )
        return poses


class BodyLength:
    """L: the median over the first two seconds in which it can be measured, and then fixed."""

    _SAMPLES = 2 * RATE
    _SEGMENTS = np.array(
        [
            TRUNK,
            *(point(f"{side}_knee") - point(f"{side}_hip") for side in SIDES),
            *(point(f"{side}_foot") - point(f"{side}_knee") for side in SIDES),
            point("left_shoulder") - point("right_shoulder"),
        ]
    )
    # Typical proportions, for a body that is only partly seen.
    _PER_TRUNK, _PER_LEG, _PER_SHOULDERS = 2.6, 1.62, 3.8

    def __init__(self) -> None:
        self._samples: list[float] = []
        self._value = math.nan

    def push(self, positions: Array) -> Array:
        """L for each frame. It is NaN until enough of the body has been seen."""
        values = np.array([self._value] * len(positions))
        if len(self._samples) == self._SAMPLES:
            return values
        for frame, estimates in enumerate(self._estimates(positions).tolist()):
            if len(self._samples) == self._SAMPLES:
                break
            if sample := next((estimate for estimate in estimates if estimate > 0), None):
                self._samples.append(sample)
                values[frame:] = self._value = statistics.median(self._samples)
        return values

    def _estimates(self, positions: Array) -> Array:
        """(frames, 4), the best first. NaN where one needs a joint that is unseen."""
        segments = lengths(self._SEGMENTS @ np.nan_to_num(positions))
        segments[np.isnan(positions[..., 0]) @ (self._SEGMENTS != 0).T] = np.nan
        trunk, leg, shoulders = segments[:, 0], segments[:, 1:5].sum(axis=1) / 2, segments[:, 5]
        return np.column_stack(
            (trunk + leg, trunk * self._PER_TRUNK, leg * self._PER_LEG, shoulders * self._PER_SHOULDERS)
        )


@dataclass(slots=True)
class Frames:
    """Smoothed joints (frames, 45) in body lengths, along the body's own left, up and forward."""

    position: Array
    velocity: Array
    rates: Array
    """(frames, 3, 15, 3): velocity, acceleration and jerk."""
    world: Array
    """Positions in metres and the world's axes, for comparing across frames."""
    length: Array
    """L in metres, (frames, 1)."""


def _derivative_filters() -> Array:
    """(4, FIT): Savitzky-Golay weights that read a cubic's value and derivatives at the centre."""
    seconds = (np.arange(FIT) - FIT // 2) / RATE
    taylor = np.stack([seconds**order / math.factorial(order) for order in range(4)], axis=1)
    return np.linalg.pinv(taylor).astype(np.float64)


class Smoother:
    """Fits a cubic to each joint's path, and so answers half a fit late."""

    _FILTERS = _derivative_filters()
    _HIP_LINE = components([HIP_LINE], ("left", "forward"))

    def __init__(self) -> None:
        self._trail = Trail(FIT, padding=FIT // 2)

    def push(self, positions: Array, length: Array) -> Frames | None:
        windows = self._trail.extend(positions.reshape(len(positions), -1))
        if not (count := len(windows)):
            return None
        length = length[-count:]
        fitted = self._FILTERS @ windows
        world = fitted[:, 0]
        axes = np.array(list(map(_own_axes, world.dot(self._HIP_LINE).tolist(), length.tolist())))
        own = (fitted.reshape(count, -1, 3) @ axes.reshape(count, 3, 3)).reshape(fitted.shape)
        return Frames(own[:, 0], own[:, 1], own[:, 1:].reshape(count, 3, -1, 3), world, length[:, None])


def _own_axes(hip_line: list[float], length: float) -> tuple[float, ...]:
    """The matrix, row by row, from metres in the world to body lengths along the body's axes."""
    heading = math.atan2(hip_line[1], hip_line[0])
    cosine, sine = math.cos(heading) / length, math.sin(heading) / length
    return (cosine, 0.0, -sine, 0.0, 1 / length, 0.0, sine, 0.0, cosine)

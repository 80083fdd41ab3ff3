"""Computes all features, from one live frame or a whole file."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kinesync.body import JOINTS, Motion
from kinesync.body.joints import Array

from . import posture
from .anatomy import FIT, RATE
from .catalogue import FEATURES
from .effort import Effort, Tempo
from .form import Balance, Shape, Symmetry
from .frames import BodyLength, Frames, Resampler, Smoother

LONGEST_GAP = 0.5
"""Seconds without a sample that are bridged. After more, the windows start afresh."""

_BLOCK = 128
"""Samples taken at a time from a file: enough to spread the cost of a call, few enough to stay in cache."""
_FURTHEST = 1e5
"""Metres. A joint beyond this is a tracker's glitch, and counts as unseen."""
_MEMORY = np.array([[(joint in f.joints) * (f.frames + FIT - 1) for joint in JOINTS] for f in FEATURES])
"""(features, joints): for how many frames an unseen joint spoils each feature."""
_LONGEST_MEMORY = int(_MEMORY.max())


class FeatureBlock(NamedTuple):
    times: Array
    """(frames,): the moments that the rows describe, 1/30 s apart."""
    values: Array
    """(frames, 233), NaN where a feature needs a joint that is unseen."""
    fresh: bool
    """Whether these are the first frames, or the first after a gap."""


class FeatureExtractor:
    """One body's features. The result is the same however the samples are split over calls."""

    def __init__(self) -> None:
        self._length = BodyLength()
        self._stretch: _Stretch | None = None
        self._latest = -math.inf

    def push(self, times: Array, positions: Array) -> list[FeatureBlock]:
        """Take samples (n,) and (n, 15, 3) in rising time, and give the frames that they complete."""
        blocks = []
        for time, pose in zip(times.tolist(), positions, strict=True):
            if self._stretch is None or not 0 < time - self._latest <= LONGEST_GAP:
                blocks += self.finish()
                self._stretch = _Stretch(time, self._length)
            self._stretch.add(time, pose)
            self._latest = time
        return blocks + self._stretch.measure() if self._stretch else []

    def finish(self) -> list[FeatureBlock]:
        """The last few frames, which would otherwise wait for samples that never come."""
        stretch, self._stretch = self._stretch, None
        return stretch.end() if stretch else []


def feature_blocks(motion: Motion) -> Iterator[FeatureBlock]:
    """A whole motion's features, a little at a time."""
    extractor = FeatureExtractor()
    for begin in range(0, len(motion), _BLOCK):
        yield from extractor.push(
            motion.times[begin : begin + _BLOCK], motion.positions[begin : begin + _BLOCK]
        )
    yield from extractor.finish()


def extract_features(motion: Motion) -> tuple[Array, Array]:
    """The times (frames,) and features (frames, 233) of a motion, at 30 Hz."""
    blocks = list(feature_blocks(motion))
    return np.concatenate([b.times for b in blocks]), np.concatenate([b.values for b in blocks])


class _Stretch:
    """The windows over an unbroken run of samples."""

    def __init__(self, origin: float, length: BodyLength) -> None:
        self._origin = origin
        self._length = length
        self._resampler, self._smoother = Resampler(origin), Smoother()
        self._effort, self._tempo = Effort(), Tempo()
        self._shape, self._symmetry, self._balance = Shape(), Symmetry(), Balance()
        self._taken = self._given = 0
        self._waiting: list[Array] = []
        self._last_pose = np.full((len(JOINTS), 3), np.nan)
        self._last_unseen = np.full(len(JOINTS), -_LONGEST_MEMORY)
        self._clean_from = 0

    def add(self, time: float, pose: Array) -> None:
        if not np.vdot(pose, pose) < _FURTHEST**2:
            pose = np.where((np.abs(pose) < _FURTHEST).all(axis=1, keepdims=True), pose, np.nan)
        self._waiting += self._resampler.push(time, pose)

    def end(self) -> list[FeatureBlock]:
        blocks = self.measure()
        self._waiting = [self._last_pose] * (FIT // 2)
        return blocks + self.measure()

    def measure(self) -> list[FeatureBlock]:
        """The frames that the samples added since the last call complete: one block, or none."""
        if not self._waiting:
            return []
        poses, self._waiting = np.array(self._waiting), []
        self._last_pose = poses[-1]
        length = self._length.push(poses)
        spoiled = None
        if self._taken < self._clean_from or math.isnan(np.vdot(poses, poses) + length[0]):
            spoiled = self._spoiled(np.isnan(poses[..., 0]) | np.isnan(length)[:, None])
            # Any finite stand-in will do, as whatever it touches is blanked. NaN would spread to the rest.
            poses, length = np.nan_to_num(poses), np.nan_to_num(length, nan=1.0)
        self._taken += len(poses)
        if (frames := self._smoother.push(poses, length)) is None:
            return []
        values = self._features(frames)
        if spoiled is not None:
            values[spoiled[-len(values) :]] = np.nan
        first, self._given = self._given, self._given + len(values)
        return [FeatureBlock(self._origin + np.arange(first, self._given) / RATE, values, fresh=first == 0)]

    def _spoiled(self, unseen: NDArray[np.bool_]) -> NDArray[np.bool_]:
        frame = self._taken + np.arange(len(unseen))[:, None]
        last_unseen = np.maximum.accumulate(np.where(unseen, frame, self._last_unseen))
        self._last_unseen = last_unseen[-1]
        self._clean_from = int(self._last_unseen.max()) + _LONGEST_MEMORY
        return np.asarray(((frame - last_unseen)[:, None] < _MEMORY).any(axis=2))

    def _features(self, frames: Frames) -> Array:
        free = posture.free_joints(frames)
        efforts, energy = self._effort.measure(frames)
        columns = (
            free,
            *posture.angles_and_distances(frames),
            posture.direction(frames),
            *efforts,
            self._tempo.measure(frames),
            *self._shape.measure(free),
            *self._symmetry.measure(frames, energy),
            *self._balance.measure(frames),
        )
        return np.concatenate(columns, axis=1)

"""One body's skeletons from one module."""

from array import array
from dataclasses import dataclass, field

import numpy as np

from ..body.joints import JOINTS, Array
from ..body.motion import Motion
from ..messages import Skeleton


@dataclass(frozen=True, eq=False)
class Track:
    """The frames in which anything was seen, in order of time. Times count from the run's start."""

    source: str
    body: str
    times: Array
    sent: Array
    causes: Array
    confidences: Array
    """(frames, 15), and 0 for an unseen joint."""
    positions: Array
    """(frames, 15, 3), and NaN for an unseen joint."""

    @property
    def motion(self) -> Motion:
        return Motion(self.times, self.positions)


@dataclass
class Frames:
    """A track as it is gathered."""

    _moments: "array[float]" = field(default_factory=lambda: array("d"))
    _positions: "array[float]" = field(default_factory=lambda: array("f"))
    _confidences: "array[float]" = field(default_factory=lambda: array("f"))

    def add(self, skeleton: Skeleton) -> None:
        envelope = skeleton.envelope
        self._moments.extend((envelope.time, envelope.sent, envelope.cause))
        self._positions.fromlist(skeleton.positions[:])
        self._confidences.fromlist(skeleton.confidences[:])

    def track(self, source: str, body: str, start: float) -> Track:
        moments = np.asarray(self._moments).reshape(-1, 3) - start
        positions = np.asarray(self._positions).reshape(-1, len(JOINTS), 3)
        confidences = np.asarray(self._confidences).reshape(-1, len(JOINTS))
        is_seen = np.isfinite(positions).all(axis=2) & (confidences > 0)
        kept = np.unique(moments[:, 0], return_index=True)[1]
        kept = kept[is_seen.any(axis=1)[kept]]
        times, sent, causes = moments[kept].T
        positions, confidences, is_unseen = positions[kept], np.minimum(confidences[kept], 1), ~is_seen[kept]
        positions[is_unseen], confidences[is_unseen] = np.nan, 0
        return Track(source, body, times, sent, causes, confidences, positions)

"""Reads one person's face, sighting by sighting."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from kinesync.body.face import LANDMARKS
from kinesync.body.joints import Array
from kinesync.messages import FaceLandmarks
from kinesync.vision.filters import OneEuro, share

from .measures import EYES, Measure, RestingFace, measure
from .nodding import Gesture, HeadGestures
from .openings import Openings, change_from

_UNSEEN_AFTER = 0.5
"""Seconds between sightings beyond which the face was out of view, and not merely filmed slowly."""
_OPENING_MEMORIES = [0.02 if each in (Measure.MOUTH_GAP, *EYES) else 0.08 for each in Measure]
"""Blinks and syllables are over in a tenth of a second or two."""
_ENGAGEMENT_MEMORY = 1.5
_CUE_WINDOW = 0.5

_SCREEN = np.array([0.0, -5.0])
"""Yaw and pitch of a screen's middle, as a camera usually sits on top."""
_FACING, _AVERTED = 20.0, 40.0
"""Degrees from there: the screen's extent with what the eyes add, and clearly elsewhere."""


@dataclass(frozen=True, eq=False)
class Reading:
    head: Array
    """Yaw, pitch and roll, smoothed."""
    engagement: float
    openings: Openings
    cues: Array
    """What an expression is judged from."""
    gesture: Gesture | None


def unpack(landmarks: FaceLandmarks) -> tuple[Array, Array] | None:
    """A message's angles and points, or None if they cannot be a face's."""
    head = np.array([landmarks.head.yaw, landmarks.head.pitch, landmarks.head.roll])
    points = np.array(landmarks.points)
    if len(points) != 3 * len(LANDMARKS) or not ((abs(head) <= 180).all() and (abs(points) < 10).all()):
        return None
    return head, points.reshape(-1, 3)


def facing(head: Array) -> float:
    """1 for a head that points at the screen, falling to 0 for one that points away."""
    return float(np.interp(math.dist(head[:2], _SCREEN), (_FACING, _AVERTED), (1, 0)))


class FaceReader:
    def __init__(self) -> None:
        self.time = -math.inf
        """Of the last sighting."""
        self._rest = RestingFace()
        self._gestures = HeadGestures()
        self._head = OneEuro(cutoff=0.7, gain=0.06)
        self._change = np.zeros(len(Measure))
        self._engagement = 0.0
        self._recent: deque[tuple[float, Array]] = deque()

    def read(self, time: float, head: Array, points: Array) -> Reading:
        """`time` must be later than the last."""
        elapsed, self.time = time - self.time, time
        measures = measure(points)
        change = change_from(self._rest.update(time, head[:2], measures), measures, yaw=head[0])

        self._change += (change - self._change) * [share(elapsed, memory) for memory in _OPENING_MEMORIES]
        # A face that was out of view was not pointing at the screen.
        target = facing(head) if elapsed < _UNSEEN_AFTER else 0.0
        self._engagement += share(elapsed, _ENGAGEMENT_MEMORY) * (target - self._engagement)
        return Reading(
            head=self._head.push(head, elapsed),
            engagement=self._engagement,
            openings=Openings.of(self._change),
            cues=self._cues(time, change),
            gesture=self._gestures.push(time, yaw=float(head[0]), pitch=float(head[1])),
        )

    def _cues(self, time: float, change: Array) -> Array:
        self._recent.append((time, change))
        while self._recent[0][0] <= time - _CUE_WINDOW:
            self._recent.popleft()
        changes = np.array([each for _, each in self._recent])
        return np.append(changes.mean(axis=0), changes[:, Measure.MOUTH_GAP].min())

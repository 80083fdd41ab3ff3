"""The slow part: from a picture to messages. Importing this loads OpenCV and LiteRT."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from kinesync.body import to_skeleton
from kinesync.messages import CameraStatus, Cutout, FaceLandmarks, HeadPose, Skeleton
from kinesync.vision.body import BodySighting, BodyTracker
from kinesync.vision.face import FaceTracker
from kinesync.vision.network import Picture
from kinesync.vision.pictures import flipped, silence_opencv

from .feed import Develop, FeedSettings

_CUTOUT_INTERVAL = 1 / 12


@dataclass(frozen=True)
class Seen:
    """Its messages have no `body` yet."""

    status: CameraStatus
    skeleton: Skeleton | None
    face: FaceLandmarks | None
    cutout: Cutout | None
    lost: bool
    """Whether nobody has been seen for too long to wait for them."""


class Watcher:
    def __init__(self, settings: FeedSettings, position: tuple[float, float]) -> None:
        silence_opencv()
        cv2.setNumThreads(1)  # The other cores are for the other modules.
        self._settings, self._position = settings, position
        self._bodies = BodyTracker(
            settings.models, mirrored=settings.mirrored, upper_body=settings.upper_body
        )
        self._faces = FaceTracker(settings.models) if settings.face else None
        self._cutout_due = -math.inf

    def forget(self) -> None:
        self._bodies.forget()
        self._cutout_due = -math.inf

    def look(self, develop: Develop, time: float, *, cut_out: bool) -> Seen | None:
        """None if the picture is a bad one."""
        if (picture := develop()) is None:
            return None
        if cut_out := cut_out and time >= self._cutout_due:
            # Counted from when it was due, or 15 pictures a second would give every other one.
            self._cutout_due = max(self._cutout_due + _CUTOUT_INTERVAL, time)
        sighting = self._bodies.track(picture, time, cut_out=cut_out)
        status = CameraStatus(on=True, advice=self._bodies.advice)
        if sighting:
            status.upper_body = sighting.upper_body
            status.points.extend(sighting.points.ravel().tolist())
        skeleton, cutout = (self._skeleton(sighting), sighting.cutout) if sighting else (None, None)
        return Seen(status, skeleton, self._face(picture), cutout, lost=not self._bodies.locked)

    def _skeleton(self, sighting: BodySighting) -> Skeleton:
        x, z = self._position
        skeleton = to_skeleton(sighting.positions + np.array([x, 0.0, z]), "")
        skeleton.confidences[:] = sighting.confidences.tolist()
        return skeleton

    def _face(self, picture: Picture) -> FaceLandmarks | None:
        if self._faces is None:
            return None
        face = self._faces.track(flipped(picture) if self._settings.mirrored else picture, self._bodies.face)
        if face is None:
            return None
        head = HeadPose(yaw=face.yaw, pitch=face.pitch, roll=face.roll)
        return FaceLandmarks(head=head, points=face.points.ravel().tolist())

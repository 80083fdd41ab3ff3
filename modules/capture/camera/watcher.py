"""The slow part: from a picture to messages. Importing this loads OpenCV and LiteRT."""

from dataclasses import dataclass

import cv2
import numpy as np

from kinesync.body import to_skeleton
from kinesync.messages import CameraStatus, FaceLandmarks, HeadPose, Skeleton
from kinesync.vision.body import BodySighting, BodyTracker
from kinesync.vision.face import FaceTracker
from kinesync.vision.network import Picture
from kinesync.vision.pictures import flipped, silence_opencv

from .base import CameraCapture, Develop


@dataclass(frozen=True)
class Seen:
    status: CameraStatus
    skeleton: Skeleton | None
    face: FaceLandmarks | None
    lost: bool
    """Whether nobody has been seen for too long to wait for them."""


class Watcher:
    def __init__(self, settings: CameraCapture.Settings, body: str) -> None:
        silence_opencv()
        cv2.setNumThreads(1)  # The other cores are for the other modules.
        self._settings, self._body = settings, body
        self._bodies = BodyTracker(
            settings.models, mirrored=settings.mirrored, upper_body=settings.upper_body
        )
        self._faces = FaceTracker(settings.models) if settings.face else None

    def forget(self) -> None:
        self._bodies.forget()

    def look(self, develop: Develop, time: float) -> Seen | None:
        """None if the picture is a bad one."""
        if (picture := develop()) is None:
            return None
        sighting = self._bodies.track(picture, time)
        status = CameraStatus(body=self._body, on=True, advice=self._bodies.advice)
        if sighting:
            status.upper_body = sighting.upper_body
            status.points.extend(sighting.points.ravel().tolist())
        skeleton = self._skeleton(sighting) if sighting else None
        return Seen(status, skeleton, self._face(picture), lost=not self._bodies.locked)

    def _skeleton(self, sighting: BodySighting) -> Skeleton:
        x, z = self._settings.position
        skeleton = to_skeleton(sighting.positions + np.array([x, 0.0, z]), self._body)
        skeleton.confidences[:] = sighting.confidences.tolist()
        return skeleton

    def _face(self, picture: Picture) -> FaceLandmarks | None:
        if self._faces is None:
            return None
        face = self._faces.track(flipped(picture) if self._settings.mirrored else picture, self._bodies.face)
        if face is None:
            return None
        head = HeadPose(yaw=face.yaw, pitch=face.pitch, roll=face.roll)
        return FaceLandmarks(body=self._body, head=head, points=face.points.ravel().tolist())

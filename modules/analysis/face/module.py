"""`analysis.face`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import field_validator

from kinesync import Module, every, on
from kinesync.body.joints import Array
from kinesync.messages import Face, FaceLandmarks, HeadGesture, HeadPose, SkeletonDetected, SkeletonLost

from .expression import formula, load_model
from .reader import FaceReader, unpack

_FORGET_AFTER = 10.0
"""Seconds unseen after which a resting face is forgotten, as whoever comes next may be someone else."""
_KINDS = {"nod": HeadGesture.KIND_NOD, "shake": HeadGesture.KIND_SHAKE}


@dataclass
class _Watched:
    reader: FaceReader
    source: str
    last_seen: float = 0.0


class FaceAnalysis(Module):
    """Reads each face's direction, nods and shakes, engagement, and mouth, brows and eyelids."""

    class Settings(Module.Settings):
        expression: Literal["off", "formula"] | Path = "off"
        """Valence and arousal: `off`, the unvalidated `formula`, or a model from `kinesync expression`."""

        @field_validator("expression", mode="before")
        @classmethod
        def _as_written(cls, given: object) -> object:
            """YAML reads `off` and `on` as false and true."""
            if given is True:
                raise ValueError("'expression' cannot just be on. Write 'formula', or name a model file")
            return "off" if given is False else given

    settings: Settings
    publishes = (Face, HeadGesture)
    needs = ("face",)

    def setup(self) -> None:
        self._rate: Callable[[Array], Array] | None = None
        if isinstance(self.settings.expression, Path):
            self._rate = load_model(self.settings.expression)
        elif self.settings.expression == "formula":
            self._rate = formula
        self._bodies: dict[str, _Watched] = {}
        self._malformed = 0

    @on("face", FaceLandmarks)
    def analyse(self, landmarks: FaceLandmarks) -> None:
        body, envelope = landmarks.body, landmarks.envelope
        if (sighting := unpack(landmarks)) is None:
            self._malformed += 1
            if self._malformed == 1:
                self.log.warning("Dropping malformed face landmarks from '%s'.", envelope.source)
            return
        watched = self._bodies.get(body)
        if watched is None or watched.source != envelope.source:
            watched = self._bodies[body] = _Watched(FaceReader(), envelope.source)
        if envelope.time <= watched.reader.time:
            return
        watched.last_seen = self.now
        reading = watched.reader.read(envelope.time, *sighting)

        yaw, pitch, roll = reading.head
        head = HeadPose(yaw=yaw, pitch=pitch, roll=roll)
        face = Face(body=body, head=head, engagement=reading.engagement, **vars(reading.openings))
        if self._rate:
            face.valence, face.arousal = self._rate(reading.cues)
        self.publish(face)
        if reading.gesture:
            self.publish(HeadGesture(body=body, kind=_KINDS[reading.gesture]))

    @on("face", SkeletonDetected, SkeletonLost)
    def let_go(self, change: SkeletonDetected | SkeletonLost) -> None:
        """Whoever comes next may be someone else, with another resting face."""
        self._bodies.pop(change.body, None)

    @every(hz=1)
    def forget_the_unseen(self) -> None:
        for body, watched in list(self._bodies.items()):
            if self.now - watched.last_seen >= _FORGET_AFTER:
                del self._bodies[body]

    def stop(self) -> None:
        if self._malformed > 1:
            self.log.warning("Dropped %d malformed face landmarks in all.", self._malformed)

"""`analysis.motion`."""

from dataclasses import dataclass

import numpy as np
from pydantic import field_validator

from kinesync import KinesyncError, Module, every, on
from kinesync.body import joint_positions
from kinesync.messages import Features, GestureRecognition, Side, Skeleton, SkeletonLost
from kinesync.scenarios import PathOrBuiltIn, locate

from .features.catalogue import FEATURE_NAMES, select
from .features.extractor import FeatureExtractor
from .gestures.pack import BUILT_IN_PACK, load_pack
from .gestures.recogniser import Recogniser, Recognition

_FORGET_AFTER = 10.0
"""Seconds of silence after which a body that was never reported lost is let go."""


@dataclass
class _Watched:
    extractor: FeatureExtractor
    recogniser: Recogniser
    source: str
    last_seen: float = 0.0


class MotionAnalysis(Module):
    """Measures each body's features, and recognises its gesture with its period, size and phase."""

    class Settings(Module.Settings):
        pack: PathOrBuiltIn = "built-in"
        """The gestures to recognise: a file made by `kinesync teach`, or `built-in`."""
        features: tuple[str, ...] = ("all",)
        """The features to publish: names, groups or patterns such as `*_speed`. An empty list means none."""

        @field_validator("features", mode="before")
        @classmethod
        def _split(cls, given: object) -> object:
            return given.split(",") if isinstance(given, str) else given

        @field_validator("features")
        @classmethod
        def _exist(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
            try:
                select(patterns)
            except KinesyncError as error:
                raise ValueError(error.cause) from None
            return patterns

    settings: Settings
    publishes = (Features, GestureRecognition)
    needs = ("body",)

    def setup(self) -> None:
        self._pack = load_pack(locate(self.settings.pack, BUILT_IN_PACK))
        self._chosen = np.array(select(self.settings.features), dtype=int)
        self._template = Features(names=[FEATURE_NAMES[index] for index in self._chosen])
        self._bodies: dict[str, _Watched] = {}

    @on("body", Skeleton)
    def analyse(self, skeleton: Skeleton) -> None:
        body, envelope = skeleton.body, skeleton.envelope
        watched = self._bodies.get(body)
        if watched is None or watched.source != envelope.source:
            watched = self._bodies[body] = _Watched(
                FeatureExtractor(), Recogniser(self._pack), envelope.source
            )
        watched.last_seen = self.now
        for block in watched.extractor.push(np.array([envelope.time]), joint_positions(skeleton)[None]):
            for values, recognition in zip(block.values, watched.recogniser.push(block), strict=True):
                if len(self._chosen):
                    features = Features()
                    features.CopyFrom(self._template)
                    features.body = body
                    features.values.extend(values[self._chosen].tolist())
                    self.publish(features, time=recognition.time)
                self.publish(self._as_message(recognition, body), time=recognition.time)

    @on("body", SkeletonLost)
    def let_go(self, lost: SkeletonLost) -> None:
        self._bodies.pop(lost.body, None)

    @every(hz=1)
    def forget_the_silent(self) -> None:
        self._bodies = {b: w for b, w in self._bodies.items() if self.now - w.last_seen < _FORGET_AFTER}

    def _as_message(self, recognition: Recognition, body: str) -> GestureRecognition:
        message = GestureRecognition(
            body=body, gesture=recognition.gesture, confidence=recognition.confidence
        )
        if rhythm := recognition.rhythm:
            message.period, message.amplitude, message.beat.phase = (
                rhythm.period,
                rhythm.amplitude,
                rhythm.phase,
            )
            if self._pack.cycles[recognition.gesture].sided:
                message.beat.side = Side.SIDE_LEFT if rhythm.left else Side.SIDE_RIGHT
                message.beat.alternating = rhythm.alternating
        return message

"""`analysis.motion`."""

from dataclasses import dataclass

import numpy as np
from pydantic import field_validator

from kinesync import KinesyncError, Module, every, on
from kinesync.adjustable import Adjustable
from kinesync.body import joint_positions
from kinesync.body.joints import Array
from kinesync.messages import Features, GestureRecognition, Repetition, Side, Skeleton, SkeletonLost
from kinesync.scenarios import PathOrBuiltIn, locate

from .features.catalogue import FEATURE_NAMES, select
from .features.extractor import FeatureBlock, FeatureExtractor
from .gestures.pack import BUILT_IN_PACK, load_pack
from .gestures.recogniser import Recogniser, Recognition
from .repetitions.counter import Counted, RepetitionCounter

_GONE_AFTER = 2.0
"""Seconds of silence after which a body that was never reported lost is taken to be."""
_FORGET_AFTER = 10.0
"""Seconds unseen after which a body's count is forgotten, as whoever comes next may be someone else."""


@dataclass
class _Watched:
    extractor: FeatureExtractor
    recogniser: Recogniser
    counter: RepetitionCounter
    source: str
    last_seen: float = 0.0
    is_lost: bool = False


class MotionAnalysis(Adjustable):
    """Measures each body's features, recognises its gesture with its rhythm, and counts repetitions."""

    class Settings(Module.Settings):
        pack: PathOrBuiltIn = "built-in"
        """The gestures to recognise: a file made by `kinesync teach`, or `built-in`."""
        features: tuple[str, ...] = ("all",)
        """The features to publish: names, groups or patterns such as `*_speed`. An empty list means none."""
        gestures: bool = True
        """Whether to recognise gestures and count repetitions. Free movement has neither."""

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
    publishes = (Features, GestureRecognition, Repetition)
    needs = ("body",)
    adjustable = ("pack",)

    def setup(self) -> None:
        self._pack = load_pack(locate(self.settings.pack, BUILT_IN_PACK))
        self._chosen = np.array(select(self.settings.features), dtype=int)
        self._template = Features(names=[FEATURE_NAMES[index] for index in self._chosen])
        self._bodies: dict[str, _Watched] = {}

    def adjust(self, name: str) -> None:
        pack = load_pack(locate(self.settings.pack, BUILT_IN_PACK))
        self.stop()
        self._pack, self._bodies = pack, {}

    @on("body", Skeleton)
    def analyse(self, skeleton: Skeleton) -> None:
        body, envelope = skeleton.body, skeleton.envelope
        watched = self._bodies.get(body)
        if watched is None or watched.source != envelope.source:
            watched = self._bodies[body] = _Watched(
                FeatureExtractor(),
                Recogniser(self._pack),
                RepetitionCounter(self._pack.cycles),
                envelope.source,
            )
        watched.last_seen, watched.is_lost = self.now, False
        pose = joint_positions(skeleton)
        watched.counter.see(envelope.time, pose)
        for block in watched.extractor.push(np.array([envelope.time]), pose[None]):
            self._publish_frames(block, body, envelope.time)

    @on("body", SkeletonLost)
    def let_go(self, lost: SkeletonLost) -> None:
        if lost.body in self._bodies:
            self._lose(lost.body)

    @every(hz=1)
    def forget_the_silent(self) -> None:
        for body, watched in list(self._bodies.items()):
            if self.now - watched.last_seen >= _FORGET_AFTER:
                del self._bodies[body]
            elif self.now - watched.last_seen >= _GONE_AFTER:
                self._lose(body)

    def stop(self) -> None:
        for body in self._bodies:
            self._lose(body)

    def _lose(self, body: str) -> None:
        """The last repetition may end in the frames that were still waiting for later samples."""
        watched = self._bodies[body]
        if watched.is_lost:
            return
        watched.is_lost = True
        for block in watched.extractor.finish() if self.settings.gestures else ():
            for values, recognition in zip(block.values, watched.recogniser.push(block), strict=True):
                self._publish_repetitions(watched.counter.push(values, recognition), body)
        self._publish_repetitions(watched.counter.interrupt(), body)
        watched.extractor, watched.recogniser = FeatureExtractor(), Recogniser(self._pack)

    def _publish_frames(self, block: FeatureBlock, body: str, cause: float) -> None:
        """An agent's pose is a reading too, or a cause would circle between two agents for ever."""
        watched = self._bodies[body]
        if not self.settings.gestures:
            for time, values in zip(block.times.tolist(), block.values, strict=True):
                self._publish_features(values, body, time, cause)
            return
        if block.fresh:
            self._publish_repetitions(watched.counter.interrupt(), body)
        for values, recognition in zip(block.values, watched.recogniser.push(block), strict=True):
            self._publish_repetitions(watched.counter.push(values, recognition), body)
            message = self._as_message(recognition, watched.counter.latest, body)
            self.publish(message, time=recognition.time, cause=cause)
            self._publish_features(values, body, recognition.time, cause)  # Last, as no decision waits.

    def _publish_features(self, values: Array, body: str, time: float, cause: float) -> None:
        if len(self._chosen):
            features = Features()
            features.CopyFrom(self._template)
            features.body = body
            features.values.extend(values[self._chosen].tolist())
            self.publish(features, time=time, cause=cause)

    def _publish_repetitions(self, repetitions: list[Counted], body: str) -> None:
        for gesture, count, excursion, measures in repetitions:
            message = Repetition(
                body=body,
                gesture=gesture,
                count=count,
                duration=excursion.end - excursion.start,
                range=excursion.size,
                distance=measures.distance,
                joint=measures.joint,
                smoothness=measures.smoothness,
                capture=self._bodies[body].source,
            )
            if self._pack.cycles[gesture].sided:
                message.side = Side.SIDE_LEFT if excursion.left else Side.SIDE_RIGHT
            self.publish(message, time=excursion.end)

    def _as_message(self, recognition: Recognition, latest: Counted | None, body: str) -> GestureRecognition:
        gesture = recognition.gesture
        message = GestureRecognition(body=body, gesture=gesture, confidence=recognition.confidence)
        message.capture = self._bodies[body].source
        if latest and (gesture == latest.gesture or gesture not in self._pack.cycles):
            message.count, message.counted = latest.number, latest.gesture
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

"""What a page should show: the latest about each body, the last minute of coupling, talk and world."""

import math
import threading
from collections import deque
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from kinesync.messages import (
    CameraStatus,
    Coupling,
    Decision,
    Face,
    GestureRecognition,
    HeadGesture,
    Repetition,
    Skeleton,
    SkeletonDetected,
    SkeletonLost,
)

from . import wire
from .packing import packed_poses
from .talk import Spoken, Talk
from .voices import Voiced, Voices
from .world.state import World, Worldly

_Seen: TypeAlias = (
    Skeleton
    | SkeletonDetected
    | SkeletonLost
    | GestureRecognition
    | Repetition
    | Coupling
    | Decision
    | Face
    | HeadGesture
    | CameraStatus
)
Shown: TypeAlias = _Seen | Spoken | Voiced

MEMORY = 60.0
"""Seconds for which coupling, and a body that nothing more is heard of, are kept."""
_SILENCE = 3.0
"""Seconds without a skeleton after which a body counts as lost, for a source that dies cannot say so."""
_BRIEFLY = 0.7
"""Seconds for which a face, or a camera's hold on a body, outlasts its last message."""
_HEAD_GESTURE = 1.5
"""Seconds for which a nod or a shake is shown."""
_PLOT_STEP = 0.1


@dataclass
class _Pose:
    skeleton: Skeleton
    revision: int
    described: dict[str, Any] | None = None
    """Worked out for the first page that asks, and shared by the rest."""


@dataclass
class _Face:
    message: Face
    until: float

    @cached_property
    def described(self) -> dict[str, float | None]:
        return wire.face(self.message)


@dataclass
class _Body:
    heard: float = -math.inf
    tracked_until: float = -math.inf
    plotted: float = -math.inf
    pose: _Pose | None = None
    recognition: GestureRecognition = field(default_factory=GestureRecognition)
    repetition: Repetition = field(default_factory=Repetition)
    decision: Decision = field(default_factory=Decision)
    face: _Face | None = None
    head_gesture: HeadGesture = field(default_factory=HeadGesture)
    head_gesture_until: float = -math.inf
    camera: CameraStatus = field(default_factory=CameraStatus)
    filmed_until: float = -math.inf

    def is_taken_from(self, source: str, now: float) -> bool:
        """A person before a camera takes the place of whoever else sends this body."""
        return now < self.filmed_until and source != self.camera.envelope.source

    def doings(self, now: float) -> dict[str, Any]:
        recognition, is_nodding = self.recognition, now < self.head_gesture_until
        is_counting = recognition.count and self.repetition.gesture == recognition.counted
        # A decision about this body was meant for the agent that the person has replaced.
        decision = Decision() if now < self.filmed_until else self.decision
        return {
            "gesture": recognition.gesture,
            "period": recognition.period if 0 < recognition.period < math.inf else None,
            "count": recognition.count,
            "repetition": wire.repetition(self.repetition) if is_counting else None,
            "role": decision.role,
            "reason": decision.reason,
            "headGesture": wire.enum_name(self.head_gesture, "kind") if is_nodding else None,
        }


class Scene:
    """One thread adds messages, which only stores them. Another describes them, when a page asks."""

    def __init__(self, clock: Callable[[], float], avatars: Mapping[str, str] | None = None) -> None:
        """`avatars` gives bodies the addresses of their files."""
        self.talk, self.voices, self.world = Talk(clock), Voices(clock), World(clock)
        self._clock = clock
        self._avatars = avatars or {}
        self._lock = threading.Lock()
        self._revision = 0
        self._bodies: dict[str, _Body] = {}
        self._history: deque[tuple[int, float, Coupling]] = deque()

    def add(self, message: Shown | Worldly) -> None:
        if isinstance(message, Worldly):
            self.world.add(message)
        elif isinstance(message, Spoken):
            self.talk.add(message)
        elif isinstance(message, Voiced):
            self.voices.add(message)
        elif not isinstance(message, CameraStatus) or message.points:  # Without them, nobody is before it.
            self._see(message)

    def clear(self) -> None:
        self.talk.clear()
        self.voices.clear()
        self.world.clear()
        with self._lock:
            self._bodies, self._history = {}, deque()

    @property
    def names(self) -> list[str]:
        with self._lock:
            return list(self._bodies)

    def describe(self, since: int = 0) -> tuple[dict[str, Any], int]:
        """The news for a page that has seen the revision `since`, and the revision that it brings it to."""
        with self._lock:
            now, revision = self._clock(), self._revision
            self._forget_old(now)
            bodies = {name: copy(body) for name, body in self._bodies.items() if name}
            samples = [(time, coupling) for added, time, coupling in self._history if added > since]
        poses = [body.pose for body in bodies.values() if body.pose and not body.pose.described]
        skeletons = [pose.skeleton for pose in poses]
        described = packed_poses(skeletons) if self.world.exists else map(wire.pose, skeletons)
        for pose, each in zip(poses, described, strict=True):
            pose.described = each
        return {
            "now": now,
            "bodies": [self._describe(name, bodies[name], now, since) for name in sorted(bodies)],
            "coupling": [wire.sample(time, coupling) for time, coupling in samples],
        }, revision

    def _see(self, message: _Seen) -> None:
        now = self._clock()
        with self._lock:
            self._revision += 1
            if message.body not in self._bodies:
                self._forget_old(now)
                self._bodies[message.body] = _Body()
            body = self._bodies[message.body]
            body.heard = now
            match message:
                case Skeleton() | SkeletonDetected() | SkeletonLost() | CameraStatus():
                    if not body.is_taken_from(message.envelope.source, now):
                        self._track(body, message, now)
                case GestureRecognition():
                    body.recognition = message
                case Repetition():
                    body.repetition = message
                case Decision():
                    body.decision = message
                case Face():
                    body.face = _Face(message, now + _BRIEFLY)
                case HeadGesture():
                    body.head_gesture, body.head_gesture_until = message, now + _HEAD_GESTURE
                case Coupling() if now - body.plotted >= _PLOT_STEP:
                    body.plotted = now
                    self._history.append((self._revision, now, message))
                    self._forget_old(now)

    def _track(self, body: _Body, message: _Seen, now: float) -> None:
        match message:
            case Skeleton():
                body.pose = _Pose(message, self._revision)
                body.tracked_until = now + _SILENCE
            case SkeletonDetected():
                body.tracked_until = now + _SILENCE
            case SkeletonLost():
                body.tracked_until = body.filmed_until = -math.inf
                body.pose, body.recognition = None, GestureRecognition()
            case CameraStatus():
                body.camera, body.filmed_until = message, now + _BRIEFLY

    def _describe(self, name: str, body: _Body, now: float, since: int) -> dict[str, Any]:
        described = {
            "name": name,
            "tracked": now <= body.tracked_until,
            "pose": body.pose.described if body.pose and body.pose.revision > since else None,
            "camera": wire.camera_status(body.camera) if now < body.filmed_until else None,
            "face": body.face.described if body.face and now < body.face.until else None,
            "avatar": self._avatars.get(name),
        }
        return described if self.world.exists else described | body.doings(now)

    def _forget_old(self, now: float) -> None:
        self._bodies = {name: body for name, body in self._bodies.items() if now - body.heard <= MEMORY}
        while self._history and now - self._history[0][1] > MEMORY:
            self._history.popleft()

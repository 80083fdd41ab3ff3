"""What a page should show: the latest about each body, and the last minute of coupling."""

import json
import math
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from kinesync.body import JOINTS
from kinesync.messages import (
    Coupling,
    Decision,
    GestureRecognition,
    Mode,
    Repetition,
    Skeleton,
    SkeletonDetected,
    SkeletonLost,
)

Shown: TypeAlias = (
    Skeleton | SkeletonDetected | SkeletonLost | GestureRecognition | Repetition | Coupling | Decision
)

_MEMORY = 60.0
"""Seconds for which coupling, and a body that nothing more is heard of, are kept."""
_SILENCE = 3.0
"""Seconds without a skeleton after which a body counts as lost, for a source that dies cannot say so."""
_PLOT_STEP = 0.1
_MODES = {number: name.removeprefix("MODE_").lower() for name, number in Mode.items() if number}


@dataclass
class _Body:
    heard: float = -math.inf
    tracked_until: float = -math.inf
    plotted: float = -math.inf
    skeleton: Skeleton | None = None
    skeleton_revision: int = 0
    recognition: GestureRecognition = field(default_factory=GestureRecognition)
    repetition: Repetition = field(default_factory=Repetition)
    decision: Decision = field(default_factory=Decision)


class Scene:
    """One thread adds messages, which only stores them. Another turns them into JSON, when a page asks."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._revision = 0
        self._bodies: dict[str, _Body] = {}
        self._history: deque[tuple[int, float, Coupling]] = deque()

    def add(self, message: Shown) -> None:
        now = self._clock()
        with self._lock:
            self._revision += 1
            if message.body not in self._bodies:
                self._forget_old(now)
                self._bodies[message.body] = _Body()
            body = self._bodies[message.body]
            body.heard = now
            match message:
                case Skeleton():
                    body.skeleton, body.skeleton_revision = message, self._revision
                    body.tracked_until = now + _SILENCE
                case SkeletonDetected():
                    body.tracked_until = now + _SILENCE
                case SkeletonLost():
                    body.tracked_until = -math.inf
                    body.skeleton, body.recognition = None, GestureRecognition()
                case GestureRecognition():
                    body.recognition = message
                case Repetition():
                    body.repetition = message
                case Decision():
                    body.decision = message
                case Coupling() if now - body.plotted >= _PLOT_STEP:
                    body.plotted = now
                    self._history.append((self._revision, now, message))
                    self._forget_old(now)

    def update(self, since: int = 0) -> tuple[str, int]:
        """The JSON for a page that has seen the revision `since`, and the revision that it brings it to.

        `web/src/protocol.ts` describes the JSON.
        """
        with self._lock:
            now, revision = self._clock(), self._revision
            self._forget_old(now)
            bodies = {name: replace(body) for name, body in self._bodies.items() if name}
            samples = [(time, coupling) for added, time, coupling in self._history if added > since]
        update = {
            "now": now,
            "bodies": [_body(name, bodies[name], now, since) for name in sorted(bodies)],
            "coupling": [_sample(time, coupling) for time, coupling in samples],
        }
        return json.dumps(update, allow_nan=False, separators=(",", ":")), revision

    def _forget_old(self, now: float) -> None:
        self._bodies = {name: body for name, body in self._bodies.items() if now - body.heard <= _MEMORY}
        while self._history and now - self._history[0][1] > _MEMORY:
            self._history.popleft()


def _body(name: str, body: _Body, now: float, since: int) -> dict[str, Any]:
    period = body.recognition.period
    return {
        "name": name,
        "tracked": now <= body.tracked_until,
        "pose": _pose(body.skeleton) if body.skeleton and body.skeleton_revision > since else None,
        "gesture": body.recognition.gesture,
        "period": period if 0 < period < math.inf else None,
        "count": body.recognition.count,
        "repetition": _repetition(body.repetition, body.recognition),
        "role": body.decision.role,
        "reason": body.decision.reason,
    }


def _repetition(last: Repetition, recognition: GestureRecognition) -> dict[str, float | None] | None:
    if not recognition.count or last.gesture != recognition.counted:
        return None
    return {
        "duration": _number(last.duration),
        "range": _number(last.range),
        "smoothness": _number(last.smoothness),
    }


def _pose(skeleton: Skeleton) -> dict[str, Any]:
    positions, rotations = skeleton.positions[:], skeleton.rotations[:]
    unseen = {joint for joint, confidence in enumerate(skeleton.confidences) if not confidence > 0}
    return {
        "time": _number(skeleton.envelope.time) or 0,
        "joints": [None if joint in unseen else _row(positions, joint, 3) for joint in range(len(JOINTS))],
        "rotations": {
            bone: row for index, bone in enumerate(skeleton.bones) if (row := _row(rotations, index, 4))
        },
    }


def _sample(time: float, coupling: Coupling) -> dict[str, Any]:
    return {
        "body": coupling.body,
        "time": time,
        "value": _number(coupling.coupling),
        "mode": _MODES.get(coupling.mode),
        "initiator": coupling.initiator,
    }


def _row(packed: list[float], index: int, width: int) -> list[float] | None:
    """One vector of a packed field, or None unless all of it is there and finite."""
    row = packed[index * width : (index + 1) * width]
    return [round(value, 4) for value in row] if len(row) == width and math.isfinite(sum(row)) else None


def _number(value: float) -> float | None:
    return round(value, 4) if math.isfinite(value) else None

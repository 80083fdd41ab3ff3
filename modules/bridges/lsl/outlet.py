"""`bridges.lsl_out`."""

from collections.abc import Sequence
from typing import Protocol

from pydantic import Field

from kinesync import KinesyncError, Module, on
from kinesync.body import joint_positions
from kinesync.extras import require_extra
from kinesync.lsl.library import Channel, library
from kinesync.lsl.outlet import POSE_CHANNELS, Outlet, pose_sample
from kinesync.messages import (
    Coupling,
    Cue,
    Decision,
    Envelope,
    Features,
    Generic,
    GestureRecognition,
    HeadGesture,
    Repetition,
    Skeleton,
    SkeletonDetected,
    SkeletonLost,
)

from .clocks import Clocks
from .markers import describe_cue, marker, mode_name

_COUPLING = (Channel("coupling", unit="normalized"), Channel("mode"))
_HEAD_GESTURES = {HeadGesture.KIND_NOD: "nod", HeadGesture.KIND_SHAKE: "shake"}
_MOST_STREAMS = 31
"""With the markers, as many as liblsl has ports for."""
_MOST_STATES = 1024


class _Event(Protocol):
    body: str
    envelope: Envelope


class LslOut(Module):
    """Offers poses, features, coupling and event markers as LSL streams, stamped with their capture times."""

    class Settings(Module.Settings):
        prefix: str = Field("kinesync", min_length=1)
        """What every stream's name begins with. Two runs on one network each need their own."""

    settings: Settings
    needs = ("send",)

    def setup(self) -> None:
        require_extra("lsl", "bridges.lsl_out")
        self._markers: Outlet | None = None
        self._outlets: dict[str, Outlet] = {}
        self._states: dict[tuple[str, str, str], str] = {}
        self._clocks = Clocks(lambda: self.now)

    def start(self) -> None:
        if not self.simulated:
            self._markers = Outlet(
                f"{self.settings.prefix}.Markers", "Markers", [Channel("event")], self.name
            )

    def stop(self) -> None:
        self._markers, self._outlets = None, {}

    def diagnose(self) -> list[str]:
        try:
            library()
        except KinesyncError as error:
            return [str(error)]
        return []

    @on("send", Skeleton)
    def send_pose(self, skeleton: Skeleton) -> None:
        values = pose_sample(joint_positions(skeleton), skeleton.confidences[:])
        self._push(skeleton, "MoCap", POSE_CHANNELS, values)

    @on("send", Features)
    def send_features(self, features: Features) -> None:
        if features.names:
            self._push(features, "Features", [*map(Channel, features.names)], features.values[:])

    @on("send", Coupling)
    def send_coupling(self, coupling: Coupling) -> None:
        self._push(coupling, "Coupling", _COUPLING, [coupling.coupling, coupling.mode])
        if coupling.mode:
            self._mark_change(coupling, "entered", mode_name(coupling.mode))

    @on("send", GestureRecognition)
    def mark_gesture(self, recognition: GestureRecognition) -> None:
        self._mark_change(recognition, "gesture", recognition.gesture)

    @on("send", Decision)
    def mark_decision(self, decision: Decision) -> None:
        self._mark_change(decision, "decision", decision.gesture or "idle")

    @on("send", SkeletonDetected, SkeletonLost)
    def mark_tracking(self, message: SkeletonDetected | SkeletonLost) -> None:
        self._mark_change(message, "tracking", "lost" if isinstance(message, SkeletonLost) else "found")

    @on("send", Repetition)
    def mark_repetition(self, repetition: Repetition) -> None:
        self._mark(repetition, f"repetition {repetition.gesture} {repetition.count}")

    @on("send", HeadGesture)
    def mark_head_gesture(self, gesture: HeadGesture) -> None:
        if gesture.kind in _HEAD_GESTURES:
            self._mark(gesture, f"head {_HEAD_GESTURES[gesture.kind]}")

    @on("send", Cue)
    def mark_cue(self, cue: Cue) -> None:
        if cue.kind in (Cue.KIND_START, Cue.KIND_FREEZE, Cue.KIND_MODE):
            self._mark(cue, describe_cue(cue))

    @on("send", Generic)
    def mark_generic(self, generic: Generic) -> None:
        self._mark(generic, " ".join(filter(None, [generic.topic, generic.text])))

    def _push(
        self,
        message: Skeleton | Features | Coupling,
        type: str,
        channels: Sequence[Channel],
        values: list[float],
    ) -> None:
        if not self._markers:
            return
        source, body = message.envelope.source, message.body
        name = f"{self.settings.prefix}.{source}.{message.DESCRIPTOR.name}"
        name += "" if body in ("", source) else f".{body}"
        if name not in self._outlets and len(self._outlets) >= _MOST_STREAMS:
            self.problem = f"There are over {_MOST_STREAMS} streams to offer. Wire fewer modules to 'send'."
            self.losses.skipped += 1
            return
        if name not in self._outlets:
            self._outlets[name] = Outlet(name, type, channels, self.name)
        if self._outlets[name].channels == channels:
            self._outlets[name].push(values, message.envelope.time + self._clocks.lead)
        else:
            self.problem = (
                f"The channels of '{name}' have changed, which LSL does not allow. Restart the run."
            )
            self.losses.skipped += 1

    def _mark_change(self, message: _Event, topic: str, value: str) -> None:
        key = (message.envelope.source, message.body, topic)
        if self._states.pop(key, None) != value:
            self._mark(message, f"{topic} {value}")
        self._states[key] = value
        if len(self._states) > _MOST_STATES:
            del self._states[next(iter(self._states))]

    def _mark(self, message: _Event, what: str) -> None:
        if self._markers:
            self._markers.push([marker(what, message.body)], message.envelope.time + self._clocks.lead)

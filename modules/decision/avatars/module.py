"""`decision.avatars`."""

from dataclasses import dataclass

from pydantic import Field

from kinesync import Module, every, on
from kinesync.animation import IDLE
from kinesync.latest import Latest
from kinesync.messages import (
    Decision,
    Drive,
    Engagement,
    Errand,
    Face,
    Gaze,
    HeadGesture,
    Headset,
    Input,
    Pointer,
    Presence,
    RaisedHand,
    Skeleton,
    SkeletonLost,
    Targets,
    Utterance,
    Whereabouts,
)

from ..gaze import Eyeline
from .avatar import Avatar, Sign
from .controls import Controls
from .trackers import Trackers

_SILENCE = 1.0
"""Seconds without a body's own skeleton after which it is neither steered nor looked at."""
_LONGEST_STEP = 0.25


@dataclass
class _Visitor:
    avatar: Avatar
    controls: Controls | None
    hand_falls: float | None = None


class AvatarsDecision(Module):
    """Gives each visitor's avatar its gaze, face and raised hand, and lets a tracked body steer and point."""

    class Settings(Module.Settings):
        hand_seconds: float = Field(20.0, gt=0, le=3600)
        """How long a hand stays up after a request to speak."""
        steer_by_body: bool = False
        """Let people whom a tracker brings, and who have no page, walk by leaning and turning."""
        linger: float = Field(5.0, ge=1, le=3600)
        """Seconds for which such a person's avatar stays after the tracker has lost them."""
        rate: float = Field(20.0, ge=10, le=120)
        """Targets and gazes a second, for each avatar."""

    settings: Settings
    publishes = (Targets, Decision, Face, Gaze, RaisedHand, Drive, Errand, Pointer, Presence)
    needs = ("world", "own")

    def setup(self) -> None:
        self._visitors: dict[str, _Visitor] = {}
        self._skeletons: dict[str, Latest[Skeleton]] = {}
        self._trackers = Trackers(self.settings.linger)

    def start(self) -> None:
        self._last_tick = self.now

    @on("world", Presence)
    def admit_or_drop(self, presence: Presence) -> None:
        body = presence.body
        if presence.status == Presence.STATUS_GONE:
            self._skeletons.pop(body, None)
            if body in self._visitors:
                self._set_hand(body, raised=False)
                del self._visitors[body]
            return
        self._skeletons.setdefault(body, Latest(_SILENCE))
        if presence.kind == Presence.KIND_AGENT:
            return
        if presence.unclaimed:
            self._trackers.adopt(body, self.now)
        if body not in self._visitors:
            is_simulated = presence.kind == Presence.KIND_SIMULATED
            avatar = Avatar(body, self.rng, is_simulated=is_simulated)
            self._visitors[body] = _Visitor(avatar, None if is_simulated else Controls(body))
            # It may have been up when this module was restarted.
            self._set_hand(body, raised=False)
        if controls := self._visitors[body].controls:
            controls.steers = presence.steers_by_body

    @on("own", Skeleton)
    def watch_body(self, skeleton: Skeleton) -> None:
        if latest := self._skeletons.get(skeleton.body):
            latest.put(skeleton, self.now)

    @on("world", Whereabouts)
    @on("visitors", Drive, Engagement, Face, Gaze, HeadGesture, Headset)
    def notice(self, sign: Sign) -> None:
        if visitor := self._visitors.get(sign.body):
            visitor.avatar.notice(sign, self.now)

    @on("visitors", Input)
    def hear_request(self, request: Input) -> None:
        if request.body in self._visitors and request.control in ("hand.raise", "hand.lower"):
            self._set_hand(request.body, raised=request.control == "hand.raise")

    @on("visitors", Utterance)
    def lower_hand(self, utterance: Utterance) -> None:
        if (visitor := self._visitors.get(utterance.body)) and visitor.hand_falls is not None:
            self._set_hand(utterance.body, raised=False)

    @on("visitors", Skeleton)
    def watch_person(self, skeleton: Skeleton) -> None:
        visitor, now = self._visitors.get(skeleton.body), self.now
        if visitor and visitor.controls and not visitor.avatar.is_in_headset(now):
            may_point = self._trackers.has_control(skeleton.body, now)
            for order in visitor.controls.see(skeleton, now, may_point=may_point):
                self.publish(order)

    @on("trackers", Skeleton, SkeletonLost, Presence)
    def watch_tracker(self, message: Skeleton | SkeletonLost | Presence) -> None:
        if isinstance(message, Presence):
            self._trackers.claim(message.body)
        elif isinstance(message, SkeletonLost):
            self._trackers.lose(message.body)
        else:
            self._trackers.see(message.body, message.envelope.source, self.now)
            self.watch_person(message)

    @every(hz=4)
    def let_in_and_out(self) -> None:
        for body in self._trackers.arrivals():
            self._announce(body, Presence.STATUS_HERE)
        for body in self._trackers.departures(self.now):
            self._announce(body, Presence.STATUS_GONE)

    @every(hz="rate")
    def tick(self) -> None:
        now = self.now
        dt, self._last_tick = min(now - self._last_tick, _LONGEST_STEP), now
        if not self._visitors:
            return
        eyelines = {
            body: eyeline
            for body, latest in self._skeletons.items()
            if (skeleton := latest.get(now)) and (eyeline := Eyeline.of(skeleton))
        }
        agents = {body: eyeline.origin for body, eyeline in eyelines.items() if body not in self._visitors}
        for body, visitor in self._visitors.items():
            if visitor.hand_falls is not None and now >= visitor.hand_falls:
                self._set_hand(body, raised=False)
            if visitor.controls and (halt := visitor.controls.halt_if_unseen(now)):
                self.publish(halt)
            if errand := visitor.avatar.errand(now):
                self.publish(errand)
            if own := eyelines.get(body):
                self.publish(visitor.avatar.gaze(own, now))
                self.publish(visitor.avatar.targets(own, agents, now, dt))
                if face := visitor.avatar.face(now):
                    self.publish(face)

    def _set_hand(self, body: str, *, raised: bool) -> None:
        self._visitors[body].hand_falls = self.now + self.settings.hand_seconds if raised else None
        self.publish(Decision(body=body, gesture="raise_hand" if raised else IDLE))
        self.publish(RaisedHand(body=body, raised=raised))

    def _announce(self, body: str, status: Presence.Status) -> None:
        presence = Presence(body=body, name=body, kind=Presence.KIND_PERSON, status=status, unclaimed=True)
        presence.steers_by_body = self.settings.steer_by_body
        self.publish(presence)

"""`synthesis.crowd`: animates everybody in a world."""

from copy import copy

from pydantic import Field

from kinesync import on
from kinesync.animation import Animator
from kinesync.animation.easing import clamp
from kinesync.messages import Cue, Decision, Presence, Skeleton, SkeletonDetected, SkeletonLost, Whereabouts

from .performer import Performer
from .troupe import Troupe

_TICK = 1 / 24
"""Seconds. At the usual rate a frame is one tick, even if it comes a little late."""
_MOST_WAITING = 1000
"""Decisions that are kept for bodies that have yet to come."""


class CrowdSynthesis(Troupe):
    """Walks and seats each body as the world says, and plays the movements that decisions name."""

    class Settings(Troupe.Settings):
        rate: float = Field(30.0, ge=10, le=120)
        """Skeletons a second, for each body."""

    settings: Settings
    publishes = (SkeletonDetected, Skeleton, SkeletonLost)
    needs = ("world",)

    def setup(self) -> None:
        super().setup()
        self._present: set[str] = set()
        self._waiting: dict[str, Decision] = {}

    @on("world", Presence)
    def admit_or_drop(self, presence: Presence) -> None:
        body = presence.body
        if presence.status != Presence.STATUS_GONE:
            self._present.add(body)
            return
        self._present.discard(body)
        self._waiting.pop(body, None)
        if self._performers.pop(body, None):
            del self._bone_counts[body]
            self.publish(SkeletonLost(body=body))

    @on("world", Whereabouts)
    def move(self, where: Whereabouts) -> None:
        seat = (where.seat.x, where.seat.y, where.seat.z) if where.HasField("seat") else None
        position, velocity = (where.x, where.z), (where.velocity_x, where.velocity_z)
        if where.body in self._present:
            performer = self._performers.get(where.body) or self._bring_on(where.body)
            age = clamp(self._last_tick - where.envelope.time, -1.0, 1.0)
            performer.animator.go(position, where.facing, velocity, seat=seat, age=age)

    @on("puppets", Skeleton)
    def puppet(self, skeleton: Skeleton) -> None:
        if performer := self._performers.get(skeleton.body):
            performer.animator.puppet.see(skeleton)

    @on("puppets", SkeletonLost)
    def release(self, lost: SkeletonLost) -> None:
        if performer := self._performers.get(lost.body):
            performer.animator.puppet.lose()

    @on("decision", Cue)
    def freeze_or_go_on(self, cue: Cue) -> None:
        self._take_cue(cue)

    def _bring_on(self, body: str) -> Performer:
        animator = Animator(self._movements, tick=_TICK, rng=self.rng)
        performer = self._performers[body] = Performer(animator, self._movements, self._warn_once)
        self._announce(body)
        if decision := self._waiting.pop(body, None):
            self.decide(decision)
        return performer

    def _put_by(self, decision: Decision) -> None:
        self._waiting[decision.body] = copy(decision)
        if len(self._waiting) > _MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]

"""`synthesis.crowd`: animates everybody in a world."""

from copy import copy

from pydantic import Field

from kinesync import every, on
from kinesync.animation import Animator
from kinesync.body import to_skeleton
from kinesync.messages import Decision, Presence, Skeleton, SkeletonDetected, SkeletonLost, Whereabouts

from .performer import Performer
from .troupe import Troupe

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
        if where.body not in self._present:
            return
        if where.body not in self._performers:
            self._bring_on(where)
        self._performers[where.body].animator._steering._home.__init__((where.x, where.z), where.facing)

    @on("puppets", Skeleton, SkeletonLost)
    def puppet(self, seen: Skeleton | SkeletonLost) -> None:
        pass

    @every(hz="rate")
    def tick(self) -> None:
        now = self.now
        dt, self._last_tick = now - self._last_tick, now
        for body, performer in self._performers.items():
            performer.heed(self.hears, now)
            self._show(to_skeleton(performer.step(dt), body), now)

    def _bring_on(self, where: Whereabouts) -> None:
        animator = Animator(self._movements, position=(where.x, where.z), facing=where.facing)
        self._performers[where.body] = Performer(animator, self._movements, self._warn_once)
        self._announce(where.body)
        if decision := self._waiting.pop(where.body, None):
            self.decide(decision)

    def _put_by(self, decision: Decision) -> None:
        self._waiting[decision.body] = copy(decision)
        if len(self._waiting) > _MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]

"""Who is in the world, and what is known of each."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from kinesync.animation.measures import HEAD_TO_EYE
from kinesync.animation.spatial import Vector
from kinesync.messages import Engagement, Presence, Skeleton, Turn, Whereabouts

_FRESH = 2.0
"""Seconds for which the last message of a stream holds."""
_WALKING = 0.2
"""Metres a second."""
_EYE_LEVEL = 1.55


@dataclass
class Member:
    """An agent or a visitor. `whereabouts`, `skeleton` and `engagement` are None while none are coming."""

    body: str
    presence: Presence = field(default_factory=Presence)
    turn: Turn = field(default_factory=Turn)
    whereabouts: Whereabouts | None = None
    skeleton: Skeleton | None = None
    engagement: Engagement | None = None
    hand_raised: float | None = None
    """When they asked to speak, until they have had the floor or give up."""
    is_hand_up: bool = False
    had_floor: float = -math.inf
    utterances: int = 0

    def show_hand(self, is_up: bool, now: float) -> bool:
        """Whether it is a new request. States are sent again, so it need not be."""
        is_new = is_up and not self.is_hand_up
        if is_up != self.is_hand_up:
            self.is_hand_up, self.hand_raised = is_up, now if is_up else None
        return is_new

    @property
    def name(self) -> str:
        return self.presence.name or self.body

    @property
    def is_walking(self) -> bool:
        at = self.whereabouts
        return at is not None and math.hypot(at.velocity_x, at.velocity_z) > _WALKING

    @property
    def eyes(self) -> Vector | None:
        if self.skeleton and len(self.skeleton.positions) >= 3:
            x, y, z = self.skeleton.positions[:3]
            return x, y + HEAD_TO_EYE[1], z
        return (self.whereabouts.x, _EYE_LEVEL, self.whereabouts.z) if self.whereabouts else None


class Company:
    def __init__(self, agents: Iterable[str]) -> None:
        self.agents = {body: Member(body) for body in agents}
        self.visitors: dict[str, Member] = {}
        """Also those who are away."""

    def get(self, body: str) -> Member | None:
        return self.agents.get(body) or self.visitors.get(body)

    @property
    def present(self) -> list[Member]:
        return [each for each in self.visitors.values() if each.presence.status == Presence.STATUS_HERE]

    @property
    def counted(self) -> list[Member]:
        """Those whom a script counts, names and asks. Simulated visitors give way to people."""
        present = self.present
        return [each for each in present if each.presence.kind == Presence.KIND_PERSON] or present

    @property
    def voters(self) -> list[str]:
        return [each.body for each in self.counted]

    @property
    def speaker(self) -> Member | None:
        everybody = *self.agents.values(), *self.visitors.values()
        return next((each for each in everybody if each.turn.phase == Turn.PHASE_SPEAKING), None)

    def has(self, kind: Presence.Kind) -> bool:
        return any(each.presence.kind == kind for each in self.visitors.values())

    def admit(self, presence: Presence) -> None:
        body = presence.body
        if body in self.agents:
            self.agents[body].presence = presence
        elif presence.status == Presence.STATUS_GONE:
            self.visitors.pop(body, None)
        elif presence.kind != Presence.KIND_AGENT:
            self.visitors.setdefault(body, Member(body)).presence = presence

    def forget_what_is_stale(self, now: float, hears: Callable[[str], bool]) -> None:
        for each in (*self.agents.values(), *self.visitors.values()):
            if each.whereabouts and now - each.whereabouts.envelope.sent > _FRESH:
                each.whereabouts = None
            if each.skeleton and now - each.skeleton.envelope.sent > _FRESH:
                each.skeleton = None
            if each.engagement and now - each.engagement.envelope.sent > _FRESH:
                each.engagement = None
            if each.turn.phase and not hears(each.turn.envelope.source):
                each.turn = Turn()

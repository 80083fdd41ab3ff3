"""Follow-Me: those who follow gather in front of a leader, the more engaged nearer."""

import math
from dataclasses import dataclass

from .body import Body, Task
from .formation import Formation
from .seats import Seats
from .vectors import Vector

_SORT_EVERY = 1.0
_SMOOTHING = 2.5
"""Seconds."""
_UNKNOWN = 0.7
"""The engagement of somebody of whom nothing is known."""
_DRIFTS_BELOW, _IS_BACK_ABOVE = 0.35, 0.5
_INCUMBENCY = 0.12
"""How much more engaged somebody must be, to take the place of one in the row before."""
_SLOWEST, _FASTEST = 0.75, 1.35
_HEAD_START = 5.0
"""The most seconds for which the group lets its leader go first."""
_IN_THE_WAY = 1.4
"""Metres from the leader's goal, within which nobody waits."""
_FROM_AN_AGENT, _FROM_A_VISITOR = 0.9, 0.6


@dataclass
class _Member:
    reported: float = _UNKNOWN
    level: float = _UNKNOWN
    drifting: bool = False
    row: int = 0
    spot: Vector | None = None

    @property
    def speed(self) -> float:
        return _SLOWEST + (_FASTEST - _SLOWEST) * self.level

    def precedence(self, last_row: int) -> tuple[bool, float]:
        return self.drifting, _INCUMBENCY * (last_row if self.spot is None else self.row) - self.level


@dataclass(frozen=True)
class Gathering:
    leader: Body
    at: Vector
    facing: float
    sight: Vector
    """What the leader shows, or else where they stand."""


class Group:
    def __init__(self, bodies: dict[str, Body], formation: Formation, seats: Seats) -> None:
        self.gathering: Gathering | None = None
        self.seat_near: Vector | None = None
        """Set while the group is to sit."""
        self._bodies = bodies
        self._formation = formation
        self._seats = seats
        self._members: dict[str, _Member] = {}
        self._rows: list[list[Vector]] = []
        self._since_sorted = 0.0

    def note_engagement(self, body: str, level: float) -> None:
        if body in self._bodies:
            self._members.setdefault(body, _Member(level=level)).reported = level

    def release(self, body: str) -> None:
        """It has an errand of its own, so it needs a new spot if it follows. A leader who follows resigns."""
        if member := self._members.get(body):
            member.spot = None
        if self.gathering and self.gathering.leader.following:
            self.dismiss()

    def forget(self, body: str) -> None:
        self._members.pop(body, None)

    def gather(self, gathering: Gathering) -> None:
        self.dismiss()
        self.gathering = gathering
        self._rows = self._formation.rows(gathering.at, gathering.facing, gathering.sight)

    def seat(self, near: Vector) -> None:
        """Those for whom there is no seat stay in the formation."""
        self.seat_near, self._since_sorted = near, math.inf

    def dismiss(self) -> None:
        for body, member in self._followers():
            member.row, member.spot = 0, None
            body.begin(None)
        self.gathering, self.seat_near, self._since_sorted = None, None, math.inf

    def step(self, seconds: float) -> None:
        for member in self._members.values():
            member.level += (member.reported - member.level) * min(1.0, seconds / _SMOOTHING)
            member.drifting = member.level < (_IS_BACK_ABOVE if member.drifting else _DRIFTS_BELOW)
        self._since_sorted += seconds
        if self._since_sorted >= _SORT_EVERY and (self.gathering or self.seat_near is not None):
            self._since_sorted = 0.0
            self._sort()

    def _followers(self) -> list[tuple[Body, _Member]]:
        following = (body for body in self._bodies.values() if body.following)
        return [(body, self._members.setdefault(body.name, _Member())) for body in following]

    def _sort(self) -> None:
        followers = self._followers()
        last_row = max((member.row for _, member in followers), default=0)
        queue = sorted(followers, key=lambda follower: follower[1].precedence(last_row))
        if (near := self.seat_near) is not None:
            queue = [(body, member) for body, member in queue if not self._has_seat(body, member, near)]
        if not self.gathering:
            return
        for number, row in enumerate(rows := self._free_rows(self.gathering)):
            # Drifters keep behind everybody else, and out of the first row, as long as there is room.
            attentive = sum(not member.drifting for _, member in queue)
            room_behind = sum(map(len, rows[number + 1 :])) >= len(queue) - attentive
            count = min(len(row), attentive if room_behind and (attentive or not number) else len(queue))
            self._place(queue[:count], row, number, self.gathering.leader)
            queue = queue[count:]

    def _free_rows(self, gathering: Gathering) -> list[list[Vector]]:
        others = [
            (body.walker.spot, _FROM_AN_AGENT if body.agent else _FROM_A_VISITOR)
            for body in self._bodies.values()
            if not body.following and body is not gathering.leader and not body.driven
        ]
        return [
            [spot for spot in row if all(abs(spot - at) > gap for at, gap in others)] for row in self._rows
        ]

    def _place(
        self, placed: list[tuple[Body, _Member]], row: list[Vector], number: int, leader: Body
    ) -> None:
        """Whoever has a spot in this row keeps it. The others share out its middle by nearness."""
        kept = {member.spot for _, member in placed}
        moving = [(body, member) for body, member in placed if member.spot not in row]
        spots = [spot for spot in row if spot not in kept][: len(moving)]
        for body, member in moving:
            member.spot = min(spots, key=lambda spot: abs(spot - body.walker.at))
            spots.remove(member.spot)
            body.begin(_join(body, member.spot, member.speed, leader))
        for _, member in placed:
            member.row = number

    def _has_seat(self, body: Body, member: _Member, near: Vector) -> bool:
        if any(seat.sitter == body.name for seat in self._seats.all):
            return True
        if seat := self._seats.nearest(near, body.name, body.walker.at):
            member.spot = None
            body.begin(body.sit(seat, member.speed))
        return seat is not None


def _join(body: Body, spot: Vector, speed: float, leader: Body) -> Task:
    walker, guide = body.walker, leader.walker

    def may_set_off() -> bool:
        to_go = abs(walker.at - guide.spot)
        return not leader.busy or not _IN_THE_WAY < to_go < abs(guide.at - guide.spot) + 0.8

    yield from body.rise()
    walker.outlook = guide
    yield from body.wait(_HEAD_START, unless=may_set_off)
    return (yield from body.walk(spot, guide, speed, insist=True))

"""Somebody in the world, and the steps that their errands are made of."""

from collections.abc import Callable, Generator
from typing import TypeAlias

from kinesync.animation.easing import capped
from kinesync.messages import Errand, Position, Whereabouts

from .crowd import Crowd
from .seats import Seat
from .vectors import Vector
from .walker import Outlook, Steering, Walker

Task: TypeAlias = Generator[None, None, bool]
"""It yields until the next tick, and returns whether it succeeded."""

_SITTING_TAKES = 1.3
"""Seconds, and standing up as many."""
_PATIENCE = 15.0
_PATIENCE_IN_A_QUEUE = 300.0
"""Seconds of getting no nearer before a walk fails."""
_DRIVE_LASTS = 0.5


class Body:
    def __init__(
        self, name: str, walker: Walker, crowd: Crowd, clock: Callable[[], float], agent: bool
    ) -> None:
        self.name = name
        self.walker = walker
        self.agent = agent
        self.following = not agent
        self.errand = Errand()
        self.progress = Whereabouts.PROGRESS_UNSPECIFIED
        self.seat: Seat | None = None
        """The one that it is on, or getting up from."""
        self.sitting = False
        self.driven = False
        self._crowd = crowd
        self._clock = clock
        self._task: Task | None = None
        self._assigned: Seat | None = None
        self._steady_at = 0.0
        """When it will have finished sitting down or standing up."""
        self._steering = Steering(0, 0, 0)
        self._steered_at, self._driver = 0.0, ""

    @property
    def busy(self) -> bool:
        return self._task is not None

    def begin(self, task: Task | None, errand: Errand | None = None) -> None:
        """Drop what it was doing. Only an errand has its progress reported."""
        if self._assigned:
            self._assigned.release()
        self.walker.halt()
        self._task, self._assigned, self.driven = task, None, False
        self.errand = errand or self.errand
        self.progress = Whereabouts.PROGRESS_UNDER_WAY if errand else Whereabouts.PROGRESS_UNSPECIFIED
        self.carry_on()

    def carry_on(self) -> None:
        if self.seat and not self.sitting and self._clock() >= self._steady_at:
            self.seat.release()
            self.seat = None
        if self._task:
            try:
                next(self._task)
            except StopIteration as end:
                self._task = None
                if self.progress == Whereabouts.PROGRESS_UNDER_WAY:
                    self.progress = Whereabouts.PROGRESS_DONE if end.value else Whereabouts.PROGRESS_FAILED
        if not self._task and not self.seat:
            self.walker.tucked = False

    def drive(self, steering: Steering, agility: float, driver: str) -> None:
        """A page's idle keys do not halt somebody who steers by leaning."""
        if not any(steering) and driver != self._driver:
            return
        self._steering, self._steered_at, self._driver = steering, self._clock(), driver
        if not self.driven and any(steering):
            self.following = False
            self.begin(self._be_driven())
            self.driven, self.walker.agility = True, agility

    def wait(self, seconds: float, unless: Callable[[], bool] = lambda: False) -> Task:
        end = self._clock() + seconds
        while self._clock() < end and not unless():
            yield
        return True

    def stop(self) -> Task:
        while self.walker.velocity or self._clock() < self._steady_at:
            yield
        return True

    def rise(self) -> Task:
        if self.sitting:
            yield from self.stop()
            self.sitting, self._steady_at = False, self._clock() + _SITTING_TAKES
        while self.seat:
            yield
        self.walker.tucked = False
        return True

    def turn(self, outlook: Outlook) -> Task:
        yield from self.rise()
        self.walker.outlook = outlook
        while not self.walker.settled:
            yield
        self.walker.hold_outlook()
        return True

    def walk(self, goal: Vector, outlook: Outlook | None, speed: float, insist: bool = False) -> Task:
        """If somebody stands on the goal it stops beside them, unless it insists that they make way."""
        yield from self.rise()
        walker = self.walker
        if not walker.go(goal, outlook, speed):
            return False
        hopeful_at = self._clock()
        while not walker.settled:
            if not self._is_stuck():
                hopeful_at = self._clock()
            elif self._clock() - hopeful_at > _PATIENCE:
                walker.halt()
                return False
            if walker.travelling and not insist and self._crowd.finds_spot_taken(walker):
                beside = self._crowd.room_near(walker.spot + capped(walker.at - walker.spot, 0.1), walker)
                insist = beside is None or not walker.go(beside, walker.outlook, walker.speed)
            yield
        return True

    def dash(self, goal: Vector, outlook: Outlook | None, speed: float) -> Task:
        yield from self.rise()
        self.walker.dashing = True
        return (yield from self.walk(goal, outlook, speed, insist=True))

    def sit(self, seat: Seat, speed: float) -> Task:
        if not (self.seat is seat and self.sitting):
            if self.seat is seat:
                yield from self.rise()
            self._assigned, seat.sitter = seat, self.name
            there = yield from self.walk(seat.access, seat.facing, speed, insist=True)
            there = there and (yield from self._back_up_to(seat))
            self._assigned = None
            if not there:
                seat.release()
                return False
            self.take(seat)
            self._steady_at = self._clock() + _SITTING_TAKES
        return (yield from self.stop())

    def take(self, seat: Seat) -> None:
        seat.sitter, seat.occupied = self.name, True
        self.seat, self.sitting, self.walker.tucked = seat, True, True
        self.walker.halt()

    def whereabouts(self) -> Whereabouts:
        walker, seat = self.walker, self.seat
        return Whereabouts(
            body=self.name,
            x=walker.at.real,
            z=walker.at.imag,
            facing=walker.facing,
            velocity_x=walker.velocity.real,
            velocity_z=walker.velocity.imag,
            seat=Position(x=seat.at.real, y=seat.height, z=seat.at.imag) if seat and self.sitting else None,
            following=self.following,
            errand=self.errand.number,
            progress=self.progress,
        )

    def _back_up_to(self, seat: Seat) -> Task:
        walker = self.walker
        walker.tuck(seat.feet)
        while not walker.settled or walker.velocity:
            if walker.stalled > _PATIENCE:
                walker.halt()
                return False
            yield
        return True

    def _is_stuck(self) -> bool:
        """It gets no nearer, and not just because of a queue."""
        walker = self.walker
        if not walker.travelling or walker.stalled < 1:
            return False
        others = (other for other in self._crowd.within(1.0, walker.at) if other is not walker)
        return walker.stalled > _PATIENCE_IN_A_QUEUE or not any(other.travelling for other in others)

    def _be_driven(self) -> Task:
        yield from self.rise()
        while any(self._steering) and self._clock() - self._steered_at < _DRIVE_LASTS:
            self.walker.steering = self._steering
            yield
        self.walker.steering = Steering(0, 0, 0)
        self.driven = False
        yield from self.wait(0.3)
        self.walker.halt()
        return True

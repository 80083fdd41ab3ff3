"""The bodies in a scene, and the errands that they are sent on."""

import cmath
import math

from kinesync.animation.easing import clamp, mix
from kinesync.messages import Drive, Errand, Scene
from kinesync.schema import fold
from kinesync.world.geometry import point, sights
from kinesync.world.routes import Routes

from .body import Body, Task
from .crowd import APART, Crowd
from .formation import Formation
from .group import Gathering, Group
from .seats import Seats
from .vectors import Vector, direction, facing_of, pair, vector
from .walker import TOP_SPEED, USUAL_AGILITY, USUAL_SPEED, Outlook, Steering

_SLOWEST = 0.2
_FORWARDS, _TURNING = 1.4, 120.0
"""Metres and degrees a second, at a full `Drive`."""
_STROLLING, _ATHLETIC = 0.5, 0.9
"""The share of that speed that one has sideways and backwards, at the usual pace and from twice that."""
_TALKING_DISTANCE = 1.0
_APPROACHES = 4
"""How often one sets off again after somebody who has moved on."""


class World:
    def __init__(self, scene: Scene, spacing: float, avoidance: bool = True, pace: float = 1.0) -> None:
        self.scene = scene
        self.routes = Routes(scene)
        self.seats = Seats(scene, self.routes)
        self.places = {fold(place.name): place for place in scene.places}
        self.bodies: dict[str, Body] = {}
        self.group = Group(self.bodies, Formation(scene, self.routes, spacing), self.seats)
        self._crowd = Crowd(self.routes, avoidance)
        self._pace = pace
        self._sights = {fold(name): complex(x, z) for name, (x, _, z) in sights(scene).items()}
        self._time = 0.0

    def enter(self, name: str, at: Vector, facing: float, agent: bool = False, seat: str = "") -> Body | None:
        """On a seat if it can be had, or else as near to `at` as there is room. None if there is none."""
        chosen = self.seats.named(seat)
        if chosen and (self._crowd.within(APART, chosen.feet) or not self.seats.is_open_to(chosen, name, at)):
            chosen = None
        spot = chosen.feet if chosen else self._crowd.room_near(at)
        if spot is None:
            return None
        walker = self._crowd.add(spot, chosen.facing if chosen else facing)
        body = self.bodies[name] = Body(name, walker, self._crowd, lambda: self._time, agent)
        if chosen:
            body.take(chosen)
        return body

    def leave(self, name: str) -> None:
        self._crowd.walkers.remove(self.bodies.pop(name).walker)
        self.group.forget(name)
        for seat in self.seats.all:
            if seat.sitter == name:
                seat.release()

    def step(self, seconds: float) -> None:
        self._time += seconds
        self.group.step(seconds)
        self._crowd.step(seconds)
        for body in self.bodies.values():
            body.carry_on()

    def drive(self, drive: Drive) -> None:
        if body := self.bodies.get(drive.body):
            length = max(1.0, math.hypot(drive.forward, drive.left))
            forwards = _FORWARDS * self._pace
            otherwise = forwards * mix(_STROLLING, _ATHLETIC, clamp(self._pace - 1, 0, 1))
            forward = drive.forward / length * (forwards if drive.forward > 0 else otherwise)
            turn = clamp(drive.turn_left, -1.0, 1.0)
            steering = Steering(forward, drive.left / length * otherwise, turn * _TURNING)
            body.drive(steering, USUAL_AGILITY * self._pace, drive.envelope.source)

    def order(self, errand: Errand) -> None:
        body = self.bodies.get(errand.body)
        if body is None:
            return
        if errand.kind == Errand.KIND_SEAT_GROUP:
            if body.agent:
                self.group.seat(body.walker.spot)
        elif errand.kind == Errand.KIND_DISMISS_GROUP:
            if body.agent:
                self.group.dismiss()
        else:
            body.following = errand.kind == Errand.KIND_FOLLOW
            self.group.release(body.name)
            body.begin(self._run(body, errand), errand)

    def _run(self, body: Body, errand: Errand) -> Task:
        usual = TOP_SPEED if errand.kind == Errand.KIND_DASH else USUAL_SPEED
        speed = clamp(errand.speed or usual, _SLOWEST, TOP_SPEED)
        match errand.kind:
            case Errand.KIND_UNSPECIFIED:
                return (yield from body.stop())
            case Errand.KIND_FOLLOW:
                return True
            case Errand.KIND_GO:
                return (yield from self._go(body, errand, speed))
            case Errand.KIND_LEAD if body.agent:
                return (yield from self._go(body, errand, speed))
            case Errand.KIND_DASH if errand.HasField("spot"):
                return (yield from self._dash(body, errand, speed))
            case Errand.KIND_SIT:
                return (yield from self._sit(body, errand, speed))
            case Errand.KIND_STAND:
                return (yield from body.walk(body.seat.access, None, speed) if body.seat else body.stop())
            case Errand.KIND_TURN if (outlook := self._outlook(body, errand)) is not None:
                return (yield from body.turn(outlook))
        return False

    def _go(self, body: Body, errand: Errand, speed: float) -> Task:
        walker, leads = body.walker, errand.kind == Errand.KIND_LEAD
        facing = errand.facing if errand.HasField("facing") else None
        place, seat = self.places.get(fold(errand.target)), self.seats.named(errand.target)
        if place:
            goal, facing = vector(place.at), place.facing if facing is None else facing
        elif seat:
            goal = seat.access
        elif other := self._other(body, errand.target):
            arrived = yield from self._approach(body, other, speed)
            if not arrived:
                return False
            goal = walker.at
        elif errand.target or not (leads or errand.HasField("spot")):
            return False
        else:
            wanted = vector(errand.spot) if errand.HasField("spot") else walker.at
            goal = complex(*self.routes.nearest(pair(wanted), pair(walker.at)))
        if not self.routes.reaches(pair(walker.at), pair(goal)):
            return False
        if leads:
            yield from body.rise()
            walker.go(goal, facing, speed)
            facing = walker.final_facing
            self.group.gather(Gathering(body, goal, facing, vector(place.sight) if place else goal))
        insist = leads and all(each.following for each in self._near(goal) if each is not body)
        return (yield from body.walk(goal, facing, speed, insist))

    def _dash(self, body: Body, errand: Errand, speed: float) -> Task:
        at, goal = pair(body.walker.at), point(errand.spot)
        if not (self.routes.is_clear(at, goal) and self.routes.is_free(goal)):
            goal = self.routes.nearest(goal, at)
        return body.dash(complex(*goal), errand.facing if errand.HasField("facing") else None, speed)

    def _approach(self, body: Body, other: Body, speed: float) -> Task:
        for _ in range(_APPROACHES):
            stood = other.walker.at
            goal = self._in_front_of(other, body)
            if goal is None or not (yield from body.walk(goal, other.walker, speed)):
                return False
            if abs(other.walker.at - stood) < 0.5:
                break
        body.walker.hold_outlook()
        return self.bodies.get(other.name) is other

    def _in_front_of(self, other: Body, body: Body) -> Vector | None:
        """Or as nearly in front as there is room."""
        at, front = other.walker.at, direction(other.walker.facing)
        for distance in (_TALKING_DISTANCE, 1.5 * _TALKING_DISTANCE):
            for turn in sorted(range(-150, 181, 30), key=abs):
                spot = at + front * cmath.rect(distance, math.radians(turn))
                if (
                    self._crowd.has_room_at(spot, body.walker)
                    and self.routes.is_clear(pair(at), pair(spot))
                    and self.routes.reaches(pair(body.walker.at), pair(spot))
                ):
                    return spot
        return None

    def _sit(self, body: Body, errand: Errand, speed: float) -> Task:
        at = body.walker.at
        if errand.target:
            seat = self.seats.named(errand.target)
        elif errand.HasField("spot"):
            seat = self.seats.nearest(vector(errand.spot), body.name, at)
        else:
            seat = body.seat or self.seats.nearest(at, body.name, at)
        if seat is None or not self.seats.is_open_to(seat, body.name, at):
            return False
        return (yield from body.sit(seat, speed))

    def _outlook(self, body: Body, errand: Errand) -> Outlook | None:
        if errand.HasField("facing"):
            return errand.facing
        if other := self._other(body, errand.target):
            return other.walker
        spot = vector(errand.spot) if errand.HasField("spot") else None
        towards = self._sights.get(fold(errand.target)) if errand.target else spot
        return None if towards is None else facing_of(towards - body.walker.at)

    def _near(self, at: Vector) -> list[Body]:
        return [body for body in self.bodies.values() if abs(body.walker.at - at) < 0.5]

    def _other(self, body: Body, name: str) -> Body | None:
        return None if name == body.name else self.bodies.get(name)

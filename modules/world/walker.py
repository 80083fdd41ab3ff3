"""One body's wishes about where to go and which way to face, kept to what legs can do."""

from __future__ import annotations

import cmath
import math
from typing import NamedTuple, TypeAlias

from kinesync.animation.easing import capped, clamp
from kinesync.world.geometry import turn_between
from kinesync.world.routes import Routes

from .vectors import RIGHT, Vector, direction, dot, facing_of, pair, unit
from .way import Way

USUAL_SPEED = 1.15
TOP_SPEED = 4.0
TURN_RATE = 200.0
"""Degrees a second."""
_TURN_ACCELERATION = 900.0
USUAL_AGILITY = 2.0
_DASH_AGILITY, _DASH_BRAKING = 8.0, 6.0
"""Metres a second squared."""
_DASH_EASING = 0.08
"""Seconds over which the braking fades, so that a dash does not overshoot."""
_DASH_TURNING = 2.0
"""As a multiple of a walker's."""
_BRAKING = 1.3
"""Metres a second squared, on arrival at a usual walk."""
_SHORT = 0.7
"""A way of fewer metres is stepped in any direction, without turning to it."""
_STEPPING_SPEED = 0.55
_THERE = 0.015
_NEAR_ENOUGH = 0.12
"""For somebody who is jostled."""
_GLANCE = 0.2
"""Seconds between looks at the way."""
_REPLAN = 3.0
_VEER = math.radians(50)
_RETURN_AFTER = 1.0
_RESIGN_AFTER = 30.0


class Steering(NamedTuple):
    """Metres and degrees a second, in the body's own directions."""

    forward: float
    left: float
    turn_left: float


class Walker:
    def __init__(self, at: Vector, facing: float, routes: Routes) -> None:
        self.at = at
        self.facing = math.remainder(facing, 360)
        self.velocity = 0j
        self.spot = at
        """Where it stands or is going. It comes back here after making way."""
        self.outlook: Outlook = self.facing
        self.speed = USUAL_SPEED
        self.agility = USUAL_AGILITY
        """The acceleration that it chooses, in metres a second squared."""
        self.dashing = False
        """It goes straight off in any direction, and faces its outlook all the way."""
        self.travelling = False
        self.tucked = False
        """At a seat, where it makes way for nobody."""
        self.squeezing = False
        """Walking past somebody who is."""
        self.steering: Steering | None = None
        self.way: Way | None = None
        self.hindrance = 0.0
        """From 0 to 1: how much of the speed that it wants others have lately cost it."""
        self.stalled = 0.0
        """Seconds since it last got any nearer."""
        self.undisturbed = math.inf
        """Seconds since it last made way."""
        self._routes = routes
        self._spin = 0.0
        self._coasting = False
        self._closest = math.inf
        self._next_glance = 0.0
        self._next_plan = _REPLAN

    @property
    def settled(self) -> bool:
        """It has arrived and turned."""
        return not self.travelling and abs(turn_between(self.facing, self.final_facing)) < 3

    @property
    def final_facing(self) -> float:
        return facing_of(self.outlook.at - self.at) if isinstance(self.outlook, Walker) else self.outlook

    def go(self, goal: Vector, outlook: Outlook | None = None, speed: float = USUAL_SPEED) -> bool:
        """False if there is no way. With no outlook, it ends facing the way that it came."""
        straight = self.dashing and self._routes.is_clear(pair(self.at), pair(goal))
        way = Way([self.at, goal], self._routes) if straight else Way.plan(self.at, goal, self._routes)
        if way is None:
            return False
        if outlook is None:
            outlook = self.facing if way.length < _SHORT else facing_of(goal - way.points[-2])
        self.spot, self.outlook, self.speed, self.travelling = goal, outlook, speed, True
        self.agility = _DASH_AGILITY if self.dashing else USUAL_AGILITY * max(1.0, speed / 1.6)
        self._take(way)
        return True

    def tuck(self, goal: Vector) -> None:
        """Step straight to a spot that is closer to the furniture than any route goes."""
        self.spot, self.travelling, self.tucked = goal, True, True
        self._take(Way([self.at, goal], self._routes))

    def halt(self) -> None:
        self.spot, self.outlook = self.at, self.facing
        self.travelling, self.dashing, self.way, self.steering = False, False, None, None
        self._coasting = bool(self.velocity)

    def hold_outlook(self) -> None:
        """Stop turning after somebody."""
        self.outlook = self.final_facing

    def wish(self, seconds: float) -> Vector:
        """The velocity that it would have with nobody about."""
        self.undisturbed += seconds
        if self.steering:
            return direction(self.facing) * (self.steering.forward - RIGHT * self.steering.left)
        if not self.travelling:
            self._keep_spot()
        if self.way:
            self._watch(self.way, seconds)
        return self._along(self.way) if self.way else 0j

    def veered(self, wish: Vector) -> Vector:
        """Whoever is held up bears right, so that those who meet head on pass each other."""
        if not self.way or self.tucked or self.squeezing or self.hindrance < 0.02:
            return wish
        return wish * cmath.rect(1, _VEER * self.hindrance * min(1.0, self.way.remaining(self.at) / 2))

    def move(self, velocity: Vector, wish: Vector, seconds: float) -> None:
        lost = 0.0
        if abs(wish) > 0.05:
            unhindered = self.velocity + capped(wish - self.velocity, self.agility * seconds)
            if dot(unhindered - velocity, unit(wish)) > 0.1 * self.agility * seconds:
                lost = clamp(1 - dot(velocity, wish) / abs(wish) ** 2, 0.0, 1.0)
        self.hindrance += (lost - self.hindrance) * min(1.0, seconds / 0.4)
        self.velocity = velocity
        self.at += velocity * seconds
        self._turn(seconds)
        if self.steering or self._coasting:
            self.spot, self._coasting = self.at, bool(velocity)

    def _take(self, way: Way) -> None:
        self.way, self.steering, self._coasting = way, None, False
        self.stalled, self._closest, self._next_glance, self._next_plan = 0.0, math.inf, 0.0, _REPLAN

    def _keep_spot(self) -> None:
        if self.undisturbed < _RETURN_AFTER:
            self.way = None
        elif self.way:
            if self.stalled > _RESIGN_AFTER:
                self.spot, self.way = self.at, None
        elif abs(self.spot - self.at) > _NEAR_ENOUGH:
            if way := Way.plan(self.at, self.spot, self._routes):
                self._take(way)
            else:
                self.spot = self.at

    def _watch(self, way: Way, seconds: float) -> None:
        """Notice arriving, getting nowhere, and being pushed off the way."""
        remaining = way.remaining(self.at)
        jostled = self.stalled > 1 and not self.tucked
        if remaining < (_NEAR_ENOUGH if jostled else _THERE) and abs(self.velocity) < 0.3:
            self.way, self.travelling = None, False
            return
        self.stalled += seconds
        if remaining < self._closest - 0.1:
            self._closest, self.stalled, self._next_plan = remaining, 0.0, _REPLAN
        self._next_glance -= seconds * max(1.0, abs(self.velocity))
        if self._next_glance > 0 or self.tucked:
            return
        self._next_glance = _GLANCE
        if not way.advance(self.at) or self.stalled > self._next_plan:
            self._next_plan = self.stalled + _REPLAN
            self.way = Way.plan(self.at, self.spot, self._routes) or way

    def _along(self, way: Way) -> Vector:
        remaining, heading = way.remaining(self.at), unit(way.aim - self.at)
        if self.dashing:
            eased = _DASH_BRAKING * _DASH_EASING
            return heading * min(self.speed, math.sqrt(eased**2 + 2 * _DASH_BRAKING * remaining) - eased)
        braking = _BRAKING * self.agility / 2
        speed = min(self.speed, math.sqrt(2 * braking * remaining), 0.08 + 3 * remaining)
        if self._steps(way):
            return heading * min(speed, _STEPPING_SPEED)
        # It turns on the spot towards what is behind it, and gathers speed as it comes round.
        return heading * speed * clamp(1.3 * dot(heading, direction(self.facing)), 0.0, 1.0)

    def _steps(self, way: Way) -> bool:
        short = _SHORT if self.travelling else 2 * _SHORT
        return way.remaining(self.at) < (short + 0.3 if way.length < short else 0.25)

    def _turn(self, seconds: float) -> None:
        haste = _DASH_TURNING if self.dashing else 1.0
        if self.steering:
            wanted = self.steering.turn_left
        else:
            wanted = haste * min(TURN_RATE, max(-TURN_RATE, 5 * self._turn_to_make()))
        most = haste**2 * _TURN_ACCELERATION * seconds
        self._spin += min(most, max(-most, wanted - self._spin))
        self.facing = math.remainder(self.facing + self._spin * seconds, 360)
        if self.steering:
            self.outlook = self.facing

    def _turn_to_make(self) -> float:
        if not self.way or self.dashing or self._steps(self.way):
            turn = turn_between(self.facing, self.final_facing)
            return turn if abs(turn) > (0.5 if self._spin else 2.5) else 0.0
        heading = unit(self.way.aim - self.at)
        # Being jostled does not turn it: only travel that gets it somewhere does.
        onward = max(0.0, dot(self.velocity, heading))
        turn = turn_between(self.facing, facing_of(0.25 * heading + onward * self.velocity))
        return turn if abs(turn) > 20 * self.hindrance else 0.0


Outlook: TypeAlias = float | Walker
"""A way to face, or somebody to keep facing."""

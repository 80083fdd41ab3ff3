"""Where a simulated speaker looks. Like many a real one, it favours the front and one side."""

import math
from collections.abc import Iterable

from numpy.random import Generator

from kinesync.animation.spatial import Vector
from kinesync.messages import Scene
from kinesync.world.geometry import ahead, facing_towards, point, turn_between

_SEATED_EYES = 0.76
"""Metres above the seat."""
_AT_SLIDE, _AT_FLOOR = 0.06, 0.1
"""The chances, for each glance."""
_ON_A_FACE, _ELSEWHERE = (1.5, 4.0), (1.0, 2.5)
"""Seconds."""
_FURTHER, _ASIDE = 2.5, 30.0
"""The metres, and the degrees towards the other side, over which a listener's chance falls to 37 %."""


class Glances:
    def __init__(self, scene: Scene, rng: Generator) -> None:
        self._rng = rng
        self._spot, self._facing = point(scene.entrance), scene.entrance_facing
        self._screen = next((each.at for each in scene.pictures if each.style == "screen"), None)
        self._seats = {seat.name: seat for seat in scene.seats}
        self._favoured_side = rng.choice((-1, 1))
        self._remaining = 0.0
        self._point = self._on_the_floor()

    def step(self, dt: float, taken_seats: Iterable[str]) -> Vector:
        self._remaining -= dt
        if self._remaining <= 0:
            seats, chance = (
                [self._seats[name] for name in taken_seats if name in self._seats],
                self._rng.random(),
            )
            if chance < _AT_SLIDE:
                self.turn_to_the_slide()
            elif chance < _AT_SLIDE + _AT_FLOOR or not seats:
                self._hold(self._on_the_floor(), _ELSEWHERE)
            else:
                self._hold(self._a_face(seats), _ON_A_FACE)
        return self._point

    def turn_to_the_slide(self) -> None:
        if screen := self._screen:
            self._hold((screen.x, screen.y, screen.z), _ELSEWHERE)

    def _hold(self, at: Vector, seconds: tuple[float, float]) -> None:
        self._point, self._remaining = at, self._rng.uniform(*seconds)

    def _on_the_floor(self) -> Vector:
        x, z = ahead(self._spot, self._facing, 1.3, self._rng.uniform(-0.5, 0.5))
        return x, 0.0, z

    def _a_face(self, seats: list[Scene.Seat]) -> Vector:
        # With Gumbel noise, the best score is a draw in proportion to its exponential.
        seat = max(seats, key=lambda seat: self._appeal(seat) + self._rng.gumbel())
        return seat.at.x, seat.height + _SEATED_EYES, seat.at.z

    def _appeal(self, seat: Scene.Seat) -> float:
        left = turn_between(self._facing, facing_towards(self._spot, point(seat.at)))
        return float(
            min(self._favoured_side * left, 15) / _ASIDE - math.dist(self._spot, point(seat.at)) / _FURTHER
        )

"""Who has which seat."""

from dataclasses import dataclass

from kinesync.messages import Occupancy, Scene
from kinesync.schema import fold
from kinesync.world.routes import Routes

from .vectors import Vector, direction, pair, vector

_FEET = 0.40
"""Metres in front of the seat's middle."""


@dataclass(eq=False)
class Seat:
    name: str
    at: Vector
    facing: float
    height: float
    access: Vector
    sitter: str = ""
    """Who is on it, or on the way."""
    occupied: bool = False

    @property
    def feet(self) -> Vector:
        return self.at + _FEET * direction(self.facing)

    def occupancy(self) -> Occupancy:
        taken = Occupancy.STATE_OCCUPIED if self.occupied else Occupancy.STATE_ASSIGNED
        return Occupancy(
            body=self.name, state=taken if self.sitter else Occupancy.STATE_FREE, sitter=self.sitter
        )

    def release(self) -> None:
        self.sitter, self.occupied = "", False


class Seats:
    def __init__(self, scene: Scene, routes: Routes) -> None:
        self._routes = routes
        self.all = [
            Seat(each.name, vector(each.at), each.facing, each.height, vector(each.access))
            for each in scene.seats
        ]
        self._named = {fold(seat.name): seat for seat in self.all}

    def named(self, name: str) -> Seat | None:
        return self._named.get(fold(name))

    def is_open_to(self, seat: Seat, body: str, start: Vector) -> bool:
        """It is free or already theirs, they can get to it, and there is room for their feet."""
        return (
            seat.sitter in ("", body)
            and self._routes.is_clear(pair(seat.access), pair(seat.feet))
            and self._routes.reaches(pair(start), pair(seat.access))
        )

    def nearest(self, spot: Vector, body: str, start: Vector) -> Seat | None:
        by_distance = sorted(self.all, key=lambda seat: abs(seat.at - spot))
        return next((seat for seat in by_distance if self.is_open_to(seat, body, start)), None)

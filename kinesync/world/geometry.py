"""What a scene's things take up on the floor, and where they are to be seen."""

import math
from typing import TypeAlias

from ..messages import Position, Scene, Spot

Point: TypeAlias = tuple[float, float]
"""x and z."""
Outline: TypeAlias = list[Point]

SEAT_SIZE = 0.44
"""Metres, across and from front to back."""
NET_OVERHANG = 0.5
"""Metres from each side line out to the net's post."""


def point(spot: Spot | Position) -> Point:
    return spot.x, spot.z


def ahead(origin: Point, facing: float, forward: float, left: float = 0.0) -> Point:
    """The point that is so many metres from somebody who faces this way."""
    sine, cosine = math.sin(math.radians(facing)), math.cos(math.radians(facing))
    return origin[0] + forward * sine + left * cosine, origin[1] + forward * cosine - left * sine


def facing_towards(origin: Point, goal: Point) -> float:
    return math.degrees(math.atan2(goal[0] - origin[0], goal[1] - origin[1]))


def turn_between(facing: float, wanted: float) -> float:
    """Degrees to the left, the short way round."""
    return math.remainder(wanted - facing, 360)


def rectangle(middle: Point, facing: float, width: float, depth: float) -> Outline:
    corners = ((-1, -1), (-1, 1), (1, 1), (1, -1))
    return [ahead(middle, facing, forward * depth / 2, left * width / 2) for forward, left in corners]


def solids(scene: Scene) -> list[Outline]:
    """The walls, obstacles, seats and any net."""
    return [
        *map(_wall_outline, scene.walls),
        *(rectangle(point(each.at), each.facing, each.width, each.depth) for each in scene.obstacles),
        *(rectangle(point(seat.at), seat.facing, SEAT_SIZE, SEAT_SIZE) for seat in scene.seats),
        *(
            [rectangle((0, 0), 0, scene.court.width + 2 * NET_OVERHANG, 0.06)]
            if scene.HasField("court")
            else []
        ),
    ]


def sights(scene: Scene) -> dict[str, tuple[float, float, float]]:
    """For each name, the point to look or point at."""
    return (
        {seat.name: (seat.at.x, seat.height, seat.at.z) for seat in scene.seats}
        | {each.name: (each.at.x, 0.8 * each.height, each.at.z) for each in scene.obstacles}
        | {each.name: (each.at.x, each.at.y, each.at.z) for each in scene.pictures}
        | {each.name: (each.sight.x, each.sight.y, each.sight.z) for each in scene.places}
    )


def _wall_outline(wall: Scene.Wall) -> Outline:
    """It overhangs each end by half its thickness, so that two walls close their corner."""
    start, end = point(wall.start), point(wall.end)
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    length = math.dist(start, end) + wall.thickness
    return rectangle(middle, facing_towards(start, end), wall.thickness, length)

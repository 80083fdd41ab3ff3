"""Hard cases for a crowd, and a judge of them that shares no geometry with the routes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import shapely
from numpy.random import Generator
from numpy.typing import NDArray

from kinesync.messages import Scene, Spot
from kinesync.world.geometry import Point, point, solids
from kinesync.world.routes import Routes
from kinesync_modules.world.crowd import Crowd

STEP = 0.05

Case: TypeAlias = tuple[Scene, list[complex], list[complex]]
"""With the starts and the goals."""


def room(width: float, depth: float) -> Scene:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return Scene(floor=[Spot(x=x * width / 2, z=z * depth / 2) for x, z in corners])


def add_wall(scene: Scene, start: Point, end: Point, thickness: float = 0.15) -> None:
    first, last = (Spot(x=x, z=z) for x, z in (start, end))
    scene.walls.add(start=first, end=last, thickness=thickness, height=3)


def two_rooms(side: float, door: float) -> Scene:
    """A wall along x = 0, with an opening of `door` metres in its middle."""
    scene = room(2 * side, side)
    for sign in (-1, 1):
        add_wall(scene, (0, sign * (door / 2 + 0.075)), (0, sign * side / 2))
    return scene


def scatter(
    count: int, low: Point, high: Point, rng: Generator, fits: Callable[[Point], bool] = lambda at: True
) -> list[complex]:
    spots: list[complex] = []
    while len(spots) < count:
        at = complex(*rng.uniform(low, high))
        if all(abs(at - other) > 0.7 for other in spots) and fits((at.real, at.imag)):
            spots.append(at)
    return spots


def random_goals(count: int, rng: Generator) -> Case:
    half = 3 + count**0.5 * 0.6
    scene = room(2 * half, 2 * half)
    for x, z in rng.uniform(1 - half, half - 1, (6 + count // 8, 2)):
        width, depth = rng.uniform(0.5, 2, 2)
        scene.obstacles.add(at=Spot(x=x, z=z), width=width, depth=depth, facing=rng.uniform(0, 180))
    routes = Routes(scene)
    hall = routes.floor.buffer(-0.6)
    middle = max(shapely.get_parts(hall), key=lambda part: part.area).representative_point().coords[0]
    starts, goals = (
        scatter(count, (-half, -half), (half, half), rng, lambda at: routes.reaches(middle, at))
        for _ in range(2)
    )
    return scene, starts, goals


def perfect_ring(count: int, rng: Generator) -> Case:
    """The seed only turns it."""
    radius = max(3, 0.8 * count / (2 * np.pi))
    starts = radius * np.exp(2j * np.pi * (np.arange(count) / count + rng.uniform()))
    return room(2 * radius + 4, 2 * radius + 4), starts.tolist(), (-starts).tolist()


def ring(count: int, rng: Generator) -> Case:
    scene, starts, goals = perfect_ring(count, rng)
    return scene, [at + complex(*rng.uniform(-0.05, 0.05, 2)) for at in starts], goals


def door(count: int, rng: Generator) -> Case:
    side = 4 + count**0.5
    starts, goals = (
        scatter(count, (1.5, 0.5 - side / 2), (side - 0.5, side / 2 - 0.5), rng) for _ in range(2)
    )
    return two_rooms(side, 1.0), [-at for at in starts], goals


def two_way_door(count: int, rng: Generator) -> Case:
    scene, starts, goals = door(count, rng)
    signs = np.resize([1, -1], count)
    return scene, (signs * starts).tolist(), (signs * goals).tolist()


CASES = (random_goals, ring, perfect_ring, door, two_way_door)


@dataclass
class Outcome:
    scene: Scene
    goals: list[complex]
    tracks: NDArray[np.complex128]
    """Steps by bodies, as x + zj."""
    facings: NDArray[np.float64]

    @property
    def seconds(self) -> float:
        return len(self.tracks) * STEP

    @property
    def arrived(self) -> int:
        """How many are within 0.25 m of their goals at the very end."""
        return int(np.sum(abs(self.tracks[-1] - self.goals) < 0.25))

    @property
    def closest(self) -> float:
        one, other = np.triu_indices(len(self.goals), 1)
        return float(min(abs(at[one] - at[other]).min() for at in self.tracks))

    @property
    def clearance(self) -> float:
        """From any track to a solid or the floor's edge. It is 0 if one enters or crosses either."""
        edge = shapely.LinearRing(map(point, self.scene.floor))
        forbidden = shapely.union_all([edge, *map(shapely.Polygon, solids(self.scene))])
        lines = shapely.linestrings(np.stack([self.tracks.T.real, self.tracks.T.imag], axis=-1))
        return float(np.min(shapely.distance(forbidden, lines)))


def set_off(scene: Scene, starts: list[complex], goals: list[complex], speed: float = 1.15) -> Crowd:
    crowd = Crowd(Routes(scene))
    for start, goal in zip(starts, goals, strict=True):
        assert crowd.add(start, 0).go(goal, speed=speed)
    return crowd


def walk(
    scene: Scene, starts: list[complex], goals: list[complex], speed: float = 1.15, limit: float = 600
) -> Outcome:
    crowd = set_off(scene, starts, goals, speed)
    tracks: list[list[complex]] = []
    facings = []
    while len(tracks) * STEP < limit:
        tracks.append([walker.at for walker in crowd.walkers])
        facings.append([walker.facing for walker in crowd.walkers])
        if all(each.settled and not each.way and abs(each.at - each.spot) < 0.25 for each in crowd.walkers):
            break
        crowd.step(STEP)
    return Outcome(scene, goals, np.array(tracks), np.array(facings))

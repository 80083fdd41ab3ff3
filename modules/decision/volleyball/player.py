"""One player, as an interaction sees and works it."""

import math

from numpy.random import Generator

from kinesync.animation.spatial import Vector
from kinesync.messages import Match, Whereabouts
from kinesync.world.court import Half, position_spot
from kinesync.world.geometry import Point

from .game import Game
from .limbs import Swing
from .sight import Sight

SPRINT, JOG = 4.0, 3.0
"""Metres a second."""


class Wishes:
    """What an interaction has asked for in this tick."""

    run: tuple[Point, float, float] | None = None
    seat: Point | None = None
    look: Vector | None = None
    swing: Swing | None = None
    movement = ""


class Player:
    """What it is asked to do holds for one tick. The public part is what docs/volleyball.md lists."""

    def __init__(self, body: str, game: Game, sight: Sight, rng: Generator, skill: float) -> None:
        self.body = body
        self.game, self.sight, self.rng, self.skill = game, sight, rng, skill
        self.now = 0.0
        self.where = Whereabouts()
        self.has_ball = False
        self.half: Half | None = None
        """None unless it is on the court."""
        self.team: list[str] = []
        self.wishes = Wishes()
        self.take_note()

    def take_note(self) -> None:
        """Of the referee's line-ups."""
        self.half = Half.of(self.body, self.match)
        self.team = list(self.half.team(self.match).players) if self.half else []

    @property
    def match(self) -> Match:
        return self.game.match

    @property
    def at(self) -> Point:
        return self.where.x, self.where.z

    @property
    def ball(self) -> Vector | None:
        """Where it takes the ball to be, if it has ever seen it."""
        return self.sight.ball.at(self.now) if self.sight.ball else None

    @property
    def others(self) -> dict[str, Point]:
        """Where it last saw each of them."""
        return self.sight.others

    @property
    def people(self) -> set[str]:
        return self.game.people

    def post(self, body: str) -> Point:
        """Where somebody of its own team waits for the ball."""
        assert self.half
        return position_spot(self.game.court, self.half, self.team.index(body) + 1, len(self.team))

    def place_of(self, body: str) -> Point:
        """Where it saw a team-mate last, or else supposes them to be."""
        return self.others.get(body) or self.post(body)

    def distance_to(self, spot: Point) -> float:
        return math.dist(self.at, spot)

    def run_to(self, spot: Point, facing: float, speed: float = JOG) -> None:
        self.wishes.run = spot, facing, speed

    def look_at(self, point: Vector) -> None:
        self.wishes.look = point

    def perform(self, movement: str) -> None:
        self.wishes.movement = movement

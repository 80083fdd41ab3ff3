"""The module `world.navigation`."""

import copy
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from kinesync import KinesyncError, Module, every, on
from kinesync.animation.easing import clamp
from kinesync.errors import suggest
from kinesync.extras import require_extra
from kinesync.messages import Drive, Engagement, Errand, Occupancy, Presence, Scene, Whereabouts
from kinesync.schema import Schema, fold
from kinesync.world import load_scene

from .memory import restore, snapshot
from .roster import Roster
from .vectors import pair, vector
from .world import World

_LONGEST_TICK = 0.25
"""Seconds. After a longer stall, bodies are late rather than somewhere else."""
_LONGEST_TEXT = 200
_MOST_WAITING = 100
_FULL = "The world is full, so visitors wait. Raise `most_visitors`, or enlarge the scene."


def _name_or_spot(written: Any) -> Any:
    match written:
        case str() | int() | None:
            return written
        case [int() | float(), int() | float()]:
            return written
    raise ValueError("write the name of a place or a seat here, or two numbers, as in [x, z]")


class Agent(Schema):
    name: str = Field(default="", max_length=_LONGEST_TEXT)
    """What it is called. By default, its body's name."""
    at: Annotated[str | tuple[float, float] | None, BeforeValidator(_name_or_spot)] = None
    """Where it starts: a place, a seat, or [x, z]. By default, at the entrance."""
    facing: float | None = Field(default=None, ge=-360, le=360)
    """Degrees to the left of +Z. By default, as its place or seat faces."""


class WorldNavigation(Module):
    """Keeps everybody in a scene, and walks them where they are sent without collisions."""

    class Settings(Module.Settings):
        scene: Path
        """The scene file."""
        agents: dict[str, Agent] = Field(default_factory=dict, max_length=200)
        """For each agent's body: its `name`, `at` (a place, a seat or [x, z]) and `facing`."""
        listeners: int = Field(0, ge=0, le=200)
        """Further agents, `listener-1` and so on, who start on the scene's first seats."""
        spacing: float = Field(0.9, ge=0.6, le=5)
        """Metres between those in the first row of a group that follows a leader."""
        rate: float = Field(20, ge=5, le=60)
        """How often a second each body's whereabouts are sent."""
        most_visitors: int = Field(100, ge=0, le=200)
        """Any more wait until somebody leaves."""
        avoidance: bool = True
        """Without it, bodies pass through each other, but through nothing else."""
        pace: float = Field(1, ge=0.5, le=2.8)
        """Multiplies a driven visitor's speed and acceleration. From 2, they are nearly as fast any way."""

    settings: Settings
    publishes = (Scene, Presence, Whereabouts, Occupancy)

    def setup(self) -> None:
        require_extra("world", "Navigation")
        settings = self.settings
        self._world = World(load_scene(settings.scene), settings.spacing, settings.avoidance, settings.pace)
        self._agents = self.settings.agents | self._listeners()
        self._roster = Roster()
        self._announced: dict[str, Presence] = {}
        self._sitters: dict[str, tuple[str, bool]] = {}
        self._full = False
        """Somebody has been turned away since the last roll call."""
        self._kept = self.recall("world")
        if self._kept:
            restore(self._world, self._roster, self._kept)
        for body, agent in self._agents.items():
            if body not in self._world.bodies:
                self._bring(body, agent)

    def start(self) -> None:
        self._ticked = self.now
        self.publish(self._world.scene)
        for body, agent in self._agents.items():
            presence = Presence(body=body, kind=Presence.KIND_AGENT, status=Presence.STATUS_HERE)
            presence.name, presence.anonymous = agent.name or body, body not in self.settings.agents
            self.publish(presence)
        self.call_roll()
        self._report_seats()

    @on("orders", Presence)
    def note_presence(self, presence: Presence) -> None:
        body = presence.body
        if not body or body in self._agents or max(len(body), len(presence.name)) > _LONGEST_TEXT:
            self.losses.malformed += 1
        elif (
            body in self._roster.claims
            or len(self._roster.claims) < self.settings.most_visitors + _MOST_WAITING
        ):
            self._roster.note(presence)
            self._admit(body)
        else:
            self.losses.skipped += 1

    @on("orders", Errand)
    def run_errand(self, errand: Errand) -> None:
        self._world.order(errand)

    @on("orders", Drive)
    def drive(self, drive: Drive) -> None:
        self._world.drive(drive)

    @on("engagement", Engagement)
    def note_engagement(self, engagement: Engagement) -> None:
        self._world.group.note_engagement(engagement.body, clamp(engagement.level, 0.0, 1.0))

    @every(hz="rate")
    def tick(self) -> None:
        seconds, self._ticked = self.now - self._ticked, self.now
        self._world.step(min(seconds, _LONGEST_TICK))
        for body in self._world.bodies.values():
            self.publish(body.whereabouts())
        self._report_seats()

    @every(hz=1)
    def call_roll(self) -> None:
        self._roster.listen(self.hears, self.now)
        self._full = False
        for body in {**self._world.bodies, **self._roster.claims}:
            if body not in self._agents:
                self._admit(body)
        self.problem = _FULL if self._full else ""
        if (present := snapshot(self._world, self._roster)) != self._kept:
            self._kept = present
            self.remember("world", present)

    def _listeners(self) -> dict[str, Agent]:
        seats, count = self._world.scene.seats, self.settings.listeners
        if count > len(seats):
            raise KinesyncError(f"the scene has {len(seats)} seats, too few for {count} listeners. Add some.")
        return {f"listener-{number}": Agent(at=seat.name) for number, seat in enumerate(seats[:count], 1)}

    def _bring(self, body: str, agent: Agent) -> None:
        world, scene = self._world, self._world.scene
        at, facing, seat = vector(scene.entrance), scene.entrance_facing, ""
        if isinstance(agent.at, tuple):
            at, facing = complex(*agent.at), 0.0
        elif agent.at is not None:
            if place := world.places.get(fold(agent.at)):
                at, facing = vector(place.at), place.facing
            elif chosen := world.seats.named(agent.at):
                at, seat = chosen.access, chosen.name
            else:
                names = [place.name for place in scene.places] + [seat.name for seat in scene.seats]
                cause = f"'{body}' is to start at '{agent.at}', but the scene has no such place or seat."
                raise KinesyncError(f"{cause} {suggest(agent.at, names)}")
        facing = facing if agent.facing is None else agent.facing
        on_floor = agent.at is None or world.routes.is_free(pair(at))
        entered = world.enter(body, at, facing, agent=True, seat=seat) if on_floor else None
        if entered is None or (seat and not entered.sitting):
            raise KinesyncError(f"there is no room for '{body}' where it is to start. Change its 'at'.")

    def _admit(self, body: str) -> None:
        """Bring the world, and what everybody has been told, into line with the roster."""
        world, presence = self._world, self._roster.presence(body)
        if presence is None:
            if body in world.bodies:
                world.leave(body)
                gone = self._announced.pop(body, Presence(body=body))
                gone.status = Presence.STATUS_GONE
                self.publish(gone, time=self.now)
            return
        if body not in world.bodies and not self._full:
            welcome = len(self._announced) < self.settings.most_visitors
            entrance = vector(world.scene.entrance), world.scene.entrance_facing
            self._full = not (welcome and world.enter(body, *entrance))
        if body in world.bodies and presence != self._announced.get(body):
            self._announced[body] = copy.copy(presence)
            self.publish(presence, time=self.now)

    def _report_seats(self) -> None:
        for seat in self._world.seats.all:
            if self._sitters.get(seat.name) != (seat.sitter, seat.occupied):
                self._sitters[seat.name] = seat.sitter, seat.occupied
                self.publish(seat.occupancy())

"""The module `world.ball`."""

from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from kinesync import Module, every, on
from kinesync.messages import Ball, Headset, Input, Match, Presence, Skeleton, Stroke, Touch, Whereabouts
from kinesync.schema import Schema
from kinesync.world.court import TEAM_SIZE, Half, load_scene_with_court
from kinesync.world.scene_format import Colour

from .game import Game
from .hall import Hall, lies_still
from .hands import Figure
from .lineup import Lineup
from .memory import restore, snapshot
from .referee import Referee

_LONGEST_TICK = 0.1
"""Seconds. After a longer stall, the ball is late rather than somewhere else."""
_AT_REST_EVERY = 0.2
_CATCHING_UP = 1.0
"""Seconds that a restarted module takes to hear who is here."""
_ARRIVING = 3.0
"""Seconds at the start in which nobody is missed."""
_SHORTEST_FLIGHT = 0.01


class Team(Schema):
    name: str = Field(min_length=1, max_length=40)
    """What the scoreboard calls it."""
    colour: Colour
    """Of its jerseys."""
    players: list[str] = Field(min_length=1, max_length=TEAM_SIZE)
    """Its agents' bodies, from position 1, which serves first."""


class BallWorld(Module):
    """Flies a volleyball, lets hands play it, and keeps the rules, the score and the line-ups."""

    class Settings(Module.Settings):
        scene: Path
        """The scene file. It must have a `court`."""
        near: Team
        """The team on the half where z is positive: its `name`, `colour` and one to six `players`."""
        far: Team
        """The other team."""
        points: int = Field(25, ge=1, le=1000)
        """A set goes to whoever has so many, and two more than the others."""
        handover: bool = True
        """Somebody has to fetch the ball after a point. Without it, the ball is put in the server's hands."""
        assist: float = Field(0.7, ge=0, le=1)
        """How far a ball off a tracked hand is bent towards a playable one: from 0, not at all, to 1."""
        patience: float = Field(30, ge=5, le=3600)
        """Seconds that a server has with the ball before being passed over."""

        @model_validator(mode="after")
        def _tell_teams_apart(self) -> Self:
            players = self.near.players + self.far.players
            if twice := next((body for body in players if players.count(body) > 1), None):
                raise ValueError(f"'{twice[:60]}' is in the teams twice. Give each player one place")
            if self.near.name == self.far.name:
                raise ValueError(f"both teams are called '{self.near.name}'. Rename one")
            return self

    settings: Settings
    publishes = (Ball, Match, Touch)
    needs = ("world", "bodies")

    def setup(self) -> None:
        settings, scene = self.settings, load_scene_with_court(self.settings.scene)
        referee = Referee(
            scene.court,
            Lineup(settings.near.players, settings.far.players),
            settings.points,
            settings.patience,
        )
        self._game = Game(Hall(scene), referee, settings.assist, settings.handover)
        self._figures = self._game.figures
        self._teams = {Half.NEAR: settings.near, Half.FAR: settings.far}
        self._announced = Match()
        self._kept = self.recall("game")
        if self._kept:
            restore(self._game, self._kept)

    def start(self) -> None:
        self._began = self._ticked = self._next_ball = self.now
        self._informed_at = self.now + (_CATCHING_UP if self._kept else 0)

    @on("world", Presence)
    def note_presence(self, presence: Presence) -> None:
        if presence.status != Presence.STATUS_HERE:
            self._figures.pop(presence.body, None)
        elif presence.body not in self._figures:
            self._figures[presence.body] = Figure(person=presence.kind != Presence.KIND_AGENT)

    @on("world", Whereabouts)
    def note_whereabouts(self, where: Whereabouts) -> None:
        if figure := self._figures.get(where.body):
            figure.stand(where)

    @on("bodies", Skeleton)
    def note_pose(self, skeleton: Skeleton) -> None:
        if figure := self._figures.get(skeleton.body):
            figure.pose(skeleton)

    @on("tracked", Skeleton)
    def note_tracking(self, skeleton: Skeleton) -> None:
        if figure := self._figures.get(skeleton.body):
            figure.track(skeleton, self.now)

    @on("tracked", Headset)
    def note_headset(self, headset: Headset) -> None:
        if figure := self._figures.get(headset.body):
            figure.wear(headset, self.now)

    @on("players", Stroke)
    def note_stroke(self, stroke: Stroke) -> None:
        flies = stroke.kind not in (Stroke.KIND_UNSPECIFIED, Stroke.KIND_TAKE)
        known = stroke.kind in Stroke.Kind.values()
        if known and not (flies and stroke.flight < _SHORTEST_FLIGHT):
            self._game.intend(stroke)
        else:
            self.losses.malformed += 1

    @on("players", Input)
    def note_input(self, used: Input) -> None:
        if used.control == "ball.play":
            self._game.press(used.body)
        elif used.control == "team.swap":
            self._game.referee.lineup.ask_to_swap(used.body)

    @every(hz=60)
    def tick(self) -> None:
        game, now = self._game, self.now
        seconds, self._ticked = now - self._ticked, now
        if seconds <= 0:
            return
        before = game.ball
        touch = game.step(now, min(seconds, _LONGEST_TICK))
        if touch or game.holder or not lies_still(before) or now >= self._next_ball:
            (x, y, z), (across, up, along) = game.ball.at.tolist(), game.ball.velocity.tolist()
            ball = Ball(body=game.holder, x=x, y=y, z=z, velocity_x=across, velocity_y=up, velocity_z=along)
            self.publish(ball)
            self._next_ball = now + _AT_REST_EVERY
        if touch:
            self.publish(touch)
        if touch or game.referee.phase != self._announced.phase:
            self._announce()

    @every(hz=5)
    def call_roll(self) -> None:
        if self.now >= self._informed_at:
            self._game.call_roll()
            self._announce()

    @every(hz=1)
    def take_stock(self) -> None:
        agents = self.settings.near.players + self.settings.far.players
        missing = [body for body in self._game.missing() if body in agents]
        mend = "Add them to the world's `agents`."
        is_overdue = missing and self._figures and self.now - self._began > _ARRIVING
        self.problem = f"Play waits for {', '.join(missing)}. {mend}" if is_overdue else ""
        self._keep()

    def _announce(self) -> None:
        referee = self._game.referee
        match = Match(
            body=referee.lineup.server,
            phase=referee.phase,
            near=self._team(Half.NEAR),
            far=self._team(Half.FAR),
            rally=referee.rally,
            toucher=referee.toucher,
            touches=referee.touches,
            scorer=self._teams[referee.scorer].name if referee.scorer else "",
            reason=referee.reason,
            tracked=[body for body, figure in self._figures.items() if figure.is_tracked(self.now)],
        )
        if match != self._announced:
            self._announced.CopyFrom(match)
            self.publish(match)
            if not referee.in_rally:
                self._keep()

    def _team(self, half: Half) -> Match.Team:
        referee, team = self._game.referee, self._teams[half]
        return Match.Team(
            name=team.name,
            colour=team.colour,
            players=referee.lineup.players(half),
            reserves=referee.lineup.reserves(half),
            points=referee.points[half],
            sets=referee.sets[half],
        )

    def _keep(self) -> None:
        if (present := snapshot(self._game)) != self._kept:
            self._kept = present
            self.remember("game", present)

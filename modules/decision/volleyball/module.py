"""`decision.volleyball`."""

from pathlib import Path

from pydantic import Field

from kinesync import Module, every, on
from kinesync.messages import (
    Ball,
    Decision,
    Drive,
    Errand,
    Headset,
    Input,
    Match,
    Presence,
    Skeleton,
    Stroke,
    Targets,
    Touch,
    Whereabouts,
)
from kinesync.world.court import TEAM_SIZE, load_scene_with_court

from .athletes import Agent, Avatar
from .game import Game
from .planner import load_interaction
from .sight import Hall

_RATE = 30
_TURNS = 2
"""An agent who is not making a stroke thinks once in so many ticks."""


class VolleyballDecision(Module):
    """Plays volleyball with the world's agents, and lends a hand to people who play with keys."""

    class Settings(Module.Settings):
        scene: Path
        """The world's scene file."""
        skill: float = Field(0.65, ge=0, le=1)
        """From 0 to 1. Skilled agents react sooner, judge the ball better and aim more truly."""
        gaze: bool = True
        """Whether agents are seen to look at the ball and at each other."""
        handover: bool = True
        """Whether agents fetch the ball for the server. Set it as in `world.ball`."""
        interactions: list[Path] = Field(default_factory=list, max_length=100)
        """Further things for agents to do, each as `my_file.py:MyInteraction`."""

    settings: Settings
    publishes = (Errand, Stroke, Targets, Decision)
    needs = ("world", "own")

    def setup(self) -> None:
        scene = load_scene_with_court(self.settings.scene)
        self._added = [load_interaction(written) for written in self.settings.interactions]
        self._game, self._hall = Game(scene, handover=self.settings.handover), Hall()
        self._agents: dict[str, Agent] = {}
        self._avatars: dict[str, Avatar] = {}
        self._ticks = 0

    @on("world", Presence)
    def admit_or_drop(self, presence: Presence) -> None:
        body, game, hall, settings = presence.body, self._game, self._hall, self.settings
        game.people.discard(body)
        if presence.status == Presence.STATUS_GONE:
            for known in (self._agents, self._avatars, hall.bodies):
                known.pop(body, None)
        elif presence.kind != Presence.KIND_AGENT:
            if presence.status == Presence.STATUS_HERE:
                game.people.add(body)
            if body not in self._avatars:
                self._avatars[body] = Avatar(body, game, hall, self.rng.spawn(1)[0], self.publish)
        elif body not in self._agents:
            (rng,) = self.rng.spawn(1)
            self._agents[body] = Agent(
                body,
                game,
                hall,
                rng,
                self.publish,
                skill=settings.skill,
                gaze=settings.gaze,
                added=self._added,
            )

    @on("world", Whereabouts)
    def locate(self, where: Whereabouts) -> None:
        if where.body in self._agents or where.body in self._avatars:
            self._hall.bodies[where.body] = where

    @on("world", Ball)
    def follow_ball(self, ball: Ball) -> None:
        self._hall.balls.append(ball)

    @on("world", Match)
    def hear_referee(self, match: Match) -> None:
        if max(len(match.near.players), len(match.far.players)) > TEAM_SIZE:
            self.losses.malformed += 1
            return
        self._game.hear_referee(match, self.now)
        for athlete in (*self._agents.values(), *self._avatars.values()):
            athlete.player.take_note()

    @on("world", Touch)
    def hear_touch(self, touch: Touch) -> None:
        self._game.hear_touch(touch)

    @on("own", Skeleton)
    def feel(self, skeleton: Skeleton) -> None:
        if agent := self._agents.get(skeleton.body):
            agent.skeleton = skeleton

    @on("visitors", Input)
    def press(self, pressed: Input) -> None:
        if pressed.control == "ball.play" and (avatar := self._avatars.get(pressed.body)):
            avatar.keys.pressed = self.now

    @on("visitors", Drive)
    def steer(self, drive: Drive) -> None:
        if avatar := self._avatars.get(drive.body):
            avatar.keys.drive(drive, self.now)

    @on("visitors", Headset)
    def leave_alone(self, headset: Headset) -> None:
        """Whoever wears one walks by themselves."""
        if avatar := self._avatars.get(headset.body):
            avatar.in_headset.put(True, self.now)

    @every(hz=_RATE)
    def tick(self) -> None:
        now, placed = self.now, self._hall.bodies
        self._ticks += 1
        self._game.settle(now)
        for turn, (body, agent) in enumerate(self._agents.items(), self._ticks):
            if body in placed and (turn % _TURNS == 0 or agent.is_swinging):
                agent.step(now)
        for body, avatar in self._avatars.items():
            if body in placed:
                avatar.step(now, is_tracked=body in self._game.match.tracked)

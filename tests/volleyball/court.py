"""Made messages for the players by themselves, and a small game with a person at the keys."""

from typing import ClassVar

import numpy as np

from kinesync import Module, every, on
from kinesync.animation import Animator
from kinesync.body import to_skeleton
from kinesync.messages import (
    Ball,
    Decision,
    Drive,
    Errand,
    Input,
    Match,
    Position,
    Presence,
    Skeleton,
    Touch,
    Whereabouts,
)
from kinesync.runtime.inputs import Input as Wired
from kinesync.runtime.simulation import Simulation
from kinesync.runtime.spec import ModuleSpec
from kinesync.scenarios import scenarios
from kinesync.testing import Harness
from kinesync.wiring.plan import load_plan
from kinesync.world import load_scene
from kinesync.world.court import Half, position_spot
from kinesync.world.flight import Flight
from kinesync_modules.decision.volleyball.module import VolleyballDecision

SCENE = scenarios()["volleyball"].with_name("scene.yaml")
NEAR = [f"blue-{number}" for number in range(1, 7)]
FAR = [f"red-{number}" for number in range(1, 7)]
PERSON = "person"


class Statues:
    """Players who stand at their posts and face the net, whatever they ask of their bodies."""

    def __init__(self, near=NEAR, tracked=(), **settings):
        self.harness = Harness(VolleyballDecision, {"scene": SCENE, **settings})
        self.match = Match(near=Match.Team(players=near), far=Match.Team(players=FAR), tracked=tracked)
        court = load_scene(SCENE).court
        for half in Half:
            for position, body in enumerate(half.team(self.match).players, 1):
                kind = Presence.KIND_PERSON if body == PERSON else Presence.KIND_AGENT
                self.harness.send("world", Presence(body=body, kind=kind, status=Presence.STATUS_HERE))
                self.stand(body, position_spot(court, half, position), half.facing)

    def stand(self, body, spot, facing):
        self.harness.send("world", Whereabouts(body=body, x=spot[0], z=spot[1], facing=facing))
        pose = Animator({}, position=spot, facing=facing).step(0.01)
        self.harness.send("own", to_skeleton(pose, body))

    def call(self, phase, **fields):
        self.match.MergeFrom(Match(phase=phase, **fields))
        self.harness.send("world", self.match)

    def hit(self, toucher, start, goal, flight=1.5, touches=3, watch=0.7):
        self.call(Match.PHASE_RALLY, toucher=toucher, touches=touches)
        self.harness.send("world", Touch(body=toucher, at=Position(x=start[0], y=start[1], z=start[2])))
        self.show(Flight.between(np.array(start), np.array(goal), flight).after, watch)

    def lay(self, x, z, watch=0.7):
        self.show(lambda _: Flight(np.array([x, 0.105, z]), np.zeros(3)), watch)

    def show(self, ball_after, seconds):
        for frame in range(round(60 * seconds)):
            (x, y, z), (vx, vy, vz) = ball_after(frame / 60)
            self.harness.send("world", Ball(x=x, y=y, z=z, velocity_x=vx, velocity_y=vy, velocity_z=vz))
            self.harness.advance(1 / 60)

    def sent(self, kind, body):
        return [message for message in self.harness.published(kind) if message.body == body]

    def who(self, reason):
        """Those whose latest decision it is."""
        latest = {each.body: each.reason for each in self.harness.published(Decision)}
        return [body for body, doing in latest.items() if doing == reason]


class Page(Module):
    """Stands for the stage. A test reads what it has heard, and gives it what to send."""

    publishes = (Presence, Drive, Input, Errand)
    heard: ClassVar[list] = []
    outbox: ClassVar[list] = []

    @on("all", Match, Touch, Decision, Whereabouts, Skeleton)
    def keep(self, message):
        self.heard.append(message)

    @every(hz=20)
    def send(self):
        while self.outbox:
            self.publish(self.outbox.pop(0))


class SmallGame:
    """The scenario's own world, ball, players and crowd, with three a side."""

    def __init__(self, *settings, seed=0):
        specs = load_plan("volleyball", settings).specs
        world, ball = specs["world"].settings, specs["ball"].settings
        world["agents"] = {body: world["agents"][body] for body in NEAR[:3] + FAR[:3]}
        for team in ("near", "far"):
            ball[team]["players"] = ball[team]["players"][:3]
        names = ("world", "ball", "decision", "crowd")
        page = ModuleSpec("stage", f"{__name__}:Page", {}, {"all": Wired(names)})
        self.simulation = Simulation([*(specs[name] for name in names), page], seed=seed)
        Page.heard.clear()
        Page.outbox.clear()

    def send(self, message):
        Page.outbox.append(message)

    def heard(self, kind, /, **fields):
        matching = (each for each in Page.heard if isinstance(each, kind))
        return [each for each in matching if all(getattr(each, k) == v for k, v in fields.items())]

    def until(self, kind, /, within=15, that=lambda _: True, **fields):
        """The next such message."""
        deadline = self.simulation.now + within
        while self.simulation.now < deadline:
            Page.heard.clear()
            self.simulation.run_until(self.simulation.now + 0.05)
            if found := next(filter(that, self.heard(kind, **fields)), None):
                return found
        raise AssertionError(f"no {kind.__name__} with {fields} in {within} s")

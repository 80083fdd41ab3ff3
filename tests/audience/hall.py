"""The lecture room with made messages: around the module, and around its plain classes."""

import math
from functools import cache
from pathlib import Path

import numpy as np

from kinesync.animation import Animator, social_movements
from kinesync.body import to_skeleton
from kinesync.messages import Gaze, Input, Lecture, Listener, Occupancy, Presence
from kinesync.testing import Harness
from kinesync.world import load_scene
from kinesync_modules.decision.audience.audience import Audience
from kinesync_modules.decision.audience.casting import cast
from kinesync_modules.decision.audience.markers import Speaker
from kinesync_modules.decision.audience.module import AudienceDecision
from kinesync_modules.decision.audience.settings import AudienceSettings
from kinesync_modules.decision.audience.view import Ray
from kinesync_modules.decision.gaze import Eyeline

SCENE = load_scene(Path(__file__).parents[2] / "scenarios/audience/scene.yaml")
SPEAKER = Speaker((-1.2, 1.6, -4.3), (-1.2, 1.15, -4.3), (-1.2, 0.08, -4.3))
SCREEN, FLOOR, CEILING = (1.6, 2.1, -5.9), (-1.2, 0.0, -3.6), (-1.2, 3.6, -4.2)
DT = 0.05


def ray_to(point, origin=SPEAKER.eyes):
    length = math.dist(point, origin)
    return Ray(origin, tuple((b - a) / length for a, b in zip(origin, point, strict=True)), Gaze.BASIS_HEAD)


def seating(count):
    return {seat.name: f"listener-{number}" for number, seat in enumerate(SCENE.seats[:count], 1)}


class Room:
    """The plain classes."""

    def __init__(self, count=30, seed=0, **settings):
        settings = AudienceSettings.model_validate(settings)
        parts = cast(SCENE.seats, seating(count), settings.mix, settings.named, seed)
        self.audience = Audience(SCENE, parts, settings, np.random.default_rng(seed))
        self.listeners = list(self.audience.listeners.values())
        self.now = 0.0

    def steps(self, seconds, at=None, speaker=SPEAKER):
        """`at` is a point, or a listener's index."""
        point = tuple(self.audience.eyes[at]) if isinstance(at, int) else at
        ray = ray_to(point) if point else None
        for _ in range(round(seconds / DT)):
            self.now += DT
            self.audience.step(self.now, DT, speaker, ray)
            yield self.now

    def run(self, seconds, at=None):
        for _ in self.steps(seconds, at):
            pass

    def share(self, marker, seconds, at=None, among=None):
        among = among or self.listeners
        return np.mean([[each.focus.marker == marker for each in among] for _ in self.steps(seconds, at)])

    def change(self, **settings):
        self.audience.settings = self.audience.settings.model_copy(update=settings)


@cache
def _skeleton(x, z, facing, seat=None):
    animator = Animator(_movements())
    animator.go((x, z), facing, (0, 0), seat=seat)
    return to_skeleton(animator.step(DT), "")


_movements = cache(social_movements)


class Hall:
    """The module, with bodies that keep still."""

    def __init__(self, count=6, module=AudienceDecision, **settings):
        self.harness = Harness(module, settings)
        self.skeletons = {}
        self.harness.send("world", SCENE)
        for seat, (name, body) in zip(SCENE.seats, seating(count).items(), strict=False):
            here = Presence(body=body, kind=Presence.KIND_AGENT, status=Presence.STATUS_HERE, anonymous=True)
            self.harness.send("world", here)
            self.harness.send("world", Occupancy(body=name, state=Occupancy.STATE_OCCUPIED, sitter=body))
            hips = seat.at.x, seat.height, seat.at.z
            self.skeletons[body] = _skeleton(seat.at.x, seat.at.z - 0.35, 180, hips)

    def enter(self, body, kind=Presence.KIND_PERSON):
        self.harness.send("world", Presence(body=body, kind=kind, status=Presence.STATUS_HERE))
        self.skeletons[body] = _skeleton(-1.2, -4.3, 0)
        return self

    def leave(self, body):
        self.harness.send("world", Presence(body=body, status=Presence.STATUS_GONE))
        del self.skeletons[body]

    def order(self, control, value=""):
        self.harness.send("controls", Input(control=f"lecture.{control}", value=value))

    def run(self, seconds, at=None, by="ann", basis=Gaze.BASIS_HEAD):
        """`at` is a point, or a listener."""
        for _ in range(round(seconds * 4)):
            for body, skeleton in self.skeletons.items():
                skeleton.body = body
                self.harness.send("own", skeleton)
            if at:
                ray = ray_to(Eyeline.of(self.skeletons[at]).origin if isinstance(at, str) else at)
                origin, direction = (dict(zip("xyz", vector, strict=True)) for vector in ray[:2])
                gaze = Gaze(body=by, valid=True, basis=basis, origin=origin, direction=direction)
                self.harness.send("speaker", gaze)
            self.harness.advance(0.25)

    def since(self, time, kind):
        return [each for each in self.harness.published(kind) if each.envelope.sent > time]

    @property
    def lecture(self):
        return self.harness.published(Lecture)[-1]

    @property
    def listeners(self):
        return {each.body: each for each in self.harness.published(Listener)}

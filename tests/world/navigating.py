"""A world to give orders to, which checks at every tick that nobody touches anybody or anything."""

import math
from itertools import combinations

import shapely

from kinesync.messages import Drive, Engagement, Envelope, Errand, Occupancy, Presence, Spot, Whereabouts
from kinesync.testing import Harness
from kinesync.world import load_scene
from kinesync.world.geometry import facing_towards, point, solids, turn_between
from kinesync_modules.world.module import WorldNavigation

DONE, FAILED = Whereabouts.PROGRESS_DONE, Whereabouts.PROGRESS_FAILED
HALL = """
floor: [16, 12]
entrance: {at: [0, 5], facing: 180}
walls:
  - {along: [[-8, -3], [-5, -3], [-5, -6]]}
  - {along: [[3, -6], [3, -2]]}
seats:
  red: {at: [6, 0], facing: -90}
  blue: {at: [6, 1], facing: -90, height: 0.5}
places:
  Front: {at: [0, -3], sight: [-1.5, 1.5, -2]}
  side: {at: [-6, 2], facing: 90}
  cupboard: {at: [-7, -5]}
"""


def at(where):
    return where.x, where.z


def speed(where):
    return math.hypot(where.velocity_x, where.velocity_z)


def faces(where, other):
    return abs(turn_between(where.facing, facing_towards(at(where), at(other)))) < 5


class Place:
    def __init__(self, folder, scene=HALL, module=WorldNavigation, **settings):
        (folder / "scene.yaml").write_text(scene)
        self.harness = Harness(module, {"scene": folder / "scene.yaml", **settings})
        scene = load_scene(folder / "scene.yaml")
        taken = shapely.union_all([*map(shapely.Polygon, solids(scene))])
        self._floor = shapely.Polygon(map(point, scene.floor)).difference(taken).buffer(-0.14)
        shapely.prepare(self._floor)
        self._checked = 0
        self.bodies = {}

    def __getitem__(self, body):
        return self.bodies[body]

    def advance(self, seconds):
        self.harness.advance(seconds)
        sent = self.harness.published(Whereabouts)
        ticks = {}
        for where in sent[self._checked :]:
            ticks.setdefault(where.envelope.time, {})[where.body] = where
        self._checked = len(sent)
        for self.bodies in ticks.values():
            points = [*map(at, self.bodies.values())]
            assert all(math.dist(*two) >= 0.4 for two in combinations(points, 2))
            assert shapely.contains_xy(self._floor, points).all()

    def announce(self, *bodies, source="page", status=Presence.STATUS_HERE, **fields):
        for body in bodies:
            presence = Presence(envelope=Envelope(source=source), body=body, status=status, **fields)
            self.harness.send("orders", presence)

    def order(self, body, kind, target="", spot=None, **fields):
        spot = spot and Spot(x=spot[0], z=spot[1])
        kind = Errand.Kind.Value(f"KIND_{kind.upper()}")
        self.harness.send("orders", Errand(body=body, kind=kind, target=target, spot=spot, **fields))

    def finish(self, body, limit=60):
        for _ in range(2 * limit):
            self.advance(0.5)
            if self[body].progress != Whereabouts.PROGRESS_UNDER_WAY:
                break
        return self[body].progress

    def run(self, body, *errand, **fields):
        self.order(body, *errand, **fields)
        return self.finish(body)

    def drive(self, body, seconds, **controls):
        for _ in range(round(seconds * 4)):
            self.harness.send("orders", Drive(body=body, **controls))
            self.advance(0.25)

    def engage(self, **levels):
        for body, level in levels.items():
            self.harness.send("engagement", Engagement(body=body, level=level))

    def track(self, body, since=0):
        sent = self.harness.published(Whereabouts)
        return [where for where in sent if where.body == body and where.envelope.time >= since]

    def states(self, seat):
        sent = (each for each in self.harness.published(Occupancy) if each.body == seat)
        return [
            (Occupancy.State.Name(each.state).removeprefix("STATE_").lower(), each.sitter) for each in sent
        ]

    def presences(self, body):
        return [each for each in self.harness.published(Presence) if each.body == body]

    def distance(self, body, other):
        return math.dist(at(self[body]), at(self[other]))

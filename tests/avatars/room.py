"""`decision.avatars` with a made world, and bodies that do as it says."""

import math

from kinesync.animation import Animator
from kinesync.body import to_skeleton
from kinesync.messages import Presence, Targets
from kinesync.testing import Harness
from kinesync_modules.decision.avatars.module import AvatarsDecision
from kinesync_modules.decision.gaze import Eyeline

STEP = 0.05


class Room(Harness):
    def __init__(self, **settings):
        super().__init__(AvatarsDecision, settings)
        self._animators, self._obeyed = {}, 0

    def enter(self, body, kind=Presence.KIND_PERSON, at=None, **flags):
        """Only one that is `at` some place has a skeleton."""
        self.send("world", Presence(body=body, kind=kind, status=Presence.STATUS_HERE, **flags))
        if at:
            self._animators[body] = Animator({}, position=at)

    def live(self, seconds, *signs, body="ann"):
        """The eyelines of one body, while `signs` keep coming."""
        eyelines = []
        for _ in range(round(seconds / STEP)):
            for name, animator in self._animators.items():
                skeleton = to_skeleton(animator.step(STEP), name)
                self.send("own", skeleton)
                if name == body:
                    eyelines.append(Eyeline.of(skeleton))
            for sign in signs:
                self.send("visitors", sign)
            self.advance(STEP)
            orders = self.published(Targets)
            for targets in orders[self._obeyed :]:
                self._obey(targets)
            self._obeyed = len(orders)
        return eyelines

    def show(self, seconds, bodies, input="visitors"):
        """`bodies` gives each one's joints, or a function from the time to them."""
        for frame in range(round(seconds * 30)):
            for body, joints in bodies.items():
                self.send(input, to_skeleton(joints(frame / 30) if callable(joints) else joints, body))
            self.advance(1 / 30)

    def _obey(self, targets):
        turns = {
            each.bone: (each.rotation.x, each.rotation.y, each.rotation.z, each.rotation.w)
            for each in targets.rotations
        }
        points = dict.fromkeys(targets.joints, tuple(targets.positions))
        self._animators[targets.body].steer(points, turns, layer=targets.layer, additive=targets.additive)


def bearing(direction):
    """Degrees to the left of +Z, and up."""
    x, y, z = direction
    return math.degrees(math.atan2(x, z)), math.degrees(math.atan2(y, math.hypot(x, z)))


def head_bearing(eyeline):
    return bearing(eyeline._replace(gaze=(0, 0, 1)).direction)

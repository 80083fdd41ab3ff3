"""`capture.headsets`."""

from dataclasses import dataclass, field

import numpy as np

from kinesync import Module, every, on
from kinesync.body import to_skeleton
from kinesync.body.rig import Rig
from kinesync.body.skeletons import detection
from kinesync.messages import Gaze, Headset, Position, Presence, Skeleton, SkeletonDetected, SkeletonLost
from kinesync.world.placed import pose_of

from .three_point import Parts, Tracked
from .three_point.body import GUESSED
from .three_point.vectors import AHEAD, turned
from .three_point.wearer import Wearer

_WRIST = (0.02, 0.0, -0.07)
"""Metres left, up and ahead from the middle of the left fist, which is where a page has a hand."""
_LOST_AFTER = 0.5
_FORGOTTEN_AFTER = 60.0
"""Seconds for which the size of somebody who has taken their headset off is kept."""


@dataclass
class _Visitor:
    seen: float
    wearer: Wearer = field(default_factory=lambda: Wearer(_WRIST, None))
    rig: Rig | None = None
    """As announced. None while they are lost."""


class HeadsetsCapture(Module):
    """An upper body for each visitor whose page is in a headset, from their head and hands."""

    publishes = (Skeleton, SkeletonDetected, SkeletonLost, Gaze, Headset)
    needs = ("page",)

    def setup(self) -> None:
        self._visitors: dict[str, _Visitor] = {}

    @on("page", Headset)
    def follow(self, headset: Headset) -> None:
        body, things = headset.body, _things(headset)
        if not body or "head" not in things:
            self.losses.malformed += 1
            return
        if body not in self._visitors:
            self._visitors[body] = _Visitor(self.now)
        visitor = self._visitors[body]
        visitor.seen = self.now
        triggers = {"left_hand": headset.left_trigger, "right_hand": headset.right_trigger}
        (person,) = visitor.wearer.frame(things, triggers, headset.envelope.time).people
        assert person.pose.articulation and person.confidences is not None
        if (rig := person.pose.articulation.rig) is not visitor.rig:
            visitor.rig = rig
            self.publish(detection(body, rig))

        skeleton = to_skeleton(person.pose, body)
        # The avatar's own animation does better than a guess, above all with legs that have to walk.
        skeleton.confidences[:] = np.where(person.confidences > GUESSED, person.confidences, 0).tolist()
        self.publish(skeleton)
        for message in (*person.extras, _gaze(things["head"])):
            assert isinstance(message, Headset | Gaze)
            message.body, message.in_world = body, True
            self.publish(message)

    @on("page", Presence)
    def see_off(self, presence: Presence) -> None:
        if presence.status == Presence.STATUS_GONE and presence.body in self._visitors:
            self._lose(presence.body)
            del self._visitors[presence.body]

    @every(hz=4)
    def notice_loss(self) -> None:
        for body, visitor in list(self._visitors.items()):
            if self.now - visitor.seen > _LOST_AFTER:
                self._lose(body)
            if self.now - visitor.seen > _FORGOTTEN_AFTER:
                del self._visitors[body]

    def _lose(self, body: str) -> None:
        if self._visitors[body].rig:
            self._visitors[body].rig = None
            self.publish(SkeletonLost(body=body))


def _things(headset: Headset) -> Parts:
    placed = {
        "head": headset.head,
        "left_hand": headset.left_controller,
        "right_hand": headset.right_controller,
    }
    return {part: Tracked(*pose) for part, each in placed.items() if (pose := pose_of(each))}


def _gaze(head: Tracked) -> Gaze:
    assert head.rotation
    (x, y, z), (a, b, c) = head.position, turned(head.rotation, AHEAD)
    origin, direction = Position(x=x, y=y, z=z), Position(x=a, y=b, z=c)
    return Gaze(basis=Gaze.BASIS_HEAD, valid=True, gaze=Position(z=1), origin=origin, direction=direction)

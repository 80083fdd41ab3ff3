"""From the things that a headset tracks to the person who wears them."""

from collections.abc import Mapping
from dataclasses import dataclass

from kinesync.animation.spatial import Vector, place
from kinesync.messages import Headset, Placed, Position, Rotation

from ..frames import Frame, Person
from .body import ThreePointBody
from .calibration import Calibration, Calibrator
from .parts import HANDS, OUTWARD, Parts, Tracked

_PULLED = 0.5


@dataclass(frozen=True)
class CalibratedFrame(Frame):
    calibration: Calibration | None = None


class Wearer:
    def __init__(self, wrist: Vector, calibration: Calibration | None) -> None:
        """`wrist` is the left one's place in its controller's frame."""
        self._wrist = wrist
        self._calibrator, self._body = Calibrator(calibration), ThreePointBody()

    def frame(self, things: Parts, triggers: Mapping[str, float], time: float) -> CalibratedFrame:
        """`triggers` has an entry for each hand that holds a controller."""
        parts, (x, y, z) = dict(things), self._wrist
        for hand, outward in zip(HANDS, OUTWARD.values(), strict=True):
            if thing := things.get(hand):
                position, rotation = thing
                if rotation and hand in triggers:
                    parts[hand] = Tracked(place(position, rotation, (outward * x, y, z)), rotation)
                else:  # A tracker on the wrist, which may be strapped on any way round.
                    parts[hand] = Tracked(position)

        left, right = (triggers.get(hand, 0.0) for hand in HANDS)
        self._body.calibration = self._calibrator.push(parts, time, asked=min(left, right) > _PULLED)
        pose, confidences = self._body.solve(parts, time)
        headset = Headset(
            head=_placed(things["head"]),
            left_controller=_placed(things.get("left_hand")),
            right_controller=_placed(things.get("right_hand")),
            left_trigger=left,
            right_trigger=right,
        )
        person = Person("headset", pose, confidences=confidences, extras=[headset])
        return CalibratedFrame([person], calibration=self._body.calibration)


def _placed(thing: Tracked | None) -> Placed | None:
    if not (thing and thing.rotation):
        return None
    (x, y, z), (i, j, k, w) = thing.position, thing.rotation
    return Placed(position=Position(x=x, y=y, z=z), rotation=Rotation(x=i, y=j, z=k, w=w))

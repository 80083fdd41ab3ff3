"""Arms and legs. Each guesses which way it bends, and FABRIK makes the guess fit its bones."""

from math import dist

from kinesync.animation.easing import ramp
from kinesync.animation.spatial import Quaternion, Vector, about_y, arc, inverse, multiply, place, seen_from
from kinesync.vision.filters import share

from .fabrik import reach
from .parts import OUTWARD, Parts, Tracked
from .size import Size
from .trunk import Bone
from .vectors import AHEAD, LEFT, across, aimed, between, cross, heading, part_way, plus, turned, unit

# For the left arm, in the chest's frame. Any other reach carries this elbow along by the shortest turn.
_EASIEST_REACH = (0.8, -0.2, 0.8)
_EASIEST_ELBOW = (-0.1, -0.8, -0.5)
_BEHIND_FINGERS = 1.5
"""How much the elbow wants a straight wrist, where its own ease counts as 1."""
_SHRUG = 0.5
_SWIVEL_TIME = 0.04
_DROPPING_TIME = 0.5
_HANGING = (0.1, -0.97, 0.1)
"""From shoulder to wrist, in arm's lengths."""

_STEPPING_TIME = 0.08
_BULGE = 0.15
"""Metres by which the first guess of an elbow or knee stands out."""


class Arm:
    def __init__(self, side: str) -> None:
        self._side, self._outward = side, OUTWARD[side]
        self._bend: Vector | None = None
        self._wrist: Vector | None = None
        """In the chest's frame, where a lost hand stays at first."""

    def solve(self, parts: Parts, chest: Bone, size: Size, elapsed: float) -> dict[str, Bone]:
        side, outward = self._side, self._outward
        lengths = size.length(f"{side}LowerArm"), size.length(f"{side}Hand")
        collar, collarbone = place(*chest, size.offsets[f"{side}Shoulder"]), size.offsets[f"{side}UpperArm"]
        resting = place(collar, chest.rotation, collarbone)
        hand = parts.get(f"{side}_hand") or self._drop(chest, resting, sum(lengths), elapsed)
        self._wrist = seen_from(*chest, hand.position)

        stretch = ramp(dist(resting, hand.position) / sum(lengths), 0.7, 1.3)
        level = unit(between(collar, resting))
        shrug = arc(level, plus(level, unit(between(resting, hand.position)), _SHRUG * stretch))
        collar_turn = multiply(shrug, chest.rotation)
        shoulder = place(collar, collar_turn, collarbone)

        bend = self._swivel(chest.rotation, shoulder, hand, elapsed)
        elbow = _middle(shoulder, parts.get(f"{side}_elbow"), hand.position, bend, lengths)
        rest = (outward, 0.0, 0.0)
        upper, lower = _hinged(shoulder, elbow, hand.position, bend, rest, (0.0, outward, 0.0))
        palm_down = (-0.5, -0.5 * outward, -0.5 * outward, 0.5)
        return {
            f"{side}Shoulder": Bone(collar, collar_turn),
            f"{side}UpperArm": upper,
            f"{side}LowerArm": lower,
            f"{side}Hand": Bone(
                hand.position, multiply(hand.rotation, palm_down) if hand.rotation else lower.rotation
            ),
        }

    def _drop(self, chest: Bone, shoulder: Vector, length: float, elapsed: float) -> Tracked:
        hanging = plus(seen_from(*chest, shoulder), self._mirrored(_HANGING), length)
        return Tracked(
            place(*chest, part_way(self._wrist or hanging, hanging, share(elapsed, _DROPPING_TIME)))
        )

    def _swivel(self, chest: Quaternion, shoulder: Vector, hand: Tracked, elapsed: float) -> Vector:
        """Which way the elbow points. It is smoothed in the chest's frame, so as not to trail in a turn."""
        line = unit(seen_from(shoulder, chest, hand.position))
        easiest = unit(self._mirrored(_EASIEST_REACH))
        goal = turned(arc(easiest, line), unit(across(self._mirrored(_EASIEST_ELBOW), easiest)))
        if hand.rotation:
            held = multiply(inverse(chest), hand.rotation)
            goal = plus(goal, turned(held, AHEAD), -_BEHIND_FINGERS)
        goal = across(goal, line)
        self._bend = part_way(self._bend or goal, goal, share(elapsed, _SWIVEL_TIME))
        return turned(chest, self._bend)

    def _mirrored(self, vector: Vector) -> Vector:
        return self._outward * vector[0], vector[1], vector[2]


class Leg:
    def __init__(self, side: str) -> None:
        self._side = side
        self._footing: Vector | None = None

    def solve(self, parts: Parts, hips: Bone, chest: Bone, size: Size, elapsed: float) -> dict[str, Bone]:
        side = self._side
        lengths = size.length(f"{side}LowerLeg"), size.length(f"{side}Foot")
        hip, level = place(*hips, size.offsets[f"{side}UpperLeg"]), about_y(heading(hips.rotation))
        knee = parts.get(f"{side}_knee")
        foot = parts.get(f"{side}_foot")
        if foot:
            ankle = self._footing = foot.position
        else:
            x, _, z = plus(hip, between(hips.origin, chest.origin), 0.7)  # Under the body's weight.
            floor = (x, size.offsets["hips"][1] + size.offsets[f"{side}UpperLeg"][1] - sum(lengths), z)
            self._footing = part_way(self._footing or floor, floor, share(elapsed, _STEPPING_TIME))
            above, length = (knee.position, lengths[1]) if knee else (hip, sum(lengths))
            ankle = _within_reach(above, self._footing, length)

        sole = (foot and foot.rotation) or level
        # The knee turns about the axis across the hips and the foot, which is sound even in a high kick.
        bend = cross(between(hip, ankle), plus(turned(level, LEFT), turned(sole, LEFT)))
        middle = _middle(hip, knee, ankle, bend, lengths)
        upper, lower = _hinged(hip, middle, ankle, bend, (0.0, -1.0, 0.0), (-1.0, 0.0, 0.0))
        return {
            f"{side}UpperLeg": upper,
            f"{side}LowerLeg": lower,
            f"{side}Foot": Bone(ankle, sole),
            f"{side}Toes": Bone(place(ankle, sole, size.offsets[f"{side}Toes"]), sole),
        }


def _within_reach(start: Vector, end: Vector, length: float) -> Vector:
    return plus(start, unit(between(start, end)), min(length, dist(start, end)))


def _middle(
    root: Vector, tracked: Tracked | None, end: Vector, bend: Vector, lengths: tuple[float, float]
) -> Vector:
    if tracked:
        return tracked.position
    guess = plus(part_way(root, end, 0.5), unit(across(bend, unit(between(root, end)))), _BULGE)
    return reach([root, guess, end], lengths)[1]


def _hinged(
    root: Vector, middle: Vector, end: Vector, bend: Vector, rest: Vector, rest_hinge: Vector
) -> tuple[Bone, Bone]:
    """A limb's two bones. `bend` settles the hinge while the limb is straight."""
    hinge = cross(between(root, end), plus(between(root, middle), unit(bend), 0.02))
    return (
        Bone(root, aimed(rest, rest_hinge, between(root, middle), hinge)),
        Bone(middle, aimed(rest, rest_hinge, between(middle, end), hinge)),
    )

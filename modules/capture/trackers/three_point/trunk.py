"""From the head down to the hips."""

from math import acos, asin, atan2, cos, remainder, sin, tau
from typing import NamedTuple

from kinesync.animation.easing import clamp, ramp, within
from kinesync.animation.spatial import Quaternion, Vector, about_y, arc, from_angles, multiply, place
from kinesync.vision.filters import share

from .parts import HANDS, Parts
from .size import Size
from .vectors import AHEAD, UP, between, heading, part_way, plus, turned

# What the chest's heading takes from the hands, for each metre, where the head's own heading counts as 1.
_HANDS_APART = 2.7
_HANDS_AHEAD = 2.7
_TURNING_TIME = 0.02
_NECK_TWIST = 1.4

# Radians of lean for each back's length that the head has sunk.
_CROUCHING_LEAN = 0.7
_STEEPEST_BOW = 3.0
_FURTHEST_LEAN = 1.4
_LOWEST_HIPS = 0.15


class Bone(NamedTuple):
    origin: Vector
    rotation: Quaternion
    """In the room, and identity in a T-pose facing +Z."""


class Trunk:
    def __init__(self) -> None:
        self._heading: float | None = None

    def solve(self, parts: Parts, size: Size, elapsed: float) -> dict[str, Bone]:
        offsets, eyes = size.offsets, parts["head"]
        waist, chest = parts.get("waist"), parts.get("chest")
        facing = self._turn(parts, elapsed)
        look = eyes.rotation or about_y(facing)
        head = plus(eyes.position, turned(look, offsets["eyes"]), -1)

        if chest and chest.rotation:
            thorax = chest.rotation
        elif waist:
            thorax = multiply(arc(UP, between(waist.position, head)), about_y(facing))
        else:
            thorax = from_angles(_lean(head[1], look, size), 0.0, facing)
        nape = arc(turned(thorax, UP), plus(turned(thorax, UP), turned(look, UP), 0.5))
        neck_turn = multiply(nape, thorax)
        neck = plus(head, turned(neck_turn, offsets["head"]), -1)
        middle = plus(neck, turned(thorax, offsets["neck"]), -1)

        pelvis = (waist and waist.rotation) or _halfway_upright(thorax)
        if waist:
            hips, spine = waist.position, place(waist.position, pelvis, offsets["spine"])
        else:
            spine = plus(middle, turned(thorax, offsets["chest"]), -1)
            hips = plus(spine, turned(pelvis, offsets["spine"]), -1)
        return {
            "hips": Bone(hips, pelvis),
            "spine": Bone(spine, multiply(arc(turned(thorax, UP), between(spine, middle)), thorax)),
            "chest": Bone(middle, thorax),
            "neck": Bone(neck, neck_turn),
            "head": Bone(head, look),
        }

    def _turn(self, parts: Parts, elapsed: float) -> float:
        goal = _likeliest_heading(parts, self._heading or 0.0)
        if self._heading is None:
            self._heading = goal
        self._heading += share(elapsed, _TURNING_TIME) * remainder(goal - self._heading, tau)
        return self._heading


def _likeliest_heading(parts: Parts, before: float) -> float:
    """Between where the head looks and what the hands suggest: they are apart sideways, and in front."""
    head, waist = parts["head"], parts.get("waist")
    looking = heading(head.rotation) if head.rotation else before
    weight = 1.0 if head.rotation else 0.3
    vote = (weight * sin(looking), 0.0, weight * cos(looking))
    if waist and waist.rotation:
        vote = plus(vote, turned(waist.rotation, AHEAD), 3.0)
    left, right = map(parts.get, HANDS)
    if left and right:
        x, _, z = between(right.position, left.position)
        vote = plus(vote, (-z, 0.0, x), _HANDS_APART)
        vote = plus(vote, between(head.position, part_way(left.position, right.position, 0.5)), _HANDS_AHEAD)
    twist = remainder(atan2(vote[0], vote[2]) - looking, tau)
    if not head.rotation:
        return looking + twist
    # Crossed hands vote for the way back. Their say fades there, or the chest would flip from side to side.
    return looking + within(twist, _NECK_TWIST, 0.3) * (1 - ramp(abs(twist), 2.0, tau / 2))


def _lean(head_height: float, look: Quaternion, size: Size) -> float:
    """A lowered head is a crouch while it looks ahead, and a bow while it looks down."""
    back = sum(map(size.length, ("spine", "chest", "neck", "head")))
    sunk = max(size.eye_height - size.offsets["eyes"][1] - head_height, 0.0) / back
    crouching, bowing = _CROUCHING_LEAN * sunk, min(acos(max(1 - sunk, 0)), _STEEPEST_BOW * sunk)
    bowed = ramp(asin(clamp(-turned(look, AHEAD)[1], -1, 1)), 0.3, 0.9)
    lean = min(crouching + bowed * (bowing - crouching), _FURTHEST_LEAN)
    return max(lean, acos(clamp((head_height - _LOWEST_HIPS) / back, 0, 1)))


def _halfway_upright(rotation: Quaternion) -> Quaternion:
    up = turned(rotation, UP)
    return multiply(arc(up, plus(up, UP)), rotation)

"""From a posture and two feet to joint positions and bone rotations.

Here the spine and clavicles never turn, so the distances between neighbours of the 15 joints are constant.
"""

from functools import reduce
from itertools import chain
from math import cos, dist, hypot, radians, sin, sqrt
from typing import NamedTuple

import numpy as np

from ..body.motion import Articulation, Pose
from ..body.rig import STANDARD_RIG
from . import measures
from .easing import at_least, at_most, ramp
from .footwork import Foot, Footwork
from .ik import HANGING, LONGEST_LEG, solve_leg
from .posture import ARMS, CHEST, HEAD, HIPS, NECK, OUTWARD
from .spatial import (
    IDENTITY,
    ORIGIN,
    Quaternion,
    Vector,
    about_x,
    about_y,
    from_angles,
    from_rotation_vector,
    inverse,
    mirrored,
    multiply,
    place,
)

_HIGHEST_ARM = radians(174), radians(10)
_STRAIGHTEST_ELBOW = radians(5), radians(5)
_TIGHTEST_ELBOW = radians(150), radians(8)
"""Each is a limit and its softness."""
_POINTED_TOES = radians(20)
_WIDEST_LEG = 0.68
"""Metres over the floor from a hip to its planted foot."""
_LOWEST_HIP = 0.32
_KNEE_ROOM = 0.17
"""Metres added to it over a foot that is behind, whose knee points at the floor."""


class Frame(NamedTuple):
    origin: Vector
    rotation: Quaternion


class Figure(NamedTuple):
    """A body or one of its limbs, in the body's own frame."""

    joints: tuple[Vector, ...]
    rotations: tuple[Quaternion, ...]
    """Of its bones, in the rig's order."""

    def facing(self, bone: str) -> Quaternion:
        """How a whole body's chest, neck or head is turned, with all that is below it."""
        return reduce(multiply, self.rotations[: STANDARD_RIG.index(bone) + 1])


class LowerBody:
    """The hips and legs. They are solved again only once they have moved, which a sitter's seldom do."""

    def __init__(self) -> None:
        self._stance: list[float] = []

    def solve(self, posture: list[float], footwork: Footwork) -> tuple[Frame, Figure, Figure]:
        stance = [*posture[HIPS], footwork.shift]
        for foot in footwork.feet:
            stance += foot.x, foot.z, foot.lift, foot.heel, foot.turn
        if not (self._stance and dist(stance, self._stance) < 1e-12):
            hips, (left, right) = hips_frame(posture, footwork), footwork.feet
            self._stance, self._solved = stance, (hips, _leg(left, hips), _leg(right, hips))
        return self._solved


def solve(posture: list[float], footwork: Footwork, lower_body: LowerBody | None = None) -> Figure:
    """The 15 joints followed by the hips, and all bones."""
    hips, left_leg, right_leg = (lower_body or LowerBody()).solve(posture, footwork)
    bend, nod = from_angles(*posture[CHEST]), from_angles(*posture[NECK])
    chest = chest_frame(hips, bend)
    neck = place(*chest, measures.CHEST_TO_NECK)
    head = place(neck, multiply(chest.rotation, nod), measures.NECK_TO_HEAD)
    left_arm, right_arm = _arm(posture[ARMS[0]], chest, OUTWARD[0]), _arm(posture[ARMS[1]], chest, OUTWARD[1])

    limb_joints = left_arm.joints + right_arm.joints + left_leg.joints + right_leg.joints
    limb_rotations = left_arm.rotations + left_leg.rotations + right_arm.rotations + right_leg.rotations
    return Figure(
        (head, neck, chest.origin, *limb_joints, hips.origin),
        (hips.rotation, IDENTITY, bend, nod, from_angles(*posture[HEAD]), *limb_rotations),
    )


class Home:
    """Where a body stands in the world."""

    def __init__(self, position: tuple[float, float], facing: float) -> None:
        self.frame = Frame((position[0], 0.0, position[1]), about_y(radians(facing)))
        self._origin = np.array(self.frame.origin)
        sine, cosine = sin(radians(facing)), cos(radians(facing))
        self._axes = np.array(((cosine, 0.0, -sine), (0.0, 1.0, 0.0), (sine, 0.0, cosine)))

    def pose(self, figure: Figure) -> Pose:
        points = np.fromiter(chain(*figure.joints), float).reshape(-1, 3).dot(self._axes) + self._origin
        hips, *others = figure.rotations
        rotations = np.fromiter(chain(multiply(self.frame.rotation, hips), *others), float).reshape(-1, 4)
        return Pose(points[:-1], Articulation(STANDARD_RIG, points[-1], rotations))


def hips_frame(posture: list[float], footwork: Footwork) -> Frame:
    """Where the posture puts the hips, moved as far as the legs need to reach the feet."""
    left, down, z, jump, lean, tilt, turn = posture[HIPS]
    rotation = from_angles(lean, tilt, turn)
    x, y = left + footwork.shift, measures.HIPS_HEIGHT - down + max(jump, 0.0)

    legs = []
    for foot in footwork.feet:
        socket, ankle = place(ORIGIN, rotation, on_side(measures.HIPS_TO_LEG, foot.outward)), foot.ankle()
        # Where the hips would be if this leg had no length.
        base_x, base_y, base_z = ankle[0] - socket[0], ankle[1] - socket[1], ankle[2] - socket[2]
        legs.append((base_x, base_y, base_z, foot.lift))
        apart = hypot(base_x - x, base_z - z)
        if excess := apart - at_most(apart, _WIDEST_LEG, 0.05):
            share = excess / apart * (1 - ramp(foot.lift, 0.06, 0.3))
            x, z = x + share * (base_x - x), z + share * (base_z - z)
        y = at_least(y, _LOWEST_HIP - socket[1] + _KNEE_ROOM * ramp(z - base_z, 0.0, 0.3), 0.03)

    for base_x, base_y, base_z, lift in legs:
        apart = hypot(base_x - x, base_z - z)
        upright = sqrt(at_least(LONGEST_LEG**2 - apart**2, 0.1, 0.05))
        # A foot that is well off the floor gives way instead.
        give = 2 * at_least(lift - 0.2, 0.0, 0.1)
        y = at_most(y, base_y + upright + give, 0.006 + 0.25 * apart**2)
    return Frame((x, y, z), rotation)


def chest_frame(hips: Frame, bend: Quaternion) -> Frame:
    return Frame(place(*hips, measures.HIPS_TO_CHEST), multiply(hips.rotation, bend))


def on_side(left: Vector, outward: float) -> Vector:
    return outward * left[0], left[1], left[2]


def _arm(channels: list[float], chest: Frame, outward: float) -> Figure:
    out, forward, twist, elbow, palm, wrist, wave = channels
    height = hypot(out, forward)
    allowed = at_most(height, *_HIGHEST_ARM) / height if height else 1.0
    elbow = at_least(at_most(elbow, *_TIGHTEST_ELBOW), *_STRAIGHTEST_ELBOW)
    swing = from_rotation_vector(-forward * allowed, 0.0, out * allowed)
    upper = multiply(swing, multiply(about_y(twist), HANGING))
    lower, hand = from_angles(-palm, 0.0, -elbow), from_angles(0.0, -wrist, -wave)
    if outward < 0:
        upper, lower, hand = mirrored(upper), mirrored(lower), mirrored(hand)

    shoulder = place(*chest, on_side(measures.CHEST_TO_SHOULDER, outward))
    turned = multiply(chest.rotation, upper)
    middle = place(shoulder, turned, (outward * measures.UPPER_ARM, 0.0, 0.0))
    end = place(middle, multiply(turned, lower), (outward * measures.FOREARM, 0.0, 0.0))
    return Figure((shoulder, middle, end), (IDENTITY, upper, lower, hand))


def _leg(foot: Foot, hips: Frame) -> Figure:
    hip, goal = place(*hips, on_side(measures.HIPS_TO_LEG, foot.outward)), foot.ankle()
    turn = foot.outward * foot.turn
    x, y, z = goal[0] - hip[0], goal[1] - hip[1], goal[2] - hip[2]
    # Only in front can an ankle rise to the hip without the knee flipping over.
    y = at_most(y, 1.5 * at_least(z - 0.3, 0.0, 0.1) - 0.17, 0.04)
    thigh, bend, shin_lean = solve_leg((x, y, z), turn, give=0.03 * ramp(foot.lift, 0.06, 0.2))
    hinge = about_x(bend)
    shin = multiply(thigh, hinge)
    knee = place(hip, thigh, (0.0, -measures.THIGH, 0.0))
    ankle = place(knee, shin, (0.0, -measures.SHIN, 0.0))

    # Near the floor the sole is level with it. High up, the foot hangs from the shin.
    hanging = ramp(foot.lift + ankle[1] - goal[1], 0.02, 0.35)
    sole = from_angles(foot.heel + hanging * (shin_lean + _POINTED_TOES - foot.heel), 0.0, turn)
    toes = about_x(-max(foot.heel, 0.0) * (1 - hanging))
    rotations = multiply(inverse(hips.rotation), thigh), hinge, multiply(inverse(shin), sole), toes
    return Figure((hip, knee, ankle), rotations)

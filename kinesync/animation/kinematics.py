"""From a posture and two feet to joint positions and bone rotations.

The spine and clavicles never turn, so the distances between neighbours of the 15 joints are constant.
"""

from math import hypot, radians, sqrt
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


class Frame(NamedTuple):
    origin: Vector
    rotation: Quaternion


class Limb(NamedTuple):
    joints: tuple[float, ...]
    """x, y, z of its three joints."""
    rotations: tuple[float, ...]
    """x, y, z, w of its four bones."""


class Puppet:
    """The standard body, standing at a place on the floor."""

    def __init__(self, position: tuple[float, float], facing: float) -> None:
        self.home = Frame((position[0], 0.0, position[1]), about_y(radians(facing)))
        self._origin = np.array(self.home.origin)
        self._axes = np.array(
            [place(ORIGIN, self.home.rotation, (x, y, z)) for x, y, z in np.eye(3).tolist()]
        )

    def pose(self, posture: list[float], footwork: Footwork) -> Pose:
        hips = hips_frame(posture, footwork)
        bend, nod = from_angles(*posture[CHEST]), from_angles(*posture[NECK])
        chest = chest_frame(hips, bend)
        neck = place(*chest, measures.CHEST_TO_NECK)
        head = place(neck, multiply(chest.rotation, nod), measures.NECK_TO_HEAD)
        left_arm, right_arm = (_arm(posture[ARMS[side]], chest, OUTWARD[side]) for side in (0, 1))
        left_leg, right_leg = (_leg(foot, hips) for foot in footwork.feet)

        points = (
            *(*head, *neck, *chest.origin),
            *(*left_arm.joints, *right_arm.joints, *left_leg.joints, *right_leg.joints),
            *hips.origin,
        )
        rotations = (
            *multiply(self.home.rotation, hips.rotation),
            *(*IDENTITY, *bend, *nod, *from_angles(*posture[HEAD])),
            *(*left_arm.rotations, *left_leg.rotations, *right_arm.rotations, *right_leg.rotations),
        )
        world = np.array(points).reshape(-1, 3).dot(self._axes) + self._origin
        return Pose(world[:-1], Articulation(STANDARD_RIG, world[-1], np.array(rotations).reshape(-1, 4)))


def hips_frame(posture: list[float], footwork: Footwork) -> Frame:
    """Where the posture puts the hips, lowered as far as the legs need to reach the feet."""
    left, down, forward, jump, lean, tilt, turn = posture[HIPS]
    rotation = from_angles(lean, tilt, turn)
    x, y = left + footwork.shift, measures.HIPS_HEIGHT - at_most(down, 0.58, 0.03) + max(jump, 0.0)
    for foot in footwork.feet:
        hip, ankle = (
            place((x, 0.0, forward), rotation, on_side(measures.HIPS_TO_LEG, foot.outward)),
            foot.ankle(),
        )
        apart = hypot(ankle[0] - hip[0], ankle[2] - hip[2])
        upright = sqrt(at_least(LONGEST_LEG**2 - apart**2, 0.1, 0.05))
        # A foot that is well off the floor gives way instead.
        give = 2 * at_least(foot.lift - 0.12, 0.0, 0.04)
        y = at_most(y, ankle[1] + upright + give - hip[1], 0.008)
    return Frame((x, y, forward), rotation)


def chest_frame(hips: Frame, bend: Quaternion) -> Frame:
    return Frame(place(*hips, measures.HIPS_TO_CHEST), multiply(hips.rotation, bend))


def on_side(left: Vector, outward: float) -> Vector:
    return outward * left[0], left[1], left[2]


def _arm(channels: list[float], chest: Frame, outward: float) -> Limb:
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
    return Limb(shoulder + middle + end, IDENTITY + upper + lower + hand)


def _leg(foot: Foot, hips: Frame) -> Limb:
    hip, goal = place(*hips, on_side(measures.HIPS_TO_LEG, foot.outward)), foot.ankle()
    turn = foot.outward * foot.turn
    thigh, bend, shin_lean = solve_leg((goal[0] - hip[0], goal[1] - hip[1], goal[2] - hip[2]), turn)
    hinge = about_x(bend)
    shin = multiply(thigh, hinge)
    knee = place(hip, thigh, (0.0, -measures.THIGH, 0.0))
    ankle = place(knee, shin, (0.0, -measures.SHIN, 0.0))

    # Near the floor the sole is level with it. High up, the foot hangs from the shin.
    hanging = ramp(foot.lift, 0.02, 0.35)
    sole = from_angles(foot.heel + hanging * (shin_lean + _POINTED_TOES - foot.heel), 0.0, turn)
    toes = about_x(-foot.heel * (1 - hanging))
    rotations = multiply(inverse(hips.rotation), thigh) + hinge + multiply(inverse(shin), sole) + toes
    return Limb(hip + knee + ankle, rotations)

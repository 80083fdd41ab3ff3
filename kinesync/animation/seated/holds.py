"""Where a sitter's hands can be. Each place is on the body, so a hand finds it in any posture."""

from math import asin, atan2, hypot, radians
from typing import Literal, NamedTuple

from ...body.joints import Joint
from ...body.rig import STANDARD_RIG
from .. import measures
from ..easing import clamp
from ..ik import arm_angles, solve_arm
from ..kinematics import Figure, Frame, on_side
from ..spatial import (
    IDENTITY,
    ORIGIN,
    Quaternion,
    Vector,
    about_x,
    about_y,
    from_angles,
    from_rotation_vector,
    multiply,
    place,
    seen_from,
)

_FURTHEST_WRIST, _FURTHEST_WAVE = radians(70), radians(30)


class Hold(NamedTuple):
    """For a left hand, along the left, up and forward of the part that it is on."""

    on: Literal["thigh", "lap", "chest", "head"]
    wrist: Vector
    fingers: Vector
    thumb: Vector
    elbow: Vector
    """The way that it points, as the chest sees it."""
    widening: float = 0.0
    """Metres that the wrist goes outward for a unit of spread. Only then does the elbow go too."""


HOLDS = {
    "thigh": Hold("thigh", (0.02, 0.108, 0.145), (-0.25, -0.2, 1), (-1, 0, -0.2), (1, 0, -0.9), 0.04),
    "upper_thigh": Hold("thigh", (0.025, 0.12, 0.06), (-0.4, -0.15, 1), (-1, 0, -0.3), (1, 0, -0.7), 0.03),
    "clasp": Hold("lap", (0.065, 0.115, 0.36), (-0.45, 0, 1), (-0.3, 1, 0), (0.7, -1, -0.6), 0.03),
    "phone": Hold("lap", (0.075, 0.2, 0.27), (-0.5, 0.5, 1), (0.6, 0.8, 0), (0.4, -1, -0.5), 0.01),
    "over_arm": Hold("chest", (-0.065, 0.055, 0.2), (-1, 0.25, -0.6), (0, 1, 0), (0.8, -1, 0.2)),
    "under_arm": Hold("chest", (-0.055, -0.03, 0.165), (-1, 0, -0.3), (0, 1, 0), (0.8, -1, 0)),
    "under_elbow": Hold("chest", (-0.01, -0.015, 0.18), (-1, 0.05, 0.1), (0, 1, 0), (0.8, -1, -0.2)),
    "chin": Hold("head", (0.035, -0.145, 0.115), (-0.2, 1, -0.25), (0.6, 0, -0.8), (0.15, -1, 0.3)),
    "cheek": Hold("head", (0.085, -0.11, 0.09), (0, 1, -0.25), (0.3, 0, -1), (0.2, -1, 0.4)),
    "neck": Hold("head", (0.105, -0.095, 0.085), (-0.08, 0.35, -1), (0.2, -1, -0.3), (0.3, -1, 0.6)),
    "nape": Hold("head", (0.115, 0.0, -0.07), (-1, 0.15, -0.5), (0, -1, 0), (1, 0.25, 0.6), 0.01),
}


def arm_holding(hold: Hold, figure: Figure, *, spread: float, shoulder_lift: float) -> list[float]:
    """The left arm's channels. `spread` is 0 as a rule, and the shoulder is raised by so many radians."""
    part, chest = _frame(hold.on, figure), Frame(figure.joints[Joint.TORSO], figure.facing("chest"))
    x, y, z = hold.wrist
    wrist = seen_from(*chest, place(*part, (x + hold.widening * spread, y, z)))
    collar = place(measures.CHEST_TO_SHOULDER, IDENTITY, on_side(measures.CLAVICLE, -1))
    reach = seen_from(place(collar, from_angles(0, -shoulder_lift, 0), measures.CLAVICLE), IDENTITY, wrist)

    upper, elbow = solve_arm(reach)
    x, y, z = hold.elbow
    upper = _swivelled(upper, reach, (x * (1 + spread) if hold.widening else x, y, z))
    forearm = multiply(chest.rotation, multiply(upper, about_y(-elbow)))
    _, y, z = seen_from(ORIGIN, forearm, place(ORIGIN, part.rotation, hold.thumb))
    palm = atan2(y, z)
    x, y, z = seen_from(ORIGIN, multiply(forearm, about_x(-palm)), place(ORIGIN, part.rotation, hold.fingers))
    bend = clamp(asin(y / hypot(x, y, z)), -_FURTHEST_WRIST, _FURTHEST_WRIST)
    return [*arm_angles(upper), elbow, palm, bend, clamp(atan2(z, x), -_FURTHEST_WAVE, _FURTHEST_WAVE)]


def _frame(part: str, figure: Figure) -> Frame:
    if part in ("chest", "head"):
        return Frame(figure.joints[Joint.TORSO if part == "chest" else Joint.HEAD], figure.facing(part))
    x, y, z = figure.joints[Joint.LEFT_HIP]
    if part == "lap":
        return Frame(((x + figure.joints[Joint.RIGHT_HIP][0]) / 2, y, z), IDENTITY)
    thigh = multiply(figure.rotations[0], figure.rotations[STANDARD_RIG.index("leftUpperLeg")])
    return Frame((x, y, z), multiply(thigh, about_x(radians(90))))


def _swivelled(upper: Quaternion, reach: Vector, towards: Vector) -> Quaternion:
    """Turned about the line to the wrist, until the elbow points as nearly that way as it can."""
    # With the forearm bent about its Y, the elbow lies in the plane of the upper arm's X and Z.
    x, _, z = (each / hypot(*reach) for each in seen_from(ORIGIN, upper, reach))
    a, b, c = seen_from(ORIGIN, upper, towards)
    angle = atan2(b, a * z - c * x)
    return multiply(upper, from_rotation_vector(x * angle, 0.0, z * angle))

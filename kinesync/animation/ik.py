"""Inverse kinematics of a limb with two bones and a hinge, in closed form."""

from math import acos, atan2, copysign, cos, hypot, radians, remainder, sin, tau

from .easing import at_least, at_most
from .measures import FOREARM, SHIN, THIGH, UPPER_ARM
from .spatial import ORIGIN, Quaternion, Vector, about_x, about_y, arc, from_angles, inverse, multiply, place

HANGING = from_angles(0, radians(90), 0)
"""Takes the left arm from the T-pose to the side of the body."""
LONGEST_LEG = THIGH + SHIN - 0.003
"""From hip to ankle. Near full stretch a knee's speed has no bound, so it is never locked."""

_LONGEST_ARM = UPPER_ARM + FOREARM - 0.003
_REACHING = from_angles(radians(-55), 0, radians(-70))
"""The left arm pointing ahead and a little out. Every other reach is the shortest turn from this one."""
_EASIEST_REACH = place(ORIGIN, _REACHING, (1.0, 0.0, 0.0))


def hinge(upper: float, lower: float, distance: float) -> tuple[float, float]:
    """The bend that spans `distance`, and the upper bone's angle from the line to the limb's end."""
    bend = acos((distance**2 - upper**2 - lower**2) / (2 * upper * lower))
    return bend, atan2(lower * sin(bend), upper + lower * cos(bend))


def solve_leg(ankle: Vector, turn: float, give: float = 0.0) -> tuple[Quaternion, float, float]:
    """The thigh's rotation, the knee's bend and the shin's lean, for an ankle that far from the hip.

    The knee points the way that the foot does, `turn` to the left. What is out of reach is pointed at,
    and within `give` metres of full stretch the ankle falls a little short, so that the knee eases straight.
    """
    x, y, z = ankle
    aside, ahead = x * cos(turn) - z * sin(turn), x * sin(turn) + z * cos(turn)
    distance = at_least(at_most(hypot(x, y, z), LONGEST_LEG + 0.001, 0.001 + give), 0.1, 0.02)
    knee, lead = hinge(THIGH, SHIN, distance)
    swing = atan2(ahead, -y)
    line = from_angles(-swing, -atan2(aside, hypot(y, ahead)), turn)
    return multiply(line, about_x(-lead)), knee, knee - lead - swing


def solve_arm(wrist: Vector) -> tuple[Quaternion, float]:
    """The left upper arm's rotation and the elbow's bend, for a wrist that far from the shoulder.

    The elbow hangs down and a little out. What is out of reach is pointed at.
    """
    distance = at_least(at_most(hypot(*wrist), _LONGEST_ARM, 0.01), 0.17, 0.02)
    elbow, lead = hinge(UPPER_ARM, FOREARM, distance)
    line = multiply(arc(_EASIEST_REACH, wrist), _REACHING)
    return multiply(line, about_y(lead)), elbow


def arm_angles(upper: Quaternion) -> Vector:
    """The `out`, `forward` and `twist` of a left upper arm's rotation."""
    _, y, _, w = turned = multiply(upper, inverse(HANGING))
    twist = remainder(2 * atan2(y, w), tau)
    x, _, z, w = multiply(turned, about_y(-twist))
    size = hypot(x, z)
    scale = copysign(2 * atan2(size, abs(w)) / size, w) if size else 0.0
    return z * scale, -x * scale, twist

"""Inverse kinematics of a limb with two bones and a hinge, in closed form."""

from math import acos, atan2, cos, hypot, sin

from .easing import at_least, at_most
from .measures import SHIN, THIGH
from .spatial import Quaternion, Vector, about_x, from_angles, multiply

LONGEST_LEG = THIGH + SHIN - 0.003
"""From hip to ankle. Near full stretch a knee's speed has no bound, so it is never locked."""


def hinge(upper: float, lower: float, distance: float) -> tuple[float, float]:
    """The bend that spans `distance`, and the upper bone's angle from the line to the limb's end."""
    bend = acos((distance**2 - upper**2 - lower**2) / (2 * upper * lower))
    return bend, atan2(lower * sin(bend), upper + lower * cos(bend))


def solve_leg(ankle: Vector, turn: float) -> tuple[Quaternion, float, float]:
    """The thigh's rotation, the knee's bend and the shin's lean, for an ankle that far from the hip.

    The knee points the way that the foot does, `turn` to the left. What is out of reach is pointed at.
    """
    x, y, z = ankle
    aside, ahead = x * cos(turn) - z * sin(turn), x * sin(turn) + z * cos(turn)
    distance = at_least(at_most(hypot(x, y, z), LONGEST_LEG + 0.001, 0.001), 0.15, 0.03)
    knee, lead = hinge(THIGH, SHIN, distance)
    swing = atan2(ahead, -y)
    line = from_angles(-swing, -atan2(aside, hypot(y, ahead)), turn)
    return multiply(line, about_x(-lead)), knee, knee - lead - swing

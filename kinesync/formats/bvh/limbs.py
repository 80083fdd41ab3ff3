"""How the bones of a T-pose lie, for turning positions into rotations."""

import numpy as np

from ...body.joints import Array
from .geometry import X, Y, unit

OUTWARD = {"left": X, "right": -X}

LIMBS = {
    **{(f"{s}UpperArm", f"{s}LowerArm", f"{s}Hand"): (OUTWARD[s], Y * -OUTWARD[s][0]) for s in OUTWARD},
    **{(f"{s}UpperLeg", f"{s}LowerLeg", f"{s}Foot"): (-Y, X) for s in OUTWARD},
}
"""The three bones of each limb, with the way that it points and the axis about which it flexes."""


def flexion(upper: Array, middle: Array, end: Array) -> Array:
    """An elbow's or knee's axis of bending, which fades as the limb straightens and it turns to noise."""
    axis = np.cross(unit(middle - upper), unit(end - middle))
    weighted: Array = axis * np.linalg.norm(axis, axis=-1, keepdims=True) ** 2
    return weighted

"""An adult's sizes for all 55 bones, for those that come without their own."""

import numpy as np

from ...body.humanoid import PARENTS
from ...body.joints import Array
from ...body.rig import STANDARD_RIG

_KNUCKLES = {"Thumb": 0.035, "Index": 0.025, "Middle": 0.005, "Ring": -0.013, "Little": -0.03}
"""Metres in front of the wrist."""


def _origins() -> dict[str, Array]:
    rig = STANDARD_RIG
    standing, _ = rig.forward(rig.offsets[0], np.tile([0.0, 0.0, 0.0, 1.0], (len(rig.names), 1)))
    origins = {"": np.zeros(3), **dict(zip(rig.names, standing, strict=True))}
    for bone, parent in PARENTS.items():
        if bone not in origins:
            origins[bone] = origins[parent] + _offset(bone, parent)
    return origins


def _offset(bone: str, parent: str) -> tuple[float, float, float]:
    outward = 1 if bone.startswith("left") else -1
    if bone == "upperChest":
        return 0, 0.13, 0
    if bone == "jaw":
        return 0, 0, 0.03
    if bone.endswith("Eye"):
        return 0.032 * outward, 0.07, 0.08
    if not parent.endswith("Hand"):
        return 0.03 * outward, 0, 0
    finger = next(finger for finger in _KNUCKLES if finger in bone)
    return (0.025 if finger == "Thumb" else 0.085) * outward, 0, _KNUCKLES[finger]


_ORIGINS = _origins()


def rest_offset(bone: str, ancestor: str) -> Array:
    """From the ancestor to the bone in a T-pose. With no ancestor, from the floor."""
    return _ORIGINS[bone] - _ORIGINS[ancestor]

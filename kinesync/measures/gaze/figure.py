"""A body as overlapping spheres strung between its joints, and the figure on which its heat map is drawn."""

from collections.abc import Iterator

import numpy as np

from ...body.joints import JOINTS, Array, Joint
from ...formats.proportions import STANDARD_POSE
from .poses import ABOVE_JOINT

PARTS = ("head", "trunk", "arms", "hands", "legs")
_ARMS_FROM_SIDES = np.radians(25)


def _strings() -> Iterator[tuple[str, Array, Array, float, float, int]]:
    """The part, both ends as weights of the joints, the radius at each end, and how many spheres."""
    at = dict(zip(JOINTS, np.eye(len(JOINTS)), strict=True))
    yield "trunk", at["neck"], at["head"], 0.055, 0.05, 2
    hips, shoulders = ((at[f"left_{name}"] + at[f"right_{name}"]) / 2 for name in ("hip", "shoulder"))
    for side in ("left", "right"):
        shoulder, elbow, hand, hip, knee, foot = (
            at[f"{side}_{name}"] for name in ("shoulder", "elbow", "hand", "hip", "knee", "foot")
        )
        chest = 0.4 * shoulder + 0.48 * shoulders + 0.12 * hips
        yield "trunk", chest, 0.7 * hip + 0.3 * hips, 0.105, 0.1, 8
        yield "arms", shoulder, elbow, 0.055, 0.045, 8
        yield "arms", elbow, 0.15 * elbow + 0.85 * hand, 0.045, 0.035, 7
        yield "hands", 1.15 * hand - 0.15 * elbow, 1.5 * hand - 0.5 * elbow, 0.05, 0.05, 3
        yield "legs", hip, knee, 0.08, 0.06, 9
        yield "legs", knee, foot, 0.06, 0.05, 10


STRINGS = list(_strings())
_WEIGHTS = np.concatenate([np.linspace(start, end, count) for _, start, end, _, _, count in STRINGS])
_RADII = np.concatenate([np.linspace(first, last, count) for *_, first, last, count in STRINGS])
PART_OF_SPHERE = np.array([0, *(PARTS.index(part) for part, *_, count in STRINGS for _ in range(count))])


def sphere_centres(joints: Array, head_centres: Array) -> Array:
    """(..., spheres, 3), the head's first."""
    return np.concatenate([head_centres[..., None, :], _WEIGHTS @ joints], axis=-2)


def sphere_radii(head_radius: float) -> Array:
    return np.append(head_radius, _RADII)


def _standing() -> Array:
    pose = STANDARD_POSE.copy()
    for shoulder in (Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER):
        arm = slice(shoulder + 1, shoulder + 3)
        outwards = pose[arm, :1] - pose[shoulder, 0]
        pose[arm] = pose[shoulder] + outwards * (np.sin(_ARMS_FROM_SIDES), 0, 0)
        pose[arm, 1:2] -= abs(outwards) * np.cos(_ARMS_FROM_SIDES)
    return pose


FIGURE_POSE = _standing()
"""(15, 3): the standard body at the origin, facing +Z, with its arms a little away from its sides."""
FIGURE = sphere_centres(FIGURE_POSE, FIGURE_POSE[Joint.HEAD] + (0, ABOVE_JOINT, 0))

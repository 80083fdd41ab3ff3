"""What a model sees and answers: 35 angles a frame, in radians. One that is not known is NaN.

Each part has a pitch, a yaw and a roll, about its parent's X, Y and Z. The one about the part's own axis is a
twist. The other two are the rotation vector that then swings it out of a T-pose, which has no gimbal lock.
"""

import numpy as np

from kinesync.body.joints import Array, opposite

RATE = 30
FRAMES = 32
LATENT = 10

SIDES = {"left": 1.0, "right": -1.0}
"""Each with its direction along X."""
PARTS = (
    *("pelvis", "thorax", "head"),
    *(f"{side}_{part}" for part in ("clavicle", "upper_arm", "forearm", "hand") for side in SIDES),
)
"""The thorax is relative to the pelvis. Head, clavicles and upper arms are relative to the thorax."""
AXES: Array = np.array([(0, 1, 0), (1, 0, 0), (0, 1, 0), *4 * [(1, 0, 0), (-1, 0, 0)]], dtype=float)
"""Where each part points in a T-pose. The pelvis points at the neck, and the thorax along the shoulders."""

CHANNELS = (*(f"{part}_{angle}" for part in PARTS for angle in ("pitch", "yaw", "roll")), "eye_x", "eye_y")
HEADING = CHANNELS.index("pelvis_yaw")
"""Where the body faces in the world. A model sees only how it changes, and answers 0."""
EYES = slice(CHANNELS.index("eye_x"), len(CHANNELS))
"""To the left, and up."""

STANCE = (
    *("hips_x", "hips_y", "hips_z", "hips_slope"),
    *(f"{side}_{bone}_{axis}" for side in SIDES for bone in ("thigh", "shin") for axis in "xyz"),
)
"""What the default architecture sees besides: where the hips are, and where the legs point as they see it."""
COLUMNS = CHANNELS + STANCE
"""Of a frame."""

_AT_EASE = {"upper_arm_roll": -1.35, "forearm_yaw": -0.25, "clavicle_roll": -0.22}
AT_EASE: Array = np.array(
    [SIDES.get(side, 0) * _AT_EASE.get(rest, 0) for side, rest in (name.split("_", 1) for name in CHANNELS)]
)
"""A relaxed stand."""

_OPPOSITES = [COLUMNS.index(opposite(name)) for name in COLUMNS]
_SIGNS: Array = np.array([-1 if name.endswith(("yaw", "roll", "_x", "slope")) else 1 for name in COLUMNS])


def mirrored(frames: Array) -> Array:
    """Frames (..., columns) as a mirror shows them."""
    return frames[..., _OPPOSITES] * _SIGNS

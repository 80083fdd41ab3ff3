"""A posture is an array of channels, in metres and radians. Any mix of postures is a posture.

Arms and feet are described from their own side (`out` is away from the midline), so that left and right
share their numbers. `movement_file` says what each channel means.
"""

import numpy as np

from ..body.joints import Array, opposite

_TURNS = ("lean", "tilt", "turn")
_ARM = ("out", "forward", "twist", "elbow", "palm", "wrist", "wave")
_FOOT = ("out", "forward", "up", "swing", "heel", "turn")
_PARTS = {
    "hips": ("left", "down", "forward", "jump", *_TURNS),
    "chest": _TURNS,
    "neck": _TURNS,
    "head": _TURNS,
    "left_arm": _ARM,
    "right_arm": _ARM,
    "left_foot": _FOOT,
    "right_foot": _FOOT,
}
CHANNELS = tuple(f"{part}.{name}" for part, names in _PARTS.items() for name in names)


def span(part: str) -> slice:
    """Where a part's channels are in a posture."""
    first = CHANNELS.index(f"{part}.{_PARTS[part][0]}")
    return slice(first, first + len(_PARTS[part]))


def per_channel(values: dict[str, float], default: float = 0.0) -> Array:
    """A number for each channel, from patterns such as `arm.out` or `foot`. The last that fits counts."""
    spread = np.full(len(CHANNELS), default)
    for pattern, value in values.items():
        spread[[pattern in channel for channel in CHANNELS]] = value
    return spread


HIPS, CHEST, NECK, HEAD = map(span, ("hips", "chest", "neck", "head"))
ARMS = span("left_arm"), span("right_arm")
FEET = span("left_foot"), span("right_foot")
OUTWARD = (1.0, -1.0)
"""The sign of X on the left and on the right."""

_METRES = ("hips.left", "hips.down", "hips.forward", "hips.jump", "foot.out", "foot.forward", "foot.up")
FILE_UNITS = per_channel(dict.fromkeys(_METRES, 1.0), default=np.pi / 180)
"""What a file's metres and degrees are multiplied by."""

STANDING = FILE_UNITS * per_channel(
    {"hips.down": 0.01, "arm.out": 9, "arm.forward": -2, "arm.twist": -15, "arm.elbow": 16, "foot.turn": 7}
)

_OPPOSITES = [CHANNELS.index(opposite(name) if "_" in name else name) for name in CHANNELS]
_MIRROR_SIGNS = per_channel({"hips.left": -1, "tilt": -1, "turn": -1, "foot.turn": 1}, default=1.0)


def mirror(postures: Array) -> Array:
    return postures[..., _OPPOSITES] * _MIRROR_SIGNS


def add(posture: list[float], part: slice, *changes: float) -> None:
    """To the first channels of a part, in place."""
    for channel, change in enumerate(changes, part.start):
        posture[channel] += change


def parts_moved(postures: Array) -> Array:
    """1 for each channel of a part that ever differs from a stand, and 0 for the others."""
    differs = ~np.isclose(postures, STANDING)
    return per_channel({f"{part}.": float(differs[:, span(part)].any()) for part in _PARTS})

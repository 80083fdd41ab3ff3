"""What a headset, its controllers and extra trackers tell of a body."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from kinesync.animation.spatial import Quaternion, Vector

OUTWARD = {"left": 1.0, "right": -1.0}
HANDS = ("left_hand", "right_hand")
EXTRAS = ("waist", "chest", *(f"{side}_{part}" for part in ("elbow", "knee", "foot") for side in OUTWARD))
PARTS = ("head", *HANDS, *EXTRAS)


class Tracked(NamedTuple):
    position: Vector
    """Between the eyes for the head, and the wrist for a hand."""
    rotation: Quaternion | None = None
    """With none, the head looks along +Z, and a hand points along +Z with its thumb up."""


Parts: TypeAlias = Mapping[str, Tracked]
"""By a name in `PARTS`. The head is always there; whatever else is not tracked is left out."""

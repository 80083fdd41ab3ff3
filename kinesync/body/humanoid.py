"""VRM 1.0's tree of humanoid bones."""

from collections.abc import Collection, Iterator
from itertools import pairwise


def _chains() -> Iterator[list[str]]:
    yield ["", "hips", "spine", "chest", "upperChest", "neck", "head", "jaw"]
    for side in ("left", "right"):
        yield ["head", f"{side}Eye"]
        yield ["hips", *(side + bone for bone in ("UpperLeg", "LowerLeg", "Foot", "Toes"))]
        yield ["upperChest", *(side + bone for bone in ("Shoulder", "UpperArm", "LowerArm", "Hand"))]
        yield [f"{side}Hand", *(f"{side}Thumb{part}" for part in ("Metacarpal", "Proximal", "Distal"))]
        for finger in ("Index", "Middle", "Ring", "Little"):
            yield [f"{side}Hand", *(side + finger + part for part in ("Proximal", "Intermediate", "Distal"))]


PARENTS = {bone: parent for chain in _chains() for parent, bone in pairwise(chain)}
"""All 55, parents first. That of `hips` is empty."""


def parent_among(bone: str, present: Collection[str]) -> str:
    """The nearest ancestor that a body has, or nothing."""
    parent = PARENTS[bone]
    return parent if not parent or parent in present else parent_among(parent, present)

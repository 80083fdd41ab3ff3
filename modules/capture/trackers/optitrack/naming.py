"""Which of a skeleton's bones is which, in each of Motive's naming conventions: Motive, FBX and BVH."""

import re
from collections.abc import Iterator, Sequence

_LIMBS = {
    "Shoulder": ("shoulder", "collar"),
    "UpperArm": ("uarm", "arm"),
    "LowerArm": ("farm", "forearm", "elbow"),
    "Hand": ("hand", "wrist"),
    "UpperLeg": ("thigh", "upleg", "hip"),
    "LowerLeg": ("shin", "leg", "knee"),
    "Foot": ("foot", "ankle"),
    "Toes": ("toe", "toebase"),
}
_FINGERS = {"Thumb": "thumb", "Index": "index", "Middle": "middle", "Ring": "ring", "Little": "pinky"}


def _spellings() -> Iterator[tuple[str, str]]:
    limbs: dict[str, tuple[str, ...]] = dict(_LIMBS)
    for digit, (finger, word) in enumerate(_FINGERS.items()):
        parts = ("Metacarpal", "Proximal") if finger == "Thumb" else ("Proximal", "Intermediate")
        for step, part in enumerate((*parts, "Distal")):
            limbs[finger + part] = (
                f"{word}{step + 1}",
                f"hand{word}{step + 1}",
                f"finger{digit}{step or ''}",
            )
    for side in ("left", "right"):
        for bone, words in limbs.items():
            yield from ((prefix + word, side + bone) for prefix in (side, side[0]) for word in words)


_BONES = {"neck": "neck", "neck1": "neck", "head": "head", **dict(_spellings())}


def humanoid_bones(names: Sequence[str], parents: Sequence[int]) -> dict[str, int]:
    """From VRM's names to places in a list of bones that has the root first, and parents before children."""
    # A skeleton's name comes first, and may hold anything.
    words = [re.split("[_:]", name)[-1].casefold() for name in names]
    known = dict(_BONES)
    for side in ("left", "right"):
        if f"{side}collar" in words:  # In BVH's convention, the bones are named after their joints.
            known[f"{side}shoulder"] = f"{side}UpperArm"
    bones = {"hips": 0}
    for place, word in enumerate(words[1:], start=1):
        if word in known:
            bones.setdefault(known[word], place)
    return bones | _back(bones.get("neck", 0), parents)


def _back(neck: int, parents: Sequence[int]) -> dict[str, int]:
    """Found from the tree, since the number of its bones varies, and 'Chest' may be the first or the last."""
    back: list[int] = []
    place = neck
    while (place := parents[place]) > 0:
        back.insert(0, place)
    bones = {"chest": back[len(back) // 2]} if back else {}
    if len(back) > 1:
        bones["spine"] = back[0]
    if len(back) > 2:
        bones["upperChest"] = back[-1]
    return bones

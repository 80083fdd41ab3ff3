"""What a joint's name says, across the naming schemes of animation tools."""

import re
from collections import Counter
from dataclasses import dataclass

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SIDES = {"left": "left", "l": "left", "lf": "left", "right": "right", "r": "right", "rt": "right"}
_PARTS = {
    # The first match counts, as in "LeftHandThumb1" and "ForeArm".
    "metacarpal": "carpal|inhand|palm",
    "thumb": "thumb",
    "index": "index",
    "middle": r"middle|\bmid\b",
    "ring": r"\bring|handring",
    "little": "pinky|little",
    "finger": "finger",
    "toes": r"toe|\bball\b",
    "hand": r"wrist|hand(?!le)",
    "foot": "ankle|foot",
    "forearm": "elbow|forearm|low(er)?arm|radius",
    "shin": "knee|shin|calf|low(er)?leg|tibia",
    "thigh": "thigh|femur|up(per)?leg",
    "arm": "arm(?!ature)|humerus|shldr",
    "leg": "leg",
    "eye": r"eye\b",
    "face": r"fac(e|ial)|jaw|nose|\blips?\b|brow|forehead|hair|tongue|teeth|chin|eye",
    "head": "head|skull",
    "neck": "neck",
}
_PATTERNS = {part: re.compile(pattern) for part, pattern in _PARTS.items()}
_GLUED_SIDE = re.compile(f"(left|right|l|r)(?={'|'.join(_PARTS.values())}|hip|clav|collar|shoulder)")
_CONTROLS = {"ik", "pole", "target", "effector", "ctrl", "mch", "prop", "weapon", "dummy"}
_TIPS = {"end", "nub", "top", "tip", "site"}
_TWISTS = {"twist", "roll", "tweak", "share"}


@dataclass(frozen=True)
class Meaning:
    side: str | None
    part: str | None
    is_control: bool
    """An animator's handle, which is no part of the body."""
    is_tip: bool
    """The far end of the bone that it is named after."""
    is_twist: bool
    """Lies along a limb, to spread its twist over the skin."""


def meaning_of(name: str) -> Meaning:
    words = [word.lower() for word in _WORD.findall(without_namespace(name)[-100:])]
    # A character's name may come first and look like a side, so the last one counts.
    sides = [_SIDES[word] for word in words if word in _SIDES]
    sides += [_SIDES[glued[1]] for word in words if (glued := _GLUED_SIDE.match(word))]
    text = f"{' '.join(words)} {''.join(word for word in words[-3:] if word not in _SIDES)}"
    return Meaning(
        side=sides[-1] if sides else None,
        part=next((part for part, pattern in _PATTERNS.items() if pattern.search(text)), None),
        is_control=not _CONTROLS.isdisjoint(words),
        is_tip=not _TIPS.isdisjoint(words),
        is_twist=not _TWISTS.isdisjoint(words),
    )


def without_namespace(name: str) -> str:
    return re.split(r"[:|]", name)[-1]


def shared_prefix(names: list[str]) -> str:
    """A character's name, as in 'Armand_Hips', which could be mistaken for a part of the body."""
    firsts = Counter(found[0] for name in names if (found := re.match(r"[^_ ]+[_ ]", name)))
    return next((first for first, count in firsts.items() if count > 0.75 * len(names)), "")

"""Which of a file's nodes is which bone of a human body.

Names find only the wrists, the ankles and the head, on which tools nearly agree. The rest follows from the
tree, since tools do not agree on it: "LeftShoulder" may be a collar bone, and "LeftLeg" a thigh or a shin.
"""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from ...body import JOINTS
from ...body.rig import JOINT_BONES
from ...errors import KinesyncError, suggest
from .document import Document, Node, below, fork
from .names import meaning_of, shared_prefix, without_namespace

SIDES = ("left", "right")
FINGERS = ("Thumb", "Index", "Middle", "Ring", "Little")

_ARM = ("shoulder", "elbow", "hand")
_LEG = ("hip", "knee", "foot")
_BONE_AT = dict(zip(JOINTS, JOINT_BONES, strict=True))
_NEGLIGIBLE = 0.02
"""The share of a chain's length below which two of its nodes are in one place."""


class Anatomy:
    def __init__(self, document: Document, given: Mapping[str, str]) -> None:
        """`given` holds the file's names for any of our joints."""
        self.nodes: dict[str, Node] = {}
        """By VRM bone name, parents first. Bones share a node where the file has too few."""
        self.parents: dict[str, str] = {}

        self._document = document
        prefix = shared_prefix([node.name for node in document.nodes])
        self._meanings = {node: meaning_of(node.name.removeprefix(prefix)) for node in document.nodes}
        self._lengths = {node: float(np.linalg.norm(document.bone(node))) for node in document.nodes}
        if not any(self._lengths[node] for node in document.nodes if node.parent):
            raise self._error("its bones have no length. Export it again, with each joint's OFFSET.")
        self._given = {joint: self._named(name) for joint, name in given.items()}
        self.torso = self._given.get("torso")
        """Only if the user names one."""

        hands = [self._extremity(side, "hand", "forearm") for side in SIDES]
        feet = [self._extremity(side, "foot", "shin") for side in SIDES]
        if len({node.lineage[0] for node in (*hands, *feet, *self._given.values())}) > 1:
            raise self._error("its hands and feet are under different ROOTs. Export one skeleton to a file.")
        pelvis, thorax = fork(*feet), fork(*hands)
        self._in_limbs = {node for end in (*hands, *feet) for node in end.lineage}
        chest = self._trunk(pelvis, thorax)
        for side, hand, foot in zip(SIDES, hands, feet, strict=True):
            self._arm(side, below(thorax, hand), chest)
            self._leg(side, below(pelvis, foot))

    def _trunk(self, pelvis: Node, thorax: Node) -> str:
        """Add the bones from the hips to the head, and name the one that carries the arms."""
        head = self._given.get("head") or self._head(thorax)
        base = fork(thorax, head)
        above = self._apart([base, *below(base, head)])[1:-1]
        neck = above[0] if above else thorax
        if self._meanings[thorax].part == "neck" and thorax.parent:  # Biped hangs the arms from the neck.
            neck, thorax = thorax, thorax.parent

        spine = below(fork(pelvis, thorax), thorax) or [thorax]
        bones = {"hips": pelvis, "spine": spine[0], "chest": spine[len(spine) // 2]}
        if len(spine) > 2:
            bones["upperChest"] = thorax
        chest = list(bones)[-1]
        self._add(None, bones | {"neck": self._given.get("neck", neck), "head": head})
        for side in SIDES:
            if eyes := self._find(head.descendants(), side, "eye"):
                self._add("head", {f"{side}Eye": eyes[0]})
        return chest

    def _head(self, thorax: Node) -> Node:
        heads = self._find(thorax.descendants(), None, "head")
        if heads and not self._meanings[heads[0]].is_tip:
            return heads[0]
        # Unnamed, as in Rigify: follow the spine to its last bone.
        node = thorax
        while onward := [child for child in node.children if self._continues_spine(child)]:
            node = max(onward, key=lambda child: len(child.descendants()))
        if node is thorax:
            raise self._missing("head")
        return node.children[0] if self._meanings[node].part == "neck" and node.children else node

    def _continues_spine(self, node: Node) -> bool:
        meaning = self._meanings[node]
        aside = node in self._in_limbs or meaning.side or meaning.is_tip or meaning.is_control
        return meaning.part in (None, "neck") and not aside

    def _arm(self, side: str, chain: list[Node], chest: str) -> None:
        bones = self._limb(side, _ARM, chain)
        upper_arm, _, hand = bones.values()
        if upper_arm in chain[1:]:
            bones = {f"{side}Shoulder": chain[0]} | bones
        self._add(chest, bones)
        for finger in FINGERS:
            joints = [
                node for node in self._find(hand.descendants(), None, finger.lower()) if not node.is_end
            ]
            parts = ("Metacarpal", "Proximal") if finger == "Thumb" else ("Proximal", "Intermediate")
            if len(joints) >= 2 and joints[0] in joints[1].lineage:
                names = [f"{side}{finger}{part}" for part in (*parts, "Distal")]
                self._add(f"{side}Hand", dict(zip(names, joints, strict=False)))

    def _leg(self, side: str, chain: list[Node]) -> None:
        bones = self._limb(side, _LEG, chain)
        # SMPL calls the toes "foot", below the ankle.
        beyond = [
            node for node in chain[-1].children if not node.is_end and not self._meanings[node].is_twist
        ]
        if toes := self._find(beyond, None, "toes") or self._find(beyond, None, "foot"):
            bones[f"{side}Toes"] = toes[0]
        self._add("hips", bones)

    def _limb(self, side: str, parts: tuple[str, ...], chain: list[Node]) -> dict[str, Node]:
        """A limb is the last two true segments of the chain that ends in its hand or foot."""
        joints = [f"{side}_{part}" for part in parts]
        bending = [node for node in chain[:-1] if not self._subdivides(node)]
        places = self._apart([*bending, *chain[-1:]])[:-1]
        found = dict(zip(joints[1::-1], places[::-1], strict=False)) | self._given
        if chain:
            found[joints[-1]] = chain[-1]
        for joint in joints:
            if joint not in found:
                raise self._missing(joint)
        return {_BONE_AT[joint]: found[joint] for joint in joints}

    def _subdivides(self, node: Node) -> bool:
        """Whether a node lies along a segment, as 'ForeArmRoll' and 'thigh.L.001' do."""
        meaning = self._meanings[node]
        repeats = node.parent is not None and _stem(node.name) == _stem(node.parent.name)
        return meaning.is_twist or (repeats and meaning.part in ("arm", "forearm", "thigh", "shin"))

    def _apart(self, chain: list[Node]) -> list[Node]:
        """A chain with one node for each place: of those that coincide, the last, which turns the most."""
        steps = [sum(self._lengths[each] for each in below(a, b)) for a, b in pairwise(chain)]
        shortest = _NEGLIGIBLE * sum(steps)
        return [node for node, step in zip(chain, steps, strict=False) if step > shortest] + chain[-1:]

    def _extremity(self, side: str, part: str, segment: str) -> Node:
        """A hand or foot: by its own name, or else the end of the segment before it."""
        if given := self._given.get(f"{side}_{part}"):
            return given
        if named := self._find(self._document.nodes, side, part):
            # The one that carries the others, as a wrist carries a hand.
            return max(named, key=lambda node: len(node.descendants()))
        for node in self._find(self._document.nodes, side, segment)[:1]:
            if node.children:
                return max(node.children, key=self._lengths.__getitem__)
        raise self._missing(f"{side}_{part}")

    def _find(self, among: list[Node], side: str | None, part: str) -> list[Node]:
        meanings = ((node, self._meanings[node]) for node in among)
        return [
            node
            for node, meaning in meanings
            if meaning.part == part and side in (None, meaning.side)
            if not (meaning.is_control or meaning.is_twist)
        ]

    def _named(self, name: str) -> Node:
        nodes = self._document.nodes
        exact = [node for node in nodes if node.name == name]
        alike = [node for node in nodes if without_namespace(node.name).casefold() == name.casefold()]
        for node in exact + alike:
            return node
        raise self._error(f"it has no joint '{name}'. {suggest(name, (node.name for node in nodes))}")

    def _add(self, parent: str | None, chain: Mapping[str, Node]) -> None:
        for bone, node in chain.items():
            self.nodes[bone] = node
            if parent:
                self.parents[bone] = parent
            parent = bone

    def _missing(self, joint: str) -> KinesyncError:
        names = (node.name[:40] for node in self._document.nodes if not node.is_end)
        return self._error(
            f"cannot tell which joint is the {joint.replace('_', ' ')}. "
            f"Name it in 'joints' (--joint {joint}=NAME). {suggest(joint, names)}"
        )

    def _error(self, cause: str) -> KinesyncError:
        return KinesyncError(cause, self._document.path, self._document.nodes[0].line)


def _stem(name: str) -> str:
    return "".join(filter(str.isalpha, name))

"""What a BVH file says, in its own names, units and axes, and forward kinematics on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from ...body import quaternions
from ...body.joints import Array

OWN_TORSO = "KinesyncTorso"
"""A leaf in the files that we write. It carries the torso joint, and so marks them as ours."""

_AXES = np.eye(3)


@dataclass(eq=False)
class Node:
    """A ROOT, JOINT or End Site."""

    name: str
    parent: "Node | None" = field(repr=False)
    line: int
    is_end: bool = False
    offset: Array = field(default_factory=lambda: np.zeros(3))
    moves: dict[int, int] = field(default_factory=dict)
    """The column of each position channel, by axis."""
    turns: list[tuple[int, int]] = field(default_factory=list)
    """The axis and column of each rotation channel, outermost first."""
    children: list["Node"] = field(default_factory=list, repr=False)

    @cached_property
    def lineage(self) -> list["Node"]:
        """From the root down to this node."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def descendants(self) -> list["Node"]:
        """Nearest first."""
        nodes = list(self.children)
        for node in nodes:
            nodes.extend(node.children)
        return nodes


@dataclass(frozen=True)
class Track:
    """A node over time."""

    origins: Array
    """(frames, 3)"""
    rotations: Array
    """(frames, 4), in the world."""


Tracks = dict[Node, Track]


@dataclass(frozen=True, eq=False)
class Document:
    path: Path
    nodes: list[Node]
    """Parents first."""
    frame_time: float
    values: Array
    """(frames, channels)"""

    def play(self, nodes: Iterable[Node], frames: slice = slice(None)) -> Tracks:
        """These nodes and their ancestors, as they move."""
        values = self.values[frames]
        tracks: Tracks = {}
        for node in dict.fromkeys(ancestor for each in nodes for ancestor in each.lineage):
            origins, rotations = self._translations(node, values), _rotations(node, values)
            if node.parent:
                above = tracks[node.parent]
                origins = above.origins + quaternions.rotate(above.rotations, origins)
                rotations = quaternions.multiply(above.rotations, rotations)
            tracks[node] = Track(origins, rotations)
        return tracks

    def rest(self, nodes: Iterable[Node]) -> Tracks:
        """One frame with every rotation at zero. In many files this is no human pose at all."""
        unturned = quaternions.IDENTITY[None]
        return {node: Track(sum(map(self.bone, node.lineage), np.zeros((1, 3))), unturned) for node in nodes}

    def bone(self, node: Node) -> Array:
        """Where a node starts out in its parent. With position channels, its OFFSET need not say."""
        first: Array = self._translations(node, self.values[:1])[0]
        return first

    def _translations(self, node: Node, values: Array) -> Array:
        translations = np.tile(node.offset, (len(values), 1))
        added = node.parent and self._adds_offsets
        for axis, column in node.moves.items():
            translations[:, axis] = values[:, column] + (node.offset[axis] if added else 0)
        return translations

    @cached_property
    def _adds_offsets(self) -> bool:
        """Position channels replace OFFSET, except from the few tools whose channels rest at zero."""
        balance = 0
        for node in self.nodes:
            if node.parent and node.moves:
                given, offset = self.values[0, list(node.moves.values())], node.offset[list(node.moves)]
                balance += int(np.sign(np.linalg.norm(given - offset) - np.linalg.norm(given)))
        return balance > 0


def _rotations(node: Node, values: Array) -> Array:
    rotations = np.tile(quaternions.IDENTITY, (len(values), 1))
    for axis, column in node.turns:
        turn = quaternions.about(_AXES[axis], np.radians(values[:, column]))
        rotations = quaternions.multiply(rotations, turn)
    return rotations


def fork(first: Node, second: Node) -> Node:
    """The last ancestor that two nodes of one tree share."""
    return [a for a, b in zip(first.lineage, second.lineage, strict=False) if a is b][-1]


def below(top: Node, node: Node) -> list[Node]:
    """The way from an ancestor, left out, down to a node."""
    return node.lineage[len(top.lineage) :]

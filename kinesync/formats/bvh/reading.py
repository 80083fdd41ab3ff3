"""A BVH file as a motion."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...body import Joint, Motion, quaternions
from ...body.joints import Array
from ...body.motion import Articulation
from ...body.rig import JOINT_BONES, Rig
from ...errors import KinesyncError
from ..options import TO_Y_UP, UNITS, Axis, ReadOptions
from ..proportions import relative_size, spread
from .anatomy import Anatomy
from .document import OWN_TORSO, Document, Node, Track
from .geometry import Y, to_local
from .parsing import parse
from .placement import likeliest_floor, likeliest_unit, likeliest_up, upright_axis
from .retargeting import Bones, Retargeting, is_standing

_FRAMES_AT_ONCE = 4096


@dataclass(frozen=True)
class _Placement:
    """From a file's coordinates to ours."""

    unit: float
    up: Axis
    floor: float
    """In metres."""

    def apply(self, bones: Bones) -> Bones:
        matrix = TO_Y_UP[self.up]
        turn = quaternions.from_matrix(matrix)
        return {
            bone: Track(
                track.origins @ matrix.T * self.unit - self.floor * Y,
                quaternions.multiply(turn, track.rotations),
            )
            for bone, track in bones.items()
        }


def read_bvh(path: Path, options: ReadOptions) -> Motion:
    document = parse(path)
    if not (options.joints or options.up) and (nodes := _own_nodes(document)):
        unit = options.unit or UNITS["cm"]
        rig = _own_rig(nodes, unit)
        placement = _Placement(unit, "y", (options.floor or 0) * unit)
        return _convert(document, nodes, placement, lambda bones: _own_articulation(rig, bones))

    anatomy = Anatomy(document, options.joints)
    nodes = anatomy.nodes | ({"torso": anatomy.torso} if anatomy.torso else {})
    sample = _by_bone(nodes, document.play(nodes.values(), spread(len(document.values))))
    rest = _by_bone(nodes, document.rest(nodes.values()))
    standing_rest = rest if is_standing(rest) else None
    placement = _place(sample, standing_rest, options, document)
    retargeting = Retargeting(anatomy, placement.apply(sample), standing_rest)
    return _convert(document, nodes, placement, retargeting.apply)


def _place(
    sample: Bones, standing_rest: Bones | None, options: ReadOptions, document: Document
) -> _Placement:
    poses = _joint_positions(sample)
    size = relative_size(poses)
    if size is None or size < 1e-6:
        cause = "its body has no size to speak of. Export it again, in centimetres."
        raise KinesyncError(cause, document.path, document.nodes[0].line)
    unit = options.unit or likeliest_unit(size)
    poses *= unit
    up = options.up or likeliest_up(
        poses, upright_axis(_joint_positions(standing_rest)) if standing_rest else None
    )
    if options.floor is not None:
        return _Placement(unit, up, options.floor * unit)
    vertical = TO_Y_UP[up][1]
    toes = [track.origins @ vertical * unit for bone, track in sample.items() if bone.endswith("Toes")]
    return _Placement(unit, up, likeliest_floor(poses @ vertical, toes))


def _convert(
    document: Document,
    nodes: Mapping[str, Node],
    placement: _Placement,
    articulate: Callable[[Bones], Articulation],
) -> Motion:
    """A stretch at a time, since every node's track at once would take several times the result's memory."""
    count = len(document.values)
    positions, roots, rotations = np.empty((count, len(Joint), 3)), np.empty((count, 3)), np.empty(0)
    for start in range(0, count, _FRAMES_AT_ONCE):
        frames = slice(start, start + _FRAMES_AT_ONCE)
        bones = placement.apply(_by_bone(nodes, document.play(nodes.values(), frames)))
        part = articulate(bones)
        if not start:
            rotations = np.empty((count, *part.rotations.shape[1:]))
        positions[frames], roots[frames], rotations[frames] = (
            _joint_positions(bones),
            part.root,
            part.rotations,
        )
    return Motion(
        np.arange(count, dtype=np.float64) * document.frame_time,
        positions,
        Articulation(part.rig, roots, rotations),
    )


def _by_bone(nodes: Mapping[str, Node], tracks: Mapping[Node, Track]) -> Bones:
    return {bone: tracks[node] for bone, node in nodes.items()}


def _joint_positions(bones: Bones) -> Array:
    positions = np.stack([bones[bone].origins for bone in JOINT_BONES], axis=1)
    hips = positions[:, [Joint.LEFT_HIP, Joint.RIGHT_HIP]].mean(axis=1)
    midway = (hips + positions[:, Joint.NECK]) / 2
    positions[:, Joint.TORSO] = bones["torso"].origins if "torso" in bones else midway
    return positions


def _own_nodes(document: Document) -> dict[str, Node] | None:
    """The bones of a file that we wrote, unless another tool has since changed its names, unit or axes."""
    joints = [node for node in document.nodes if not node.is_end]
    nodes = {
        "torso" if node.name == OWN_TORSO else node.name[:1].lower() + node.name[1:]: node for node in joints
    }
    if len(nodes) < len(joints) or not {"torso", *JOINT_BONES} <= nodes.keys() or next(iter(nodes)) != "hips":
        return None
    if any(node.parent not in joints or node.parent is nodes["torso"] for node in joints[1:]):
        return None
    rest = _joint_positions(_by_bone(nodes, document.rest(joints)))
    in_centimetres = 0.2 < (relative_size(rest * UNITS["cm"]) or 0) < 3
    return nodes if in_centimetres and upright_axis(rest) == "y" else None


def _own_rig(nodes: Mapping[str, Node], unit: float) -> Rig:
    bones = {node: bone for bone, node in nodes.items() if bone != "torso"}
    order = list(bones)
    parents = tuple(order.index(node.parent) if node.parent else -1 for node in order)
    return Rig(tuple(bones.values()), parents, np.array([node.offset for node in order]) * unit)


def _own_articulation(rig: Rig, bones: Bones) -> Articulation:
    world = np.stack([bones[bone].rotations for bone in rig.names], axis=1)
    return Articulation(rig, bones["hips"].origins, to_local(rig, world))

"""A motion as BVH: centimetres, Y up, a T-pose at rest, and the joint names of Unity and VRM."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TextIO

import numpy as np

from ...body import Joint, Motion, quaternions
from ...body.joints import Array
from ...body.motion import Articulation
from ..options import UNITS
from .document import OWN_TORSO
from .fitting import fit_articulation
from .geometry import Y, unit, unrotate
from .resampling import complete, steady

_RIGID = 0.0002
"""Metres. A joint that strays further from its OFFSET gets position channels."""
_LONE_FRAME_TIME = 1 / 30
_TIP_LENGTHS = {"Head": 0.18, "Hand": 0.09}
_SOLE = np.array([0, -0.06, 0.14])


@dataclass
class _Joint:
    name: str
    offset: Array
    translations: Array | None
    """(frames, 3), unless the offset says it all."""
    angles: Array
    """(frames, 3): degrees about Z, X and Y."""
    children: list["_Joint"] = field(default_factory=list)


def write_bvh(motion: Motion, file: TextIO) -> None:
    motion = steady(complete(motion))
    root = _build_tree(motion.positions, motion.articulation or fit_articulation(motion.positions))
    frame_time = motion.duration / (len(motion) - 1) if len(motion) > 1 else _LONE_FRAME_TIME
    header = ["HIERARCHY", *_describe(root, "ROOT"), "MOTION", f"Frames: {len(motion)}"]
    file.write("\n".join([*header, f"Frame Time: {frame_time:.10f}", ""]))
    np.savetxt(file, np.hstack(list(_channels(root))).round(4) + 0.0, fmt="%.4f")


def _build_tree(positions: Array, articulation: Articulation) -> _Joint:
    """The rotations are the articulation's, and position channels make up what they leave of `positions`."""
    rig = articulation.rig
    origins, world = rig.forward(articulation.root, articulation.rotations)
    misses = dict(zip(rig.joint_bones, (positions - origins[:, rig.joint_bones]).swapaxes(0, 1), strict=True))
    chest = rig.index("chest")
    del misses[chest]

    def place(name: str, offset: Array, parent: int, origin: Array, angles: Array) -> _Joint:
        translations = unrotate(world[:, parent], origin - origins[:, parent])
        joint = _Joint(
            name, offset, translations if abs(translations - offset).max() > _RIGID else None, angles
        )
        joints[parent].children.append(joint)
        return joint

    joints = [_Joint("Hips", rig.offsets[0], articulation.root, _euler_angles(articulation.rotations[:, 0]))]
    for bone, parent in enumerate(rig.parents[1:], start=1):
        if bone in misses:
            origins[:, bone] += misses[bone]
        else:
            origins[:, bone] = origins[:, parent] + quaternions.rotate(world[:, parent], rig.offsets[bone])
        name, angles = rig.names[bone], _euler_angles(articulation.rotations[:, bone])
        joints.append(place(name[0].upper() + name[1:], rig.offsets[bone], parent, origins[:, bone], angles))

    torso = positions[:, Joint.TORSO]
    offset = np.median(unrotate(world[:, chest], torso - origins[:, chest]), axis=0)
    place(OWN_TORSO, offset, chest, torso, np.zeros_like(torso))
    return joints[0]


def _describe(joint: _Joint, keyword: str = "JOINT") -> list[str]:
    moves = "3" if joint.translations is None else "6 Xposition Yposition Zposition"
    body = [_offset(joint.offset), f"CHANNELS {moves} Zrotation Xrotation Yrotation"]
    for child in joint.children:
        body += _describe(child)
    if not joint.children:
        body += _block("End Site", [_offset(_tip(joint))])
    return _block(f"{keyword} {joint.name}", body)


def _block(title: str, body: list[str]) -> list[str]:
    return [title, "{", *(f"\t{line}" for line in body), "}"]


def _offset(metres: Array) -> str:
    return "OFFSET {:.4f} {:.4f} {:.4f}".format(*(metres / UNITS["cm"]).round(4) + 0.0)


def _tip(joint: _Joint) -> Array:
    """Where a last bone ends. Tools draw it so far, and some drop one of no length."""
    if joint.name.endswith("Foot"):
        return _SOLE
    direction = Y if joint.name == "Head" else unit(joint.offset * [1, not joint.name.endswith("Toes"), 1])
    return direction * _TIP_LENGTHS.get(joint.name[-4:], 0.03)


def _channels(joint: _Joint) -> Iterator[Array]:
    if joint.translations is not None:
        yield joint.translations / UNITS["cm"]
    yield joint.angles
    for child in joint.children:
        yield from _channels(child)


def _euler_angles(rotations: Array) -> Array:
    """Degrees about Z, X and Y, with no jumps from frame to frame, since tools interpolate them."""
    matrix = quaternions.to_matrix(unit(rotations, quaternions.IDENTITY))
    z = np.arctan2(-matrix[:, 0, 1], matrix[:, 1, 1])
    x = np.arctan2(matrix[:, 2, 1], np.hypot(matrix[:, 0, 1], matrix[:, 1, 1]))
    # Y is taken from what Z leaves, so it is right even in gimbal lock, where Z is arbitrary.
    row = np.cos(z)[:, None] * matrix[:, 0] + np.sin(z)[:, None] * matrix[:, 1]
    y = np.arctan2(row[:, 2], row[:, 0])

    angles, twins = np.stack([z, x, y], axis=1), np.stack([z + np.pi, np.pi - x, y + np.pi], axis=1)
    crossings = np.cos(twins[1:] - angles[:-1]).sum(axis=1) > np.cos(np.diff(angles, axis=0)).sum(axis=1)
    crossed = np.concatenate([[0], np.cumsum(crossings)]) % 2 == 1
    return np.degrees(np.unwrap(np.where(crossed[:, None], twins, angles), axis=0))

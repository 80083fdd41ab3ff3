"""Between poses and the messages that carry them."""

import numpy as np

from ..messages import Bone, Position, Skeleton, SkeletonDetected
from .joints import JOINTS, Array
from .motion import Pose
from .rig import Rig


def to_skeleton(pose: Pose | Array, body: str) -> Skeleton:
    """The message for a pose, or for bare positions (15, 3). A joint that is NaN gets confidence 0."""
    if not isinstance(pose, Pose):
        pose = Pose(pose)
    skeleton = Skeleton(
        body=body,
        positions=pose.positions.ravel().tolist(),
        confidences=np.isfinite(pose.positions.sum(axis=1)).astype(float).tolist(),
    )
    if articulation := pose.articulation:
        skeleton.bones.extend(articulation.rig.names)
        skeleton.rotations.extend(articulation.rotations.ravel().tolist())
        skeleton.root.x, skeleton.root.y, skeleton.root.z = articulation.root.tolist()
    return skeleton


def joint_positions(skeleton: Skeleton) -> Array:
    """A skeleton's joints as (15, 3), with NaN for those that are unseen."""
    positions = np.array(skeleton.positions[:]).reshape(len(JOINTS), 3)
    if min(skeleton.confidences) <= 0:
        positions[np.array(skeleton.confidences[:]) <= 0] = np.nan
    return positions


def detection(body: str, rig: Rig | None = None) -> SkeletonDetected:
    """The message that announces a body, with the rig behind its rotations."""
    detected = SkeletonDetected(body=body)
    if rig:
        for name, parent, (x, y, z) in zip(rig.names, rig.parents, rig.offsets.tolist(), strict=True):
            parent_name = rig.names[parent] if parent >= 0 else ""
            detected.rig.append(Bone(name=name, parent=parent_name, offset=Position(x=x, y=y, z=z)))
    return detected


def detected_rig(detected: SkeletonDetected) -> Rig | None:
    names = tuple(bone.name for bone in detected.rig)
    if not names:
        return None
    parents = tuple(names.index(bone.parent) if bone.parent else -1 for bone in detected.rig)
    return Rig(names, parents, np.array([(b.offset.x, b.offset.y, b.offset.z) for b in detected.rig]))

"""BVH files in the manner of various tools, all showing one known motion.

SciPy does the rotations here, so that the reader is checked against something independent.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.spatial.transform import Rotation

from kinesync.body.rig import STANDARD_RIG

FRAMES = 24
BONES = STANDARD_RIG.names
ROLES = ("Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Toes")

# The trunk's five names, a pattern for a side's names, the two sides, and the names for ROLES.
SCHEMES = {
    "mixamo": (
        "mixamorig:Hips,mixamorig:Spine,mixamorig:Spine1,mixamorig:Neck,mixamorig:Head",
        "mixamorig:{side}{part}",
        "Left,Right",
        "Shoulder,Arm,ForeArm,Hand,UpLeg,Leg,Foot,ToeBase",
    ),
    "rigify": (
        "spine,spine.001,spine.003,spine.004,spine.006",
        "{part}.{side}",
        "L,R",
        "shoulder,upper_arm,forearm,hand,thigh,shin,foot,toe",
    ),
    "unreal": (
        "pelvis,spine_01,spine_02,neck_01,head",
        "{part}_{side}",
        "l,r",
        "clavicle,upperarm,lowerarm,hand,thigh,calf,foot,ball",
    ),
    "biped": (
        "Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Neck,Bip01 Head",
        "Bip01 {side} {part}",
        "L,R",
        "Clavicle,UpperArm,Forearm,Hand,Thigh,Calf,Foot,Toe0",
    ),
    "smpl": (
        "m_avg_Pelvis,m_avg_Spine1,m_avg_Spine3,m_avg_Neck,m_avg_Head",
        "m_avg_{side}_{part}",
        "L,R",
        "Collar,Shoulder,Elbow,Wrist,Hip,Knee,Ankle,Foot",
    ),
    "motive": (
        "Handley_Hip,Handley_Ab,Handley_Chest,Handley_Neck,Handley_Head",
        "Handley_{side}{part}",
        "L,R",
        "Shoulder,UArm,FArm,Hand,Thigh,Shin,Foot,Toe",
    ),
    "kinect": (
        "SpineBase,SpineMid,SpineShoulder,Neck,Head",
        "{part}{side}",
        "Left,Right",
        "Collar,Shoulder,Elbow,Wrist,Hip,Knee,Ankle,Foot",
    ),
    "acclaim": (
        "root,lowerback,thorax,lowerneck,head",
        "{side}{part}",
        "l,r",
        "clavicle,humerus,radius,wrist,femur,tibia,foot,toes",
    ),
    "vroid": (
        "J_Bip_C_Hips,J_Bip_C_Spine,J_Bip_C_Chest,J_Bip_C_Neck,J_Bip_C_Head",
        "J_Bip_{side}_{part}",
        "L,R",
        "Shoulder,UpperArm,LowerArm,Hand,UpperLeg,LowerLeg,Foot,ToeBase",
    ),
    "nameless": ("b0,b1,b2,b3,b4", "b{side}{part}", "1,2", "0,1,2,3,4,5,6,7"),
}


def true_rotations():
    """Per bone, relative to its parent: a T-pose, then a march with swinging arms that turns away."""
    wave = np.sin(np.linspace(0, 2 * np.pi, FRAMES))
    ramp = np.linspace(0, 1, FRAMES)
    turns = {"hips": ("y", 50 * ramp), "chest": ("x", 8 * wave), "head": ("y", 25 * wave)}
    for side, sign in (("left", 1), ("right", -1)):
        lift = (sign * wave).clip(0)
        turns |= {
            f"{side}UpperArm": ("z", -sign * 70 * ramp),
            f"{side}LowerArm": ("y", -sign * 80 * abs(wave)),
            f"{side}UpperLeg": ("x", -60 * lift),
            f"{side}LowerLeg": ("x", 100 * lift),
        }
    pairs = {bone: turns.get(bone, ("x", 0 * wave)) for bone in BONES}
    return {bone: Rotation.from_euler(axis, by[:, None], degrees=True) for bone, (axis, by) in pairs.items()}


@cache
def true_world():
    """Each bone's origins and rotations."""
    local = true_rotations()
    origins = {"hips": STANDARD_RIG.offsets[0] + np.linspace([0.5, 0, -1], [1, 0, -0.4], FRAMES)}
    rotations = {"hips": local["hips"]}
    for index, bone in enumerate(BONES[1:], start=1):
        parent = BONES[STANDARD_RIG.parents[index]]
        origins[bone] = origins[parent] + rotations[parent].apply(STANDARD_RIG.offsets[index])
        rotations[bone] = rotations[parent] * local[bone]
    return origins, rotations


@dataclass
class MadeNode:
    name: str
    parent: str | None
    origins: np.ndarray
    rotations: Rotation


def made_nodes(scheme="mixamo", rest="t-pose"):
    """By bone. `rest` is what zero rotations look like: 't-pose', 'a-pose' or 'along-x'."""
    trunk, pattern, sides, parts = SCHEMES[scheme]
    names = dict(zip(BONES, trunk.split(","), strict=False))
    for side, written in zip(("left", "right"), sides.split(","), strict=True):
        for role, part in zip(ROLES, parts.split(","), strict=True):
            names[side + role] = pattern.format(side=written, part=part)
    origins, rotations = true_world()
    parents = [BONES[parent] if parent >= 0 else None for parent in STANDARD_RIG.parents]
    return {
        bone: MadeNode(names[bone], parent, origins[bone], rotations[bone] * _local_axes(bone, rest))
        for bone, parent in zip(BONES, parents, strict=True)
    }


def _local_axes(bone, rest):
    in_arm = bone.endswith(("Shoulder", "Arm", "Hand"))
    sign = 1 if bone.startswith("left") else -1
    if rest == "a-pose" and in_arm and not bone.endswith("Shoulder"):
        return Rotation.from_euler("z", 45 * sign, degrees=True)
    if rest == "along-x":
        bearing = 90 - 90 * sign if in_arm else 90 if bone in BONES[:5] else -90
        return Rotation.from_euler("ZX", [bearing, 90], degrees=True)
    return Rotation.identity()


def bvh_text(nodes, *, unit=0.01, up="y", order="ZXY", positions=None, lift=0.0):
    """`positions` gives every joint position channels: 'replacing' its offset, or 'added' to it."""
    tilt = Rotation.from_euler("x", 90 if up == "z" else 0, degrees=True)
    lines, columns = ["HIERARCHY"], []

    def describe(key):
        node, parent = nodes[key], nodes.get(nodes[key].parent)
        if parent:
            places = parent.rotations.inv().apply(node.origins - parent.origins)
            turns = parent.rotations.inv() * node.rotations
        else:
            places, turns = node.origins + np.array([0, lift, 0]), node.rotations
        places = tilt.apply(places) / unit
        channels = [f"{axis}rotation" for axis in order]
        if positions or not parent:
            channels = ["Xposition", "Yposition", "Zposition", *channels]
            columns.append(places - places[0] if parent and positions == "added" else places)
        columns.append((tilt * turns * tilt.inv()).as_euler(order, degrees=True, suppress_warnings=True))
        lines.extend([f"{'JOINT' if parent else 'ROOT'} {node.name}", "{"])
        lines.append("OFFSET {:.6f} {:.6f} {:.6f}".format(*places[0]))
        lines.append(f"CHANNELS {len(channels)} {' '.join(channels)}")
        children = [child for child in nodes if nodes[child].parent == key]
        for child in children:
            describe(child)
        lines.extend(["}"] if children else ["End Site", "{", "OFFSET 0 0 0", "}", "}"])

    describe(next(key for key, node in nodes.items() if not node.parent))
    frames = [" ".join(f"{value:.6f}" for value in row) for row in np.hstack(columns)]
    return "\n".join([*lines, "MOTION", f"Frames: {FRAMES}", "Frame Time: 0.04", *frames, ""])


def true_positions():
    origins, _ = true_world()
    hips = (origins["leftUpperLeg"] + origins["rightUpperLeg"]) / 2
    origins = origins | {"chest": (origins["neck"] + hips) / 2}
    return np.stack([origins[BONES[bone]] for bone in STANDARD_RIG.joint_bones], axis=1)

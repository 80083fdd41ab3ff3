"""Makes other kinds of avatar file out of a real VRM 0.x, by rewriting its JSON."""

import json
import struct

_LIMBS = {
    "Shoulder": "Shoulder",
    "UpperArm": "Arm",
    "LowerArm": "ForeArm",
    "Hand": "Hand",
    "UpperLeg": "UpLeg",
    "LowerLeg": "Leg",
    "Foot": "Foot",
    "Toes": "ToeBase",
}
MIXAMO_NAMES = {"hips": "Hips", "spine": "Spine", "chest": "Spine1", "neck": "Neck", "head": "Head"} | {
    side + bone: side.title() + name for side in ("left", "right") for bone, name in _LIMBS.items()
}


class Glb:
    """A binary glTF whose `contents` can be changed."""

    def __init__(self, file):
        [length] = struct.unpack_from("<I", file, 12)
        self.contents = json.loads(file[20 : 20 + length])
        self._binary_chunk = file[20 + length :]

    def __bytes__(self):
        text = json.dumps(self.contents).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + self._binary_chunk
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def bone_names(self):
        """The file's own name for each VRM bone."""
        nodes, extensions = self.contents["nodes"], self.contents.get("extensions", {})
        if "VRM" in extensions:
            return {bone: nodes[node]["name"] for bone, node in _bone_nodes(extensions["VRM"]).items()}
        names = {node.get("name", "").rpartition(":")[2]: node.get("name") for node in nodes}
        return {bone: names[name] for bone, name in MIXAMO_NAMES.items() if name in names}

    def transform(self, **transform):
        nodes, [scene] = self.contents["nodes"], self.contents["scenes"]
        nodes.append({"children": scene["nodes"], **transform})
        scene["nodes"] = [len(nodes) - 1]

    def strip_vrm(self):
        """Leaves plain glTF with Mixamo's names, and gives what was taken out."""
        vrm = self.contents["extensions"].pop("VRM")
        self.contents["extensionsUsed"].remove("VRM")
        for bone, node in _bone_nodes(vrm).items():
            self.contents["nodes"][node]["name"] = f"mixamorig:{MIXAMO_NAMES.get(bone, bone)}"
        return vrm


def as_mixamo(file):
    """In centimetres, and lying on its back as files with Z up do."""
    glb = Glb(file)
    glb.strip_vrm()
    glb.transform(scale=[100] * 3, rotation=[0.5**0.5, 0, 0, 0.5**0.5])
    return bytes(glb)


def as_vrm1(file):
    glb = Glb(file)
    old = glb.strip_vrm()
    glb.transform(rotation=[0, 1, 0, 0])
    mesh_nodes = {node["mesh"]: index for index, node in enumerate(glb.contents["nodes"]) if "mesh" in node}
    binds = {group["presetName"]: group["binds"] for group in old["blendShapeMaster"]["blendShapeGroups"]}
    presets = {
        name: {
            "morphTargetBinds": [
                {"node": mesh_nodes[bind["mesh"]], "index": bind["index"], "weight": 1} for bind in binds[was]
            ]
        }
        for name, was in {"aa": "a", "blinkLeft": "blink_l", "blinkRight": "blink_r"}.items()
    }
    glb.contents["extensionsUsed"].append("VRMC_vrm")
    glb.contents["extensions"]["VRMC_vrm"] = {
        "specVersion": "1.0",
        "meta": {"name": "test", "authors": ["test"], "licenseUrl": "https://vrm.dev/licenses/1.0/"},
        "humanoid": {"humanBones": {bone: {"node": node} for bone, node in _bone_nodes(old).items()}},
        "expressions": {"preset": presets},
    }
    return bytes(glb)


def with_morph_names(file, names):
    """Plain glTF, whose first morphs have these names."""
    glb = Glb(file)
    glb.strip_vrm()
    for mesh in glb.contents["meshes"]:
        if own := mesh.get("extras", {}).get("targetNames"):
            own[: len(names)] = names
    return bytes(glb)


def with_contents(file, **replacements):
    glb = Glb(file)
    glb.contents |= replacements
    return bytes(glb)


def _bone_nodes(vrm):
    return {entry["bone"]: entry["node"] for entry in vrm["humanoid"]["humanBones"]}

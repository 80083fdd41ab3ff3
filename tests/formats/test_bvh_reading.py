import contextlib
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from kinesync import KinesyncError
from kinesync.body import Joint
from kinesync.formats import ReadOptions, read_motion
from tests.formats.made_bvh import (
    BONES,
    FRAMES,
    SCHEMES,
    MadeNode,
    bvh_text,
    made_nodes,
    true_positions,
    true_rotations,
)

TRUTH = true_positions()
CLEAN = bvh_text(made_nodes())


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("bvh") / "take.bvh"

    def read(text, encoding="utf-8", **options):
        path.write_bytes(text.encode(encoding))
        return read_motion(path, ReadOptions(**options))

    return read


def assert_true(motion):
    np.testing.assert_allclose(motion.positions, TRUTH, atol=1e-4)


@pytest.mark.parametrize("scheme", [scheme for scheme in SCHEMES if scheme != "nameless"])
def test_joints_are_found_in_each_naming_scheme(read, scheme):
    motion = read(bvh_text(made_nodes(scheme)))
    assert_true(motion)
    assert set(motion.articulation.rig.names) == set(BONES)
    np.testing.assert_allclose(motion.times, np.arange(FRAMES) * 0.04)


@given(
    unit=st.sampled_from([1, 0.1, 0.01, 0.001, 0.0254, 0.0254 / 0.45, 0.3048, 0.0037]),
    up=st.sampled_from("yz"),
    order=st.permutations("XYZ").map("".join),
    positions=st.sampled_from([None, "replacing", "added"]),
    lift=st.sampled_from([0, -0.94, 2]),
    rest=st.sampled_from(["t-pose", "a-pose", "along-x"]),
)
def test_unit_axes_channels_and_floor_are_worked_out(read, rest, **manner):
    motion = read(bvh_text(made_nodes(rest=rest), **manner))
    # A unit that no tool uses can only be judged from the body's size.
    np.testing.assert_allclose(motion.positions, TRUTH, atol=0.01 if manner["unit"] == 0.0037 else 1e-4)


@pytest.mark.parametrize("up", "yz")
@pytest.mark.parametrize(("rest", "degrees"), [("t-pose", 0.01), ("a-pose", 0.01), ("along-x", 3)])
def test_rotations_are_from_a_t_pose_whatever_the_rest_pose(read, rest, degrees, up):
    motion = read(bvh_text(made_nodes(rest=rest), up=up))
    articulation, rig = motion.articulation, motion.articulation.rig
    for bone, truth in true_rotations().items():
        found = Rotation.from_quat(articulation.rotations[:, rig.index(bone)])
        assert np.degrees((found.inv() * truth).magnitude()).max() < degrees, bone
    origins, _ = rig.forward(articulation.root, articulation.rotations)
    np.testing.assert_allclose(origins[:, rig.joint_bones[3:]], TRUTH[:, 3:], atol=1e-3)


@pytest.mark.parametrize("suffix", ["Roll", "_twist_01", ".001"])
def test_nodes_along_a_limb_are_not_taken_for_its_joints(read, suffix):
    nodes = made_nodes("unreal")
    for bone in [bone for bone in BONES if bone.endswith(("LowerArm", "Hand", "LowerLeg", "Foot"))]:
        node, parent = nodes[bone], nodes[nodes[bone].parent]
        midway = (node.origins + parent.origins) / 2
        nodes[f"before {bone}"] = MadeNode(parent.name + suffix, node.parent, midway, parent.rotations)
        node.parent = f"before {bone}"
    assert_true(read(bvh_text(nodes)))


def test_an_extra_root_and_ik_handles_are_passed_over(read):
    still = np.zeros((FRAMES, 3)), Rotation.identity(FRAMES)
    nodes = {"root": MadeNode("root", None, *still)}
    nodes |= {name: MadeNode(name, "root", *still) for name in ("ik_foot_l", "ik_hand_r")}
    nodes |= made_nodes("unreal")
    nodes["hips"].parent = "root"
    assert_true(read(bvh_text(nodes, positions="replacing")))


def test_biped_may_hang_arms_from_the_neck_and_legs_from_the_spine(read):
    nodes = made_nodes("biped")
    for side in ("left", "right"):
        nodes[f"{side}Shoulder"].parent, nodes[f"{side}UpperLeg"].parent = "neck", "spine"
    assert_true(read(bvh_text(nodes)))


def test_hands_feet_and_head_may_be_mere_end_sites(read):
    nodes = {bone: node for bone, node in made_nodes("unreal").items() if not bone.endswith("Toes")}
    for bone in ("head", "leftHand", "rightHand", "leftFoot", "rightFoot"):
        nodes[bone].name = "last"
    joint_and_its_end = r"JOINT last\n\{\n(OFFSET.*\nCHANNELS.*\n)End Site\n\{\n.*\n\}\n"
    assert_true(read(re.sub(joint_and_its_end, r"End Site\n{\n\1", bvh_text(nodes))))


@pytest.mark.parametrize("rest", ["t-pose", "along-x"])
@pytest.mark.parametrize("pitch", [90, -90, 180])
def test_a_body_lying_down_or_on_its_head_is_not_stood_up(read, rest, pitch):
    nodes, tip = made_nodes(rest=rest), Rotation.from_euler("x", pitch, degrees=True)
    hips = nodes["hips"].origins
    for node in nodes.values():
        node.origins, node.rotations = tip.apply(node.origins - hips), tip * node.rotations
    lowest = np.min([node.origins[:, 1] for node in nodes.values()], axis=0)
    for node in nodes.values():
        node.origins[:, 1] += 0.05 - lowest
    motion = read(bvh_text(nodes))
    expected = tip.apply([0, 1, 0])
    spine = motion.positions[0, Joint.NECK] - motion.positions[0, Joint.TORSO]
    assert spine @ expected > 0.99 * np.linalg.norm(spine)


def test_overrides_replace_what_would_be_worked_out(read):
    motion = read(CLEAN, unit="inch", up="-z", floor=10)
    x, y, z = np.moveaxis(TRUTH * 2.54, -1, 0)
    np.testing.assert_allclose(motion.positions, np.stack([x, -z - 0.254, y], axis=-1), atol=1e-4)


def test_four_names_are_enough_for_a_nameless_skeleton(read):
    text = bvh_text(made_nodes("nameless"))
    with pytest.raises(KinesyncError, match="--joint left_hand=NAME"):
        read(text)
    ends = {"left_hand": "b13", "right_hand": "b23", "left_foot": "b16", "right_foot": "b26"}
    assert_true(read(text, joints=ends))


def test_a_wrong_joint_name_gets_the_nearest(read):
    with pytest.raises(KinesyncError, match="Did you mean 'mixamorig:LeftHand'"):
        read(CLEAN, joints={"left_hand": "mixamorig:LeftHnd"})


@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (lambda text: text.replace("\n", "\r"), "utf-8-sig"),
        (lambda text: text.replace("\n", "\r\n\r\n"), "utf-16"),
        (lambda text: text.replace(".", ",").replace(" ", "\t"), "utf-8"),
        (lambda text: "Take 3, Zoë\n" + text.lower().replace("\n{", " {"), "cp1252"),
    ],
)
def test_files_as_people_save_them_read_alike(read, change, encoding):
    assert_true(read(change(CLEAN), encoding))


LAST_LINE = CLEAN.count("\n")
FRAMES_LINE = LAST_LINE - FRAMES - 1


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (CLEAN[:-200], LAST_LINE, "cut short"),
        (CLEAN[:100], 5, "Did you mean"),
        ("\n".join(CLEAN.split("\n")[:9]), 9, "ends before"),
        (CLEAN.replace("Frames: 24", "Frames: 999999999"), FRAMES_LINE, "holds 24"),
        (CLEAN.replace("Frames: 24", "Frames: 20"), FRAMES_LINE, "write 'Frames: 24'"),
        (CLEAN.replace("Frames: 24", "Frames: -1"), FRAMES_LINE, "at least 1"),
        (CLEAN.replace("Time: 0.04", "Time: 0"), FRAMES_LINE + 1, "Give seconds"),
        (CLEAN.replace("Zrotation", "Zrotaton", 1), 5, "Did you mean 'Zrotation'"),
        (CLEAN.replace("}\nMOTION", "MOTION"), FRAMES_LINE - 2, "missing '}'"),
        (CLEAN.rsplit(" ", 1)[0] + " nan\n", LAST_LINE, "found 'nan'"),
        (CLEAN.rsplit(" ", 1)[0] + " oops\n", LAST_LINE, "found 'oops'"),
        (re.sub("OFFSET.*", "OFFSET 0 0 0", CLEAN), 2, "OFFSET"),
        ("HIERARCHY\nROOT a {\n" + "JOINT a {\n" * 100_000, 130, "128 deep"),
    ],
    ids=lambda value: value if len(str(value)) < 40 else "",
)
def test_a_mistake_is_named_with_its_line(read, text, line, words):
    with pytest.raises(KinesyncError, match=re.escape(words)) as caught:
        read(text)
    assert (caught.value.file.name, caught.value.line) == ("take.bvh", line)


WORDS = re.findall(r"\S+\s+", CLEAN)
HEADER_WORDS = WORDS.index("MOTION\n") + 20
ODDITIES = [
    "",
    "0 ",
    "{\n",
    "}\n",
    "1e9 ",
    "1e999 ",
    "nan ",
    "JOINT x {\n",
    "LeftHand\n",
    "RightFoot\n",
    "\0",
]


@settings(max_examples=100)
@given(st.dictionaries(st.integers(0, HEADER_WORDS), st.sampled_from(ODDITIES), min_size=1, max_size=2))
def test_a_damaged_file_is_read_or_refused(read, damage):
    with contextlib.suppress(KinesyncError):
        motion = read("".join(damage.get(index, word) for index, word in enumerate(WORDS)))
        assert np.isfinite(motion.positions).all()


@given(st.permutations(BONES), st.integers(2, len(BONES)))
def test_a_scrambled_skeleton_is_read_or_refused(read, shuffled, count):
    nodes = made_nodes()
    names = [nodes[bone].name for bone in shuffled[:count]]
    for bone, name in zip(shuffled, names[1:] + names[:1], strict=False):
        nodes[bone].name = name
    with contextlib.suppress(KinesyncError):
        assert np.isfinite(read(bvh_text(nodes)).articulation.rotations).all()

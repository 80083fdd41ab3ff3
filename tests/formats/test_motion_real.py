"""Against real recordings. Run with -s to see the errors that docs/motion-files.md quotes."""

import json

import numpy as np
import pytest

from kinesync import KinesyncError
from kinesync.body import Joint
from kinesync.cli import main
from kinesync.formats import read_motion, write_motion

REFERENCE_JOINTS = {
    "head": Joint.HEAD,
    "left_wrist": Joint.LEFT_HAND,
    "right_wrist": Joint.RIGHT_HAND,
    "left_ankle": Joint.LEFT_FOOT,
    "right_ankle": Joint.RIGHT_FOOT,
}


@pytest.fixture(scope="module")
def references(data):
    folder = data / "mocap-files"
    expected = json.loads((folder / "expected.json").read_text())
    assert set(expected) == {path.name for path in folder.glob("*.bvh")}
    return {folder / name: reference for name, reference in expected.items()}


def test_each_tools_file_converts_to_its_reference_positions(references, tmp_path):
    worst = 0
    for path, reference in references.items():
        assert main(["convert", str(path), str(tmp_path / "out.csv"), "--force"]) == 0
        motion = read_motion(tmp_path / "out.csv")
        assert len(motion) == reference["frames"]
        assert motion.times[1] == pytest.approx(reference["frame_time"], abs=1e-6)

        pairs = [
            (motion.positions[int(frame), REFERENCE_JOINTS[joint]], position)
            for frame, joints in reference["positions"].items()
            for joint, position in joints.items()
        ]
        found, expected = np.array(pairs).swapaxes(0, 1)
        if reference["up_axis"] == "+Z":
            expected = expected[:, [0, 2, 1]] * [1, 1, -1]
        expected *= reference["metres_per_unit"] or np.ptp(found[:, 1]) / np.ptp(expected[:, 1])
        expected[:, 1] += np.mean(found[:, 1] - expected[:, 1])
        error = np.linalg.norm(found - expected, axis=1).max()
        assert error < 0.001, path.name
        worst = max(worst, error)

        ankles = motion.positions[:, [Joint.LEFT_FOOT, Joint.RIGHT_FOOT], 1].min(axis=1)
        assert 0.04 < np.quantile(ankles, 0.1) < 0.15, path.name
        assert 1.2 < motion.positions[:, Joint.HEAD, 1].max() < 1.9, path.name
    print(f"\nworst error against the references: {worst * 1000:.3f} mm")


def test_each_rig_is_a_t_pose_that_reproduces_the_joints(references):
    worst = 0
    for path in references:
        motion = read_motion(path)
        articulation, rig = motion.articulation, motion.articulation.rig
        origins, _ = rig.forward(articulation.root, articulation.rotations)
        errors = np.linalg.norm(origins[:, rig.joint_bones] - motion.positions, axis=-1)
        worst = max(worst, np.delete(errors, Joint.TORSO, axis=1).max())
        assert worst < 0.005, path.name

        for bone, axis in (("leftHand", [1, 0, 0]), ("rightLowerArm", [-1, 0, 0]), ("leftFoot", [0, -1, 0])):
            offset = rig.offsets[rig.index(bone)]
            assert offset @ axis > 0.99 * np.linalg.norm(offset), (path.name, bone)
        for knee in ("leftLowerLeg", "rightLowerLeg"):
            x, _, z, w = articulation.rotations[:, rig.index(knee)].T
            assert (x * w).min() > -0.1 and abs(z).max() < 0.2, f"{path.name}: a knee bends the wrong way"
    print(f"\nworst error of a rig's forward kinematics: {worst * 1000:.3f} mm")


@pytest.mark.parametrize(("takes", "jittery"), [("ui-prmd", False), ("msrc12", True)])
def test_kinect_takes_come_back_from_bvh(data, tmp_path, takes, jittery):
    errors = []
    for path in sorted((data / "gestures" / takes).glob("s0*/*/*.csv"))[::40]:
        take = read_motion(path)
        write_motion(take, tmp_path / "take.bvh", overwrite=True)
        back = read_motion(tmp_path / "take.bvh")
        columns = [np.interp(take.times, back.times, c) for c in back.positions.reshape(len(back), -1).T]
        same_moments = np.transpose(columns) if jittery else back.positions
        errors += np.linalg.norm(same_moments.reshape(-1, 3) - take.positions.reshape(-1, 3), axis=1).tolist()
    print(f"\n{takes} through BVH: mean {np.mean(errors) * 1000:.3f} mm, worst {max(errors) * 1000:.3f} mm")
    assert np.mean(errors) < (0.003 if jittery else 0.00001)


@pytest.mark.parametrize(
    ("name", "words"), [("motive_rigid_body.csv", "Motive"), ("rehazenter_walk.c3d", "C3D")]
)
def test_files_without_a_skeleton_are_named_for_what_they_are(data, name, words):
    with pytest.raises(KinesyncError, match=f"{words}.*BVH"):
        read_motion(data / "mocap-files" / name)

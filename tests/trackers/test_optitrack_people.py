from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from kinesync.body import Joint
from kinesync_modules.capture.trackers.optitrack.decoder import decode_frame
from kinesync_modules.capture.trackers.optitrack.descriptions import decode_descriptions
from kinesync_modules.capture.trackers.optitrack.naming import humanoid_bones
from kinesync_modules.capture.trackers.optitrack.people import People
from kinesync_modules.capture.trackers.optitrack.settings import OptiTrackSettings
from tests.trackers.natnet_support import Packets

# In the order of the bones' ids.
FBX = "Hips Spine Spine1 Neck Head", "Shoulder Arm ForeArm Hand", "UpLeg Leg Foot ToeBase"
BVH = "Hips Chest Chest2 Neck Head", "Collar Shoulder Elbow Wrist", "Hip Knee Ankle Toe"


@pytest.fixture(scope="module")
def packets(captures):
    return Packets(captures)


@pytest.fixture
def described(packets):
    return decode_descriptions(packets.payload("made/4.1_descriptions"), (4, 1))


@pytest.fixture(params=["local", "global"])
def frame(packets, request):
    return decode_frame(packets.payload(f"made/4.1_frame_skeleton_{request.param}"), (4, 1))


def people_of(described, **settings):
    people = People(OptiTrackSettings(**settings))
    people.describe(described)
    return people


def changed(frame, change):
    return replace(frame, skeletons={4: [change(bone) for bone in frame.skeletons[4]]})


def renamed(described, names):
    skeleton = described.skeletons[0]
    bones = tuple(bone._replace(name=f"L_Hand 1_{names[bone.id - 1]}") for bone in skeleton.bones)
    return replace(described, skeletons=[skeleton._replace(name="L_Hand 1", bones=bones)])


def test_local_and_global_bones_give_the_same_pose_and_their_rotations_rebuild_it(packets, described, frame):
    (person,) = people_of(described).read(frame)
    np.testing.assert_allclose(person.pose.positions, packets.pose, atol=1e-3)
    posed = person.pose.articulation
    origins, _ = posed.rig.forward(posed.root, posed.rotations)
    np.testing.assert_allclose(origins[posed.rig.joint_bones], packets.pose, atol=1e-3)
    rest = dict(zip(posed.rig.names, posed.rig.offsets, strict=True))
    assert rest["leftLowerArm"] == pytest.approx([0.28, 0, 0], abs=0.01)
    assert rest["rightLowerLeg"] == pytest.approx([0, -0.40, 0], abs=0.01)


def test_the_coordinates_setting_overrides_the_guess(packets, described, frame):
    poses = [people_of(described, coordinates=each).read(frame)[0].pose for each in ("local", "global")]
    assert sum(np.allclose(pose.positions, packets.pose, atol=1e-3) for pose in poses) == 1


def test_the_guess_survives_frames_that_are_scaled_unlike_their_descriptions(packets, described, frame):
    scaled = changed(frame, lambda bone: bone._replace(position=tuple(1000 * np.array(bone.position))))
    (person,) = people_of(described, unit="mm").read(scaled)
    np.testing.assert_allclose(person.pose.positions, packets.pose, atol=1e-3)


@pytest.mark.parametrize("bones_turn_too", [False, True])
def test_z_up_gives_the_same_rotations_whichever_way_the_bones_axes_lie(packets, described, bones_turn_too):
    frame = decode_frame(packets.payload("made/4.1_frame_skeleton_global"), (4, 1))
    room = Rotation.from_euler("x", 90, degrees=True)
    own = room.inv() if bones_turn_too else Rotation.identity()

    def z_up(bone):
        rotation = room * Rotation.from_quat(bone.rotation) * own
        return bone._replace(position=tuple(room.apply(bone.position)), rotation=tuple(rotation.as_quat()))

    wanted = people_of(described).read(frame)[0].pose.articulation.rotations
    pose = people_of(described, up="z").read(changed(frame, z_up))[0].pose
    np.testing.assert_allclose(pose.positions, packets.pose, atol=1e-3)
    np.testing.assert_allclose(np.abs((pose.articulation.rotations * wanted).sum(axis=1)), 1, atol=1e-6)


@pytest.mark.parametrize("convention", [FBX, BVH])
def test_other_naming_conventions_give_the_same_body(packets, described, frame, convention):
    back, *limbs = map(str.split, convention)
    names = back + [side + name for limb in limbs for side in ("Left", "Right") for name in limb]
    (person,) = people_of(renamed(described, names)).read(frame)
    np.testing.assert_allclose(person.pose.positions, packets.pose, atol=1e-3)
    assert len(person.pose.articulation.rig.names) == 21


def test_a_long_back_fingers_and_a_root_named_after_the_skeleton_are_understood():
    names = ["Head", "Ab", "Spine2", "Spine3", "Spine4", "Chest", "Neck", "Neck2", "Head", "LPinky3"]
    bones = humanoid_bones([f"Head_{name}" for name in names], range(-1, 9))
    wanted = {"hips": 0, "spine": 1, "chest": 3, "upperChest": 5, "neck": 6, "head": 8}
    assert bones == wanted | {"leftLittleDistal": 9}


def test_unknown_bone_names_are_reported(described, frame):
    people = people_of(renamed(described, [f"Bone{number}" for number in range(21)]))
    people.read(frame)
    assert "has no bone known as head, neck" in people.flaw


def test_a_bone_that_motive_stops_tracking_loses_confidence(described, frame):
    (person,) = people_of(described).read(changed(frame, lambda b: b._replace(is_tracked=b.bone_id != 9)))
    assert np.flatnonzero(person.confidences < 1).tolist() == [Joint.LEFT_HAND]
    assert np.isfinite(person.pose.positions).all()


def test_a_frozen_untracked_skeleton_is_lost_only_if_motive_ever_flagged_it(described, frame):
    people, untracked = people_of(described), changed(frame, lambda bone: bone._replace(is_tracked=False))
    counts = [len(people.read(each)) for each in (untracked, untracked, frame, untracked, untracked, frame)]
    assert counts == [1, 1, 1, 1, 0, 1]


@pytest.mark.parametrize("given", ["RaceQuad", "racequad", 2, "2"])
def test_a_rigid_body_becomes_a_joint_while_it_is_tracked(packets, given):
    people = people_of(
        decode_descriptions(packets.payload("3.0_descriptions"), (3, 0)), joints={"head": given}
    )
    frame = decode_frame(packets.payload("3.0_frame"), (3, 0))
    positions = people.read(frame)[0].pose.positions
    assert positions[Joint.HEAD] == pytest.approx(frame.rigid_bodies[0].position)
    assert np.isnan(positions[1:]).all()
    hidden = replace(frame, rigid_bodies=[frame.rigid_bodies[0]._replace(is_tracked=False)])
    assert np.isnan(people.read(hidden)[0].pose.positions).all()


@pytest.mark.parametrize(("joints", "flaw"), [({}, "no skeleton"), ({"head": "Hat"}, "no rigid body 'Hat'")])
def test_what_is_missing_is_answered_with_the_rigid_bodies_that_exist(packets, joints, flaw):
    people = people_of(decode_descriptions(packets.payload("3.0_descriptions"), (3, 0)), joints=joints)
    people.read(decode_frame(packets.payload("3.0_frame"), (3, 0)))
    assert flaw in people.flaw
    assert "'RaceQuad' (2)" in people.flaw


def test_a_version_keeps_its_meaning_through_yaml_and_wrong_settings_are_refused():
    assert [OptiTrackSettings(version=each).version for each in (2.10, 4, "3.1.0.0")] == [
        "2.10",
        "4.0",
        "3.1",
    ]
    with pytest.raises(ValueError, match="not a NatNet version"):
        OptiTrackSettings(version="1.10")
    with pytest.raises(ValueError, match="not a multicast address"):
        OptiTrackSettings(group="10.0.0.1")

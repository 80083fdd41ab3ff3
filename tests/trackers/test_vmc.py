"""`capture.vmc`, against python-osc."""

import json
import math
from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesync.body import Joint, joint_positions
from kinesync.body.rig import STANDARD_RIG
from kinesync.formats import write_motion
from kinesync.formats.proportions import STANDARD_POSE
from kinesync.messages import Face, Skeleton, SkeletonDetected, SkeletonLost
from kinesync_modules.capture.trackers.vmc.decoder import Decoder
from kinesync_modules.capture.trackers.vmc.module import VmcCapture
from tests.support import damaged, performance
from tests.trackers.support import Live, free_port, send, stand_in

pytest.importorskip("pythonosc", reason="needs the 'osc' extra")
from kinesync import osc
from tests.trackers.vmc_peer import BONE, JOINT_NAMES, bundle, message

ROOT, TIME, STATUS = "/VMC/Ext/Root/Pos", "/VMC/Ext/T", "/VMC/Ext/OK"
UNTURNED = (0.0, 0.0, 0.0, 1.0)
T_POSE = {
    name[0].upper() + name[1:]: (-x, y, z, *UNTURNED)
    for name, (x, y, z) in zip(STANDARD_RIG.names, STANDARD_RIG.offsets.tolist(), strict=True)
}


def turn(axis, degrees):
    half = math.radians(degrees) / 2
    return (*(math.sin(half) * (axis == each) for each in "xyz"), math.cos(half))


def moves(bones):
    return [(BONE, name, *transform) for name, transform in bones.items()]


def decoded(messages, decoder=None, now=0.0):
    decoder = decoder or Decoder("sender")
    frames = [frame for parts in osc.parse(bundle(messages)) for frame in decoder.take(*parts, now)]
    return frames + decoder.finish()


def person(messages):
    [frame] = decoded(messages)
    return frame.people[0]


@contextmanager
def listening(**settings):
    with Live(VmcCapture, {"port": free_port(), **settings}) as live:
        live.port = live.module.settings.port
        live.until(lambda: live.published(Skeleton), lambda: send(live.port, bundle(moves(T_POSE))))
        yield live


def test_the_made_bundle_gives_its_pose_time_and_smile(captures):
    datagram = (captures / "vmc/made_pose_bundle.bin").read_bytes()
    expected = json.loads((captures / "vmc/expected.json").read_text())
    for (address, arguments), parts in zip(osc.parse(datagram), expected["messages"], strict=True):
        assert [address, *arguments] == pytest.approx(parts, abs=1e-5)
    with Live(VmcCapture, {"port": (port := free_port())}) as live:
        face = live.until(lambda: live.published(Face), lambda: send(port, datagram))[0]
    skeleton, world = live.published(Skeleton)[0], expected["world_positions_right_handed"]
    assert joint_positions(skeleton) == pytest.approx(np.array([world[n] for n in JOINT_NAMES]), abs=2e-4)
    assert (skeleton.device_time, face.smile, face.body) == (12.5, 0.75, "partner")
    assert len(live.published(SkeletonDetected)[0].rig) == len(skeleton.bones) == 21


@pytest.mark.parametrize("place", ["first", "last", "nowhere"])
def test_frames_are_whole_wherever_the_time_is_sent(place):
    messages = []
    for count in range(3):
        frame = [(ROOT, "root", float(count), 0.0, 0.0, *UNTURNED), *moves(T_POSE)]
        messages += (
            [(TIME, float(count))] * (place == "first") + frame + [(TIME, float(count))] * (place == "last")
        )
    frames = decoded(messages)
    assert len(frames) == 3
    for count, frame in enumerate(frames):
        assert frame.people[0].pose.positions == pytest.approx(STANDARD_POSE - (count, 0, 0), abs=1e-5)


def test_a_frame_of_single_messages_with_no_end_is_published_on_a_timer():
    with listening() as live:
        shifted = moves(T_POSE | {"Hips": (2.0, 0.94, 0.0, *UNTURNED)})
        send(live.port, *(message(*parts).dgram for parts in shifted))
        live.until(lambda: live.published(Skeleton)[-1].root.x == -2)
    assert joint_positions(live.published(Skeleton)[-1]) == pytest.approx(STANDARD_POSE - (2, 0, 0), abs=1e-5)


def test_the_root_moves_and_turns_the_body():
    scale_and_offset = (1.0, 1.0, 1.0, 0.0, 0.0, 0.0)
    pose = person([(ROOT, "root", 1.0, 0.0, 2.0, *turn("y", 90), *scale_and_offset), *moves(T_POSE)]).pose
    # In Unity, that turn is to the right, and takes the left hand to the front.
    assert pose.positions[Joint.LEFT_HAND] == pytest.approx([-1, 1.4, 2.71], abs=1e-4)


def test_zero_positions_get_an_adults_sizes_and_a_squat_stays_on_the_floor():
    bare = dict.fromkeys([*T_POSE, "UpperChest", "LeftThumbProximal"], (0, 0, 0, *UNTURNED))
    pose = person(moves(bare)).pose
    assert pose.positions == pytest.approx(STANDARD_POSE, abs=1e-5)
    assert "leftThumbMetacarpal" in pose.articulation.rig.names
    for side in ("Left", "Right"):
        bare |= {f"{side}UpperLeg": (0, 0, 0, *turn("x", -90)), f"{side}LowerLeg": (0, 0, 0, *turn("x", 90))}
    squat = person(moves(bare)).pose.positions
    assert squat[[Joint.LEFT_FOOT, Joint.LEFT_HIP], 1] == pytest.approx([0.08, 0.48], abs=1e-4)


def test_a_zero_offset_in_a_rig_that_has_lengths_is_believed():
    pose = person(moves(T_POSE | {"Spine": (0.0, 0.0, 0.0, *UNTURNED)})).pose
    assert pose.positions[Joint.HEAD] == pytest.approx(STANDARD_POSE[Joint.HEAD] - (0, 0.08, 0), abs=1e-5)


def test_an_avatar_without_chest_neck_or_collar_bones_has_every_joint():
    bones = {
        name: t for name, t in T_POSE.items() if not name.endswith(("Chest", "Neck", "Shoulder", "Toes"))
    }
    bones["Head"] = (0.0, 0.54, 0.0, *UNTURNED)
    bones |= {f"{side}UpperArm": (x, 0.38, 0.0, *UNTURNED) for side, x in (("Left", -0.18), ("Right", 0.18))}
    pose = person(moves(bones)).pose
    assert pose.articulation
    assert pose.positions == pytest.approx(STANDARD_POSE, abs=0.02)


def test_bones_that_stop_coming_are_kept_for_a_while_and_then_unseen():
    decoder, above = Decoder("sender"), {n: t for n, t in T_POSE.items() if not n.endswith(("Leg", "Foot"))}
    decoded(moves(T_POSE), decoder)
    soon, later = (decoded(moves(above), decoder, now)[0].people[0].pose.positions for now in (1.0, 3.0))
    assert np.isfinite(soon).all()
    assert np.isnan(later[Joint.LEFT_HIP :]).all()
    assert later[: Joint.LEFT_HIP] == pytest.approx(STANDARD_POSE[: Joint.LEFT_HIP], abs=1e-5)


def test_an_avatar_whose_bones_have_other_axes_gives_joints_but_no_rotations():
    along_y = {"LeftUpperArm": (-0.15, 0.0, 0.0, *turn("z", 90))}
    along_y |= {"LeftLowerArm": (0.0, 0.28, 0.0, *UNTURNED), "LeftHand": (0.0, 0.25, 0.0, *UNTURNED)}
    pose = person(moves(T_POSE | along_y)).pose
    assert pose.positions == pytest.approx(STANDARD_POSE, abs=1e-5)
    assert pose.articulation is None


@pytest.mark.parametrize(
    "names",
    [("Blink_L", "A", "Sorrow"), ("blinkLeft", "AA", "sad"), ("EyeBlinkLeft", "jawOpen", "mouthFrownLeft")],
)
def test_expressions_count_once_applied_under_any_set_of_names(names):
    head = {"Head": (0.0, 0.12, 0.0, *turn("y", -30))}
    frame = [*moves(T_POSE | head), *(("/VMC/Ext/Blend/Val", name, 1.0) for name in (*names, "Wings"))]
    assert not person(frame).extras
    [face] = person([*frame, ("/VMC/Ext/Blend/Apply",)]).extras
    assert (face.left_eye_open, face.right_eye_open, face.mouth_open) == (0, 1, 1)
    assert face.smile <= -0.5
    assert face.head.yaw == pytest.approx(30)


def test_a_sender_that_loses_tracking_is_lost_and_found_again():
    with listening() as live:

        def sending(*status):
            return lambda: send(live.port, bundle([*moves(T_POSE), (STATUS, *status), (TIME, 1.0)]))

        live.until(lambda: live.published(SkeletonLost), sending(1, 3, 0, 0))
        live.until(lambda: len(live.published(SkeletonDetected)) == 2, sending(1, 3, 0, 1))


@pytest.mark.parametrize(
    ("datagrams", "words"),
    [
        ([], "Nothing arrives"),
        ([b"fr 1\r\n"], "is not OSC"),
        ([message("/tracking/head", 1.0).dgram], "no VMC bones"),
        ([message(STATUS, 0).dgram], "has no avatar"),
    ],
)
def test_silence_is_explained(datagrams, words):
    device = Live(VmcCapture, {"port": (port := free_port())}).module.make_device()
    device.open()
    send(port, *datagrams)
    assert not device.read(0.01)
    assert words in device.why_silent()
    device.close()


def test_no_packet_stops_it():
    whole = [*moves(T_POSE), (TIME, 1.0)]
    anything = st.floats(width=32) | st.integers(-9, 9) | st.sampled_from([*T_POSE, "root", "Joy", b"\0"])
    addresses = st.sampled_from([BONE, ROOT, TIME, STATUS, "/VMC/Ext/Blend/Val", "/VMC/Ext/Blend/Apply"])
    odd_bone = st.tuples(st.just(BONE), st.sampled_from(list(T_POSE)), *[st.floats(width=32)] * 7)
    odd = st.builds(lambda address, rest: (address, *rest), addresses, st.lists(anything, max_size=9))
    packets = st.one_of(
        damaged(bundle(whole)),
        st.permutations(whole).map(bundle),
        st.lists(odd | odd_bone, max_size=5).map(bundle),
        st.binary(max_size=60),
    )
    with listening() as live:

        @given(st.lists(packets, min_size=1, max_size=2))
        def bombard(datagrams):
            send(live.port, *datagrams)
            live.run(0.003)

        bombard()
        send(
            live.port,
            bundle(moves(T_POSE)[:1] * 900),
            bundle(whole) + bytes(60_000),
            bundle([(BONE, "Hips")]),
        )
        last = bundle([(STATUS, 1), (ROOT, "root", 5.0, 0.0, 0.0, *UNTURNED), *whole])
        live.until(lambda: live.published(Skeleton)[-1].root.x == -5, lambda: send(live.port, last))
    assert live.module.losses.malformed > 5
    assert not any(np.isinf(skeleton.positions).any() for skeleton in live.published(Skeleton))


def test_the_stand_in_plays_a_file(tmp_path):
    motion = performance("squat", seconds=2.0)
    write_motion(motion, tmp_path / "squats.csv")
    with (
        Live(VmcCapture, {"port": (port := free_port())}) as live,
        stand_in("vmc", tmp_path / "squats.csv", "--port", port),
    ):
        live.until(lambda: len(live.published(Skeleton)) > 8)
    for skeleton in live.published(Skeleton):
        frame = round(skeleton.device_time * 30) % len(motion)
        assert joint_positions(skeleton) == pytest.approx(motion.positions[frame], abs=1e-3)

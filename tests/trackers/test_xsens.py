import json
import random
import struct
from argparse import Namespace
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesync.body import Joint, joint_positions, quaternions
from kinesync.body.rig import JOINT_BONES
from kinesync.body.skeletons import detected_rig
from kinesync.formats import read_motion
from kinesync.messages import Skeleton, SkeletonDetected
from kinesync_modules.capture.trackers.stand_in import Take
from kinesync_modules.capture.trackers.xsens.device import Mvn
from kinesync_modules.capture.trackers.xsens.module import XsensCapture
from kinesync_modules.capture.trackers.xsens.protocol import decode
from kinesync_modules.capture.trackers.xsens.stand_in import Sender
from tests.support import damaged
from tests.trackers.support import Live, free_port, send


@pytest.fixture(scope="module")
def packets(captures):
    return {path.stem.removeprefix("made_"): path.read_bytes() for path in captures.glob("xsens/*.bin")}


def segments_of(body):
    return np.array([item[1:] for item in struct.iter_unpack(">i7f", body[24:])])


def packet(segments, *, sample=0, counter=0x80, first=1, character=0):
    """With the header of MVN 2018, whose last seven bytes are unused."""
    header = struct.pack(">6sIBBIB7x", b"MXTP02", sample, counter, len(segments), 0, character)
    return header + b"".join(struct.pack(">i7f", id, *row) for id, row in enumerate(segments, first))


def naming(character, name):
    text = f"color:ff0000\nname:{name}\nxmid:00B4\n".encode()
    return struct.pack(">6sIBBIB7xi", b"MXTP12", 0, 0x80, 1, 0, character, len(text)) + text


def device(up="z", unit=None, port=0):
    return Mvn("127.0.0.1", port, None, up, unit)


def people(mvn, *packets, now=0.0):
    return [frame.people[0] for each in packets if (frame := mvn.frame_of(each, now))]


def test_every_capture_decodes_to_what_is_expected(captures):
    expected = json.loads((captures / "xsens/expected.json").read_text())
    assert set(expected) == {path.name for path in captures.glob("xsens/*.bin")}
    for name, wanted in expected.items():
        got = decode((captures / "xsens" / name).read_bytes())
        header = (
            got.sample,
            got.part + 128 * got.is_last,
            len(got.segments),
            got.milliseconds,
            got.character,
        )
        assert header == tuple(
            wanted[key] for key in ("sample", "datagram_counter", "items", "time_ms", "character")
        )
        for segment in wanted["segments"]:
            assert got.segments[segment["id"]] == pytest.approx(
                segment["pos"] + segment["quat_wxyz"], abs=1e-5
            )


@pytest.mark.parametrize(
    "names", [["body"], ["body_fingers"], ["split_0", "split_1"], ["split_1", "split_0"]]
)
def test_a_body_is_the_same_with_fingers_or_in_parts(packets, names):
    (person,) = people(device(), packets["object_character_2"], *(packets[name] for name in names))
    assert person.pose.positions[Joint.RIGHT_HAND] == pytest.approx([0.743362, 0.908329, 0.678363], abs=1e-5)
    assert person.pose.positions[Joint.LEFT_KNEE] == pytest.approx([0.549676, 0.459904, 0.349572], abs=1e-5)


def test_parts_join_only_their_own_sample_and_character_and_only_while_fresh(packets):
    rows, mvn = segments_of(packets["body"]), device()
    first, second = packet(rows[:8], counter=0), packet(rows[8:16], counter=1, first=9)
    last = {"segments": rows[16:], "counter": 0x82, "first": 17}
    assert not people(mvn, first, second, packet(**last, sample=1), packet(**last, character=1))
    assert not people(mvn, packet(**last), first, now=5)
    assert len(people(mvn, second, now=5.01)) == 1


def test_a_t_pose_that_faces_x_has_no_rotations_and_faces_the_stage_front():
    spine = [(0, 0, height) for height in (0.95, 1.05, 1.15, 1.25, 1.35, 1.5, 1.6)]
    arms = [(0, side * out, 1.45) for side in (-1, 1) for out in (0.03, 0.18, 0.48, 0.73)]
    leg = ((0, 0.95), (0, 0.5), (0, 0.08), (0.15, 0.02))
    legs = [(ahead, side * 0.09, height) for side in (-1, 1) for ahead, height in leg]
    (person,) = people(device(), packet([(*place, 1, 0, 0, 0) for place in spine + arms + legs]))
    assert person.pose.positions[Joint.LEFT_HAND] == pytest.approx([0.73, 1.45, 0])
    np.testing.assert_allclose(person.pose.articulation.rotations, [quaternions.IDENTITY] * 22, atol=1e-6)


def test_the_captured_pose_gives_a_rig_that_stands_in_a_t_pose(packets):
    (person,) = people(device(), packets["body"])
    rig = person.pose.articulation.rig
    for bone, along in {"leftHand": (1, 0, 0), "rightLowerArm": (-1, 0, 0), "leftFoot": (0, -1, 0)}.items():
        offset = rig.offsets[rig.index(bone)]
        assert offset / np.linalg.norm(offset) == pytest.approx(along, abs=0.02)


def turned_at_rest(rows, axis):
    turns = quaternions.multiply(rows[:, [4, 5, 6, 3]], quaternions.about(np.array(axis), np.pi / 2))
    return np.hstack([rows[:, :3], turns[:, [3, 0, 1, 2]]])


@pytest.mark.parametrize(
    ("change", "up"),
    [
        (lambda rows: rows * (100, 100, 100, 1, 1, 1, 1), "z"),
        (lambda rows: rows[:, [1, 2, 0, 3, 5, 6, 4]], "y"),
        (lambda rows: rows * (1, 1, 1, -1, -1, -1, -1), "z"),
        (lambda rows: turned_at_rest(rows, (0, 0, 1)), "z"),
    ],
    ids=["centimetres", "y up", "negated quaternions", "a T-pose that faces elsewhere"],
)
def test_what_packets_do_not_state_changes_nothing(packets, change, up):
    (usual,) = people(device(), packets["body"])
    (other,) = people(device(up), packet(change(segments_of(packets["body"]))))
    np.testing.assert_allclose(other.pose.positions, usual.pose.positions, atol=1e-5)
    matrices = [quaternions.to_matrix(each.pose.articulation.rotations) for each in (other, usual)]
    np.testing.assert_allclose(*matrices, atol=1e-4)


def test_a_given_unit_is_obeyed(packets):
    (person,) = people(device(unit="cm"), packets["body"])
    assert person.pose.positions[Joint.HEAD, 1] == pytest.approx(0.0139866)


def test_rotations_that_do_not_fit_are_left_out_and_reported(packets):
    mvn = device()
    (person,) = people(mvn, packet(turned_at_rest(segments_of(packets["body"]), (1, 0, 0))))
    assert person.pose.articulation is None
    assert person.pose.positions[Joint.HEAD, 1] == pytest.approx(1.39866)
    assert "only positions" in mvn.flaw()


def test_a_named_subject_is_followed_when_mvn_renumbers_its_characters(packets):
    rows, port = segments_of(packets["body"]), free_port()
    aside = np.add(rows, (0, 3, 0, 0, 0, 0, 0))

    def scene(lead, other):
        names = (naming(lead, "Lead"), naming(other, "Other"))
        bodies = (packet(rows, character=other), packet(aside, character=lead))
        return lambda: send(port, *names, *bodies, packets["object_character_2"])

    with Live(XsensCapture, {"port": port, "subject": "lead"}) as live:
        live.until(lambda: len(live.published(Skeleton)) > 3, scene(1, 0))
        live.until(lambda: len(live.published(SkeletonDetected)) > 1, scene(0, 1))
    assert all(joint_positions(each)[Joint.HEAD, 0] > 3 for each in live.published(Skeleton))


def test_silence_is_explained_by_what_comes_instead(packets):
    misses = {
        "not MVN's": b"fr 12\r\n",
        "Quaternion": b"MXTP01" + packets["body"][6:],
        "parts missing": packets["split_0"],
        "only objects": packets["object_character_2"],
    }
    with closing(device(port=(port := free_port()))) as mvn:
        mvn.open()
        assert f"UDP port {port}" in mvn.why_silent()
        assert "Plus or Pro" in mvn.why_silent()
        for cause, miss in misses.items():
            send(port, miss)
            assert not mvn.read(10)
            assert cause in mvn.why_silent()
        assert mvn.malformed == 1


@pytest.fixture(scope="module")
def take(data):
    return Take(read_motion(data / "exercise/cmu_118_jump.bvh"))


@pytest.mark.parametrize("up", ["y", "z"])
def test_the_stand_in_brings_a_real_take_with_its_rotations_and_times(take, up):
    port = free_port()
    with (
        Live(XsensCapture, {"port": port, "up": up, "subject": "Lead"}) as live,
        closing(Sender(take, Namespace(host="127.0.0.1", port=port, name="Lead", send_up=up))) as sender,
    ):
        live.until(lambda: live.published(Skeleton), lambda: sender.send(0, live.module.now % 1e6))
        sender.send(40, 2e6)
        (skeleton,) = live.until(
            lambda: [each for each in live.published(Skeleton) if each.device_time == 2e6]
        )
    np.testing.assert_allclose(joint_positions(skeleton), take.motion.positions[40], atol=1e-4)
    rig = detected_rig(live.published(SkeletonDetected)[-1])
    root = np.array([skeleton.root.x, skeleton.root.y, skeleton.root.z])
    _, turns = rig.forward(root, np.reshape(skeleton.rotations, (-1, 4)))
    for bone in JOINT_BONES:
        assert abs(turns[rig.index(bone)] @ take.bones(40)[bone][1]) == pytest.approx(1, abs=1e-5)


@given(st.data())
def test_no_packet_keeps_the_next_good_one_from_being_read(packets, data):
    any_packet = st.one_of(*map(damaged, [*packets.values(), naming(0, "Lead")]), st.binary())
    mvn = device()
    people(mvn, *data.draw(st.lists(any_packet | st.sampled_from(list(packets.values())), max_size=12)))
    (person,) = people(mvn, packets["body"], now=1)
    assert person.pose.positions[Joint.HEAD, 1] == pytest.approx(1.39866)


def test_a_running_module_counts_bad_packets_and_goes_on(packets):
    rng, port, body = random.Random(6), free_port(), packets["body"]
    unfit = [b"", body + bytes(60_000), packet(np.full((23, 7), np.nan))]
    unfit += [body[: rng.randrange(len(body))] for _ in range(20)] + [rng.randbytes(760) for _ in range(20)]
    absurd = [packet(np.zeros((23, 7))), packet(np.full((23, 7), 3e38))]
    absurd += [body[:at] + rng.randbytes(4) + body[at + 4 :] for at in rng.sample(range(6, 750), 60)]
    mixed = [*unfit, *absurd, packets["split_1"], packets["split_0"]]
    rng.shuffle(mixed)
    good = packet(np.add(segments_of(body), (0, 0, 1, 0, 0, 0, 0)))
    with Live(XsensCapture, {"port": port, "subject": "0"}) as live:
        live.until(lambda: live.published(Skeleton), lambda: send(port, body))
        for each in mixed:
            send(port, each)
            live.run(0.001)
        live.until(
            lambda: live.published(Skeleton)[-1].positions[1] == pytest.approx(2.39866),
            lambda: send(port, good),
        )
        assert live.module.losses.malformed >= len(unfit)

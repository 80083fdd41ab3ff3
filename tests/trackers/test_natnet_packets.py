import struct
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kinesync_modules.capture.trackers.optitrack.decoder import decode_frame
from kinesync_modules.capture.trackers.optitrack.descriptions import decode_descriptions
from kinesync_modules.capture.trackers.optitrack.encoder import encode_descriptions, encode_frame
from kinesync_modules.capture.trackers.optitrack.people import People
from kinesync_modules.capture.trackers.optitrack.settings import OptiTrackSettings
from kinesync_modules.capture.trackers.optitrack.wire import (
    Kind,
    MalformedError,
    decode_server_info,
    introduction,
    packet,
    parse_version,
    unwrap,
)
from tests.support import damaged
from tests.trackers.natnet_support import Packets

VERSIONS = [(2, 5), (2, 6), (2, 7), (2, 9), (2, 10), (2, 11), (3, 0), (3, 1), (4, 0), (4, 1), (4, 2)]


@pytest.fixture(scope="module")
def packets(captures):
    return Packets(captures)


def files(packets, kind):
    found = [(name, each) for name, each in packets.expected.items() if each["kind"] == kind]
    assert found
    for name, expected in found:
        yield packets.payload(name.removesuffix(".bin")), parse_version(expected["natnet"]), expected


def assert_placed(found, expected):
    assert [(each.id, each.is_tracked) for each in found] == [(e["id"], e["tracked_bit"]) for e in expected]
    for each, wanted in zip(found, expected, strict=True):
        assert [*each.position, *each.rotation] == pytest.approx(
            wanted["pos"] + wanted["quat_xyzw"], abs=1e-5
        )


def assert_described(found, expected):
    assert [each[:3] for each in found] == [(e["name"], e["id"], e["parent"]) for e in expected]
    assert np.allclose([each.offset for each in found], [e["offset"] for e in expected], atol=1e-5)


def test_every_capture_has_expected_values_but_for_a_clients_greeting(packets):
    names = {path.relative_to(packets.folder).as_posix() for path in packets.folder.rglob("*.bin")}
    assert names - set(packets.expected) == {"3.0_connect.bin"}
    kind, greeting = unwrap(packets["3.0_connect"])
    assert (kind, len(greeting)) == (Kind.CONNECT, len(introduction("Kinesync")))


def test_captured_frames_decode_to_their_expected_values(packets):
    for payload, version, expected in files(packets, "frame"):
        frame = decode_frame(payload, version)
        assert frame.number == expected["frame"]
        assert frame.timestamp == pytest.approx(expected["timestamp"], abs=1e-5)
        assert frame.marker_sets == expected["marker_sets"]
        assert frame.labelled_markers == expected["labeled_markers"]
        assert (list(frame.ticks), frame.flags) == (expected.get("ticks", []), expected.get("frame_flags", 0))
        if "latency_field" in expected:
            assert frame.latency_field == pytest.approx(expected["latency_field"])
        assert_placed(frame.rigid_bodies, expected["rigid_bodies"])
        assert list(frame.skeletons) == [each["id"] for each in expected["skeletons"]]
        for skeleton in expected["skeletons"]:
            assert_placed(frame.skeletons[skeleton["id"]], skeleton["bones"])


def test_captured_descriptions_decode_to_their_expected_values(packets):
    for payload, version, expected in files(packets, "descriptions"):
        found = decode_descriptions(payload, version)
        assert (found.marker_sets, len(found.cameras)) == (expected["marker_sets"], expected["cameras"])
        assert_described(found.rigid_bodies, expected["rigid_bodies"])
        for skeleton, wanted in zip(found.skeletons, expected["skeletons"], strict=True):
            assert skeleton[:2] == (wanted["name"], wanted["id"])
            assert_described(skeleton.bones, wanted["bones"])


def test_captured_server_infos_decode_to_their_expected_values(packets):
    for payload, version, expected in files(packets, "serverinfo"):
        info = decode_server_info(payload)
        assert (info.name, info.version) == (expected["name"], version)
        assert ".".join(map(str, info.application)) == expected["app"]


def test_the_traffic_log_decodes_to_its_expected_values(packets):
    sent = [unwrap(datagram) for datagram in packets.traffic()]
    info = decode_server_info(sent[0][1])
    assert (info.is_multicast, info.group, info.data_port) == (True, "239.255.42.99", 1511)
    frames = [decode_frame(payload, info.version) for kind, payload in sent if kind == Kind.FRAME]
    rows = [[f.number, f.timestamp, *f.rigid_bodies[0].position, *f.rigid_bodies[0].rotation] for f in frames]
    np.testing.assert_allclose(rows, packets.expected["3.0_traffic.jsonl"]["rows"], rtol=0, atol=1e-5)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_stand_ins_packets_read_back_in_every_version(packets, version):
    frame = decode_frame(packets.payload("made/4.1_frame_skeleton_global"), (4, 1))
    back = decode_frame(unwrap(encode_frame(frame, version))[1], version)
    assert [bone[:3] for bone in back.skeletons[4]] == [bone[:3] for bone in frame.skeletons[4]]
    assert (back.timestamp or back.latency_field) == pytest.approx(frame.timestamp)
    described = decode_descriptions(packets.payload("made/4.2_descriptions"), (4, 2))
    again = decode_descriptions(unwrap(encode_descriptions(described, version))[1], version)
    assert [bone[:3] for bone in again.skeletons[0].bones] == [b[:3] for b in described.skeletons[0].bones]


def test_version_4_0_may_have_a_precision_time_or_not(packets):
    without = packets.payload("made/3.0_frame_skeleton_local")
    assert decode_frame(without[:-6] + b"\xff" * 8 + without[-6:], (4, 0)) == decode_frame(without, (4, 0))


def test_a_newer_frame_with_an_unknown_section_keeps_its_poses_but_not_its_time(packets):
    known = packets.payload("made/4.1_frame_skeleton_local")
    frame = decode_frame(known[:-54] + struct.pack("<ii3f", 1, 12, 1, 2, 3) + known[-54:], (4, 5))
    assert (frame.skeletons, frame.timestamp) == (decode_frame(known, (4, 1)).skeletons, None)


def test_force_plates_and_devices_are_passed_over(packets):
    plain = packets.payload("3.0_frame")
    analogue = struct.pack("<3i i2f if", 1, 7, 2, 2, 0.1, 0.2, 1, 0.3)
    assert decode_frame(plain[:-54] + 2 * analogue + plain[-46:], (3, 0)) == decode_frame(plain, (3, 0))
    channels = struct.pack("<3i", 0, 0, 2) + b"Fx\0Fy\0"
    plate = struct.pack("<2i", 3, 1) + b"serial\0" + b"\1" * 4 * 161 + channels
    device = struct.pack("<2i", 4, 1) + b"name\0serial\0" + channels
    skeleton = packets.payload("made/3.0_descriptions")
    both = struct.pack("<i", 3) + plate + device + skeleton[4:]
    assert decode_descriptions(both, (3, 0)) == decode_descriptions(skeleton, (3, 0))


def test_an_unknown_description_loses_nothing_that_can_be_found(packets):
    unknown, old, new = struct.pack("<2i", 77, 3) + b"???", "made/3.0_descriptions", "made/4.1_descriptions"
    assert decode_descriptions(struct.pack("<i", 2) + packets.payload(old)[4:] + unknown, (3, 0)).skeletons
    assert decode_descriptions(struct.pack("<i", 2) + unknown + packets.payload(new)[4:], (4, 1)).skeletons


def test_a_packet_cut_anywhere_is_refused(packets):
    whole = packets["3.0_frame"]
    for end in range(len(whole)):
        with pytest.raises(MalformedError):
            unwrap(whole[:end])
        with pytest.raises(MalformedError):
            decode_frame(unwrap(packet(Kind.FRAME, whole[4:end]))[1], (3, 0))


@pytest.mark.parametrize(
    ("version", "descriptions", "frame"),
    [
        ((2, 10), "2.10_descriptions_skeleton", "2.10_frame_skeleton"),
        ((4, 2), "made/4.2_descriptions", "made/4.1_frame_skeleton_global"),
    ],
)
@given(data=st.data(), up=st.sampled_from("yz"))
def test_damaged_packets_are_refused_or_give_whole_people(packets, version, descriptions, frame, data, up):
    def harmed(payload):
        odd = st.sampled_from([struct.pack("<f", each) for each in (0, np.inf, np.nan, 3e38)]) | st.binary()
        overwritten = st.builds(
            lambda at, new: payload[:at] + new + payload[at + len(new) :], st.integers(0, len(payload)), odd
        )
        return data.draw(overwritten | st.just(payload) | damaged(payload) | st.binary())

    people = People(OptiTrackSettings(up=up))
    people.describe(decode_descriptions(packets.payload(descriptions), version))
    with suppress(MalformedError):
        people.describe(decode_descriptions(harmed(packets.payload(descriptions)), version))
    with suppress(MalformedError):
        for person in people.read(decode_frame(harmed(packets.payload(frame)), version)):
            assert person.pose.positions.shape == (15, 3)
            assert not np.isinf(person.pose.positions).any()


@given(st.lists(st.tuples(st.integers(0, 22), st.integers(-1, 22)), max_size=21))
def test_bones_may_claim_any_ids_and_parents(packets, links):
    described = decode_descriptions(packets.payload("made/4.1_descriptions"), (4, 1))
    skeleton = described.skeletons[0]
    bones = [bone._replace(id=a, parent=b) for bone, (a, b) in zip(skeleton.bones, links, strict=False)]
    frame = decode_frame(packets.payload("made/4.1_frame_skeleton_local"), (4, 1))
    sent = [bone for bone in frame.skeletons[4] if bone.bone_id in dict(links)]
    people = People(OptiTrackSettings(up="z"))
    people.describe(replace(described, skeletons=[skeleton._replace(bones=tuple(bones))]))
    found = people.read(replace(frame, skeletons={4: sent}))
    assert people.flaw or np.isfinite(found[0].pose.positions).all()

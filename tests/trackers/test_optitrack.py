import random
import sys
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from kinesync.body import joint_positions
from kinesync.formats import read_motion, write_motion
from kinesync.messages import Skeleton, SkeletonDetected, SkeletonLost
from kinesync_modules.capture.trackers.optitrack import client
from kinesync_modules.capture.trackers.optitrack.encoder import encode_server_info
from kinesync_modules.capture.trackers.optitrack.module import OptiTrackCapture
from kinesync_modules.capture.trackers.optitrack.settings import OptiTrackSettings
from kinesync_modules.capture.trackers.optitrack.wire import Kind, ServerInfo, packet
from tests.support import ROOT, performance, wait_until
from tests.trackers.natnet_support import Motive, Packets
from tests.trackers.support import Live, free_port, send, stand_in

INFO_4_1 = encode_server_info(ServerInfo("Motive", (), (4, 1), 10_000_000, is_multicast=False))


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(client, "_BEAT", 0.03)
    monkeypatch.setattr(client, "_SILENCE", 0.1)


@pytest.fixture(scope="module")
def packets(captures):
    return Packets(captures)


def old_motive(packets):
    return Motive(
        packets["2.10_serverinfo"], packets["2.10_descriptions_skeleton"], packets["2.10_frame_skeleton"]
    )


def new_motive(packets, port=0):
    return Motive(INFO_4_1, packets["made/4.1_descriptions"], packets["made/4.1_frame_skeleton_global"], port)


def next_skeleton(live, motive):
    before = len(live.published(Skeleton))
    return live.until(lambda: live.published(Skeleton)[before:], motive.serve)[-1]


def converse(motive, until, **settings):
    """Runs the bare client until a condition holds of it and its latest frames."""
    with closing(client.MotiveClient(OptiTrackSettings(**motive.settings | settings))) as device:
        device.open()
        wait_until(lambda: motive.serve() or until(device, device.read(0)))


def test_a_real_skeleton_arrives_with_its_rotations_and_motives_time(packets):
    with (
        old_motive(packets) as motive,
        Live(OptiTrackCapture, motive.settings | {"subject": "karlie"}) as live,
    ):
        skeleton = next_skeleton(live, motive)
        live.until(lambda: Kind.KEEP_ALIVE in motive.heard, motive.serve)
    np.testing.assert_allclose(joint_positions(skeleton), packets.pose, atol=1e-3)
    assert skeleton.confidences == [1] * 15
    assert skeleton.device_time == pytest.approx(packets.expected["2.10_frame_skeleton.bin"]["timestamp"])
    assert skeleton.bones == [bone.name for bone in live.published(SkeletonDetected)[0].rig]
    assert len(skeleton.rotations) == 4 * 21


def test_a_motive_that_restarts_as_another_version_is_found_again(packets):
    with old_motive(packets) as first, Live(OptiTrackCapture, first.settings) as live:
        next_skeleton(live, first)
        first.socket.close()
        live.until(lambda: live.published(SkeletonLost))
        with new_motive(packets, first.port) as second:
            skeleton = next_skeleton(live, second)
    np.testing.assert_allclose(joint_positions(skeleton), packets.pose, atol=1e-3)
    assert len(live.published(SkeletonDetected)) == 2


def test_the_traffic_log_gives_motives_latency(packets):
    info, *rest = packets.traffic()
    with Motive(info, None, None) as motive:
        frames = []

        def replay(_, latest):
            frames.extend(latest)
            if motive.client and rest:
                for _ in range(min(50, len(rest))):
                    motive.send(rest.pop(0))
            return len(frames) == 518

        converse(motive, replay, joints={"head": 2})
    assert all(0.002 < frame.latency < 0.02 for frame in frames)


@pytest.mark.parametrize("frame", ["made/4.1_frame_skeleton_local", "made/4.1_frame_skeleton_global"])
def test_an_unknown_skeleton_or_a_changed_model_list_has_descriptions_asked_for_again(packets, frame):
    described = packets["made/4.1_descriptions"]
    # Only the global frame has the flag.
    earlier = (
        described.replace(b"Actor", b"Other") if "global" in frame else packet(Kind.DESCRIPTIONS, bytes(4))
    )
    with Motive(INFO_4_1, earlier, packets[frame]) as motive:

        def is_renamed(_, frames):
            if frames:
                motive.descriptions = described
            return any(person.name.startswith("Actor") for each in frames for person in each.people)

        converse(motive, is_renamed)
    assert motive.heard.count(Kind.DESCRIBE) > 1


def test_the_version_setting_overrides_what_motive_reports(packets):
    with new_motive(packets) as motive:
        motive.info = packets["3.0_serverinfo"]
        converse(motive, lambda _, frames: frames and frames[0].people, version="4.1")


@pytest.mark.parametrize(
    ("change", "settings", "diagnosis"),
    [
        ({"info": None}, {}, "does not answer. Turn on its streaming"),
        ({"frame": None}, {}, "answers, but no frames come. Have it live"),
        ({"descriptions": None}, {}, "streams, but no names come"),
        ({}, {"version": "2.9"}, "not NatNet 2.9. Remove or mend 'version'"),
        ({"info": encode_server_info(ServerInfo("Arena", (), (2, 2)))}, {}, "speaks NatNet 2.2"),
        (
            {"info": encode_server_info(ServerInfo("Motive", (), (4, 1), is_multicast=True)), "frame": None},
            {},
            "It sends by multicast. Remove 'transport'",
        ),
    ],
)
def test_silence_is_explained_by_the_step_that_fails(packets, change, settings, diagnosis):
    with new_motive(packets) as motive:
        vars(motive).update(change)

        def is_explained(device, frames):
            assert not frames
            return len(motive.heard) > 2 and diagnosis in device.why_silent()

        converse(motive, is_explained, **settings)


def test_only_motives_own_address_is_believed(packets):
    with new_motive(packets) as motive:
        settings = OptiTrackSettings(**motive.settings, host="127.0.0.2", listen="127.0.0.1")
        with closing(client.MotiveClient(settings)) as device:
            device.open()
            send(device._link._commands.port, motive.info, motive.descriptions, motive.frame)
            assert device.read(5) == []
            assert "but 127.0.0.1 sends" in device.why_silent()


def test_truncated_reordered_oversized_and_random_packets_do_not_stop_it(packets):
    rng = random.Random(0)
    real = [path.read_bytes() for path in sorted(packets.folder.rglob("*.bin"))]
    junk = [b"", packet(Kind.FRAME, rng.randbytes(65_000)), real[1] + bytes(60_000), *real]
    for each in real * 3:
        at = rng.randrange(4, len(each))
        junk += [each[:at], packet(each[0], each[4:at]), each[:at] + rng.randbytes(4) + each[at + 4 :]]
        junk += [rng.randbytes(at), packet(each[0], rng.randbytes(at))]
    rng.shuffle(junk)
    with new_motive(packets) as motive, Live(OptiTrackCapture, motive.settings | {"hold": 0}) as live:
        next_skeleton(live, motive)
        while junk:
            for datagram in junk[:20]:
                motive.send(datagram)
            del junk[:20]
            live.run(0.01)
        motive.frame = packets["made/4.1_frame_skeleton_local"]
        live.until(lambda: live.module.losses.malformed > 100, motive.serve)
        wait_until(lambda: np.allclose(joint_positions(next_skeleton(live, motive)), packets.pose, atol=1e-3))


def test_the_stand_in_plays_real_squats_to_the_module(data):
    path, port = data / "gestures/ui-prmd/s01/deep_squat/e01.csv", free_port()
    motion = read_motion(path)
    with (
        stand_in("optitrack", path, "--port", port, "--coordinates", "local"),
        Live(OptiTrackCapture, {"port": port}) as live,
    ):
        live.until(lambda: len(live.published(Skeleton)) >= 10)
    lap = motion.duration + np.median(np.diff(motion.times))
    for skeleton in live.published(Skeleton):
        frame = np.abs(motion.times - (skeleton.device_time + 1e-3) % lap).argmin()
        np.testing.assert_allclose(joint_positions(skeleton), motion.positions[frame], atol=1e-4)
        assert "leftLowerLeg" in skeleton.bones


FOLLOW_THREE_MOTIVES = """
import subprocess
from kinesync import devices
from kinesync.messages import Skeleton
from kinesync_modules.capture.trackers.optitrack import client
from kinesync_modules.capture.trackers.optitrack.module import OptiTrackCapture
from tests.trackers.support import Live

def await_skeleton(live):
    before = len(live.published(Skeleton))
    live.until(lambda: live.published(Skeleton)[before:])

devices._RETRY, client._BEAT, client._SILENCE = 0.05, 0.05, 0.2
for port in (1510, 1600):
    with Live(OptiTrackCapture, {"host": "10.77.0.1", "port": port}) as live:
        await_skeleton(live)
with Live(OptiTrackCapture, {"host": "10.77.0.1", "port": 1700}) as live:
    await_skeleton(live)
    subprocess.run("ip address flush dev cable".split(), check=True)
    live.until(lambda: "No network leads to Motive" in live.module.problem)
    subprocess.run("ip address add 10.77.0.3/24 dev cable".split(), check=True)
    await_skeleton(live)
"""


def test_another_machine_gets_old_and_new_multicast_and_unicast_even_after_its_address_changes(
    machines, tmp_path
):
    write_motion(performance("squat", 1.0), take := tmp_path / "squat.csv")
    motive = partial(stand_in, "optitrack", take, "--host", machines.first.address, on=machines.first)
    with (
        motive("--multicast", "--natnet", "2.10"),
        motive("--multicast", "--natnet", "4.2", "--port", 1600, "--group", "239.1.2.3", "--data-port", 1601),
        motive("--port", 1700),
    ):
        done = machines.second.run(sys.executable, "-c", FOLLOW_THREE_MOTIVES, cwd=ROOT)
    assert done.returncode == 0, done.stderr

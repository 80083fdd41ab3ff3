import json
import random
import select
import socket
import sys
from argparse import Namespace
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from kinesync.body import Joint, joint_positions, quaternions
from kinesync.formats import read_motion
from kinesync.messages import Skeleton
from kinesync_modules.capture.trackers.dtrack.module import DTrackCapture
from kinesync_modules.capture.trackers.dtrack.protocol import decode
from kinesync_modules.capture.trackers.dtrack.stand_in import Sender
from kinesync_modules.capture.trackers.stand_in import Take
from tests.support import KINESYNC, damaged
from tests.trackers.support import Live, free_port, send

HEAD, RIGHT_HAND = [0.6708142, 1.3986598, 0.2785934], [0.7433622, 0.9083289, 0.6783634]
UNTURNED = "[1 0 0 0 1 0 0 0 1]"


@pytest.fixture(scope="module")
def packets(captures):
    return {path.stem.removeprefix("made_"): path.read_bytes() for path in captures.glob("dtrack/*.txt")}


def device(**settings):
    return Live(DTrackCapture, settings).module.make_device()


def assert_target(target, wanted):
    assert bool(target and target.is_tracked) == wanted["tracked"]
    if "pos_mm" in wanted:
        assert target.position == pytest.approx(wanted["pos_mm"])
    if "matrix_column_major" in wanted:
        assert target.columns == pytest.approx(wanted["matrix_column_major"])
    if "quat_xyzw" in wanted:
        assert abs(quaternions.from_matrix(target.matrix) @ wanted["quat_xyzw"]) == pytest.approx(1, abs=1e-5)


def test_every_capture_decodes_to_what_is_expected(captures):
    expected = json.loads((captures / "dtrack/expected.json").read_text())
    assert set(expected) == {path.name for path in captures.glob("dtrack/*.txt")}
    for name, wanted in expected.items():
        got = decode((captures / "dtrack" / name).read_bytes())
        time_of_day = got.unix_time % 86_400 if got.unix_time else got.time_of_day or -1
        assert (got.counter, int(got.unix_time or 0)) == (wanted["frame"], wanted["unix_s"])
        assert time_of_day == pytest.approx(wanted["time_of_day_s"], abs=1e-6)
        assert got.latency == pytest.approx(wanted["latency_us"] / 1e6)
        assert set(got.bodies) == {body["id"] for body in wanted["bodies"] if body["tracked"]}
        for body in wanted["bodies"]:
            assert_target(got.bodies.get(body["id"]), body)
        for flystick, stick in zip(got.flysticks.values(), wanted["flysticks"], strict=True):
            assert_target(flystick.target, stick)
            assert (flystick.buttons, flystick.axes) == (stick["buttons"], stick["axes"])
        for human in wanted["humans"]:
            assert list(got.humans.get(human["id"], ())) == [joint["id"] for joint in human["joints"]]
            for joint in human["joints"]:
                assert_target(got.humans[human["id"]][joint["id"]], joint)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(b"\r\n", b"\n"),
        lambda text: text.rstrip() + b"\0",
        lambda text: text.replace(b"][", b"] [").replace(b"\r", b" \r"),
        lambda text: text.replace(b"670.8142", b"6.708142e+02"),
        lambda text: b"\r\n".join(reversed(text.splitlines())),
        lambda text: text + b"6dnew 1 [0 [\r\n",
    ],
)
def test_every_way_of_writing_a_frame_reads_alike(packets, change):
    assert decode(change(packets["bodies"])) == decode(packets["bodies"])


def test_a_human_model_gives_the_joints_and_marks_the_unseen_and_the_inferred(packets):
    port = free_port()
    with Live(DTrackCapture, {"port": port, "subject": "1"}) as live:
        skeleton = live.until(lambda: live.published(Skeleton), lambda: send(port, packets["human"]))[0]
    positions = joint_positions(skeleton)
    assert positions[Joint.HEAD] == pytest.approx(HEAD)
    assert positions[Joint.LEFT_KNEE] == pytest.approx([0.5496763, 0.4599038, 0.3495718])
    assert skeleton.confidences == [1, 0.5, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1]
    assert (skeleton.device_time, live.module.problem) == (39596.074831, "")


def test_a_joint_map_replaces_the_usual_one(packets):
    (person,) = device(joints={"Torso": "3"}).frame_of(packets["human"], 0).people
    assert person.pose.positions[Joint.TORSO] == pytest.approx(HEAD)
    assert np.isfinite(person.pose.positions).sum() == 3


def test_bodies_inertial_bodies_and_flysticks_stand_for_joints(packets):
    more = (
        f"6di 2 [4 1 0.5][100 200 300]{UNTURNED} [5 0 0][1 2 3]{UNTURNED}\n"
        f"6df2 1 1 [0 1.0 0 0][0 0 900]{UNTURNED}[]\n"
    )
    joints = {
        "head": 0,
        "torso": 1,
        "right_hand": 2,
        "left_foot": 4,
        "right_foot": 5,
        "left_hand": "Flystick 0",
    }
    (person,) = device(source="bodies", joints=joints).frame_of(packets["bodies"] + more.encode(), 0).people
    expected = np.full((15, 3), np.nan)
    seen = [Joint.HEAD, Joint.RIGHT_HAND, Joint.LEFT_FOOT, Joint.LEFT_HAND]
    expected[seen] = HEAD, RIGHT_HAND, (0.1, 0.3, -0.2), (0, 0.9, 0)
    np.testing.assert_allclose(person.pose.positions, expected)


@pytest.mark.parametrize(
    ("settings", "name", "words"),
    [
        ({}, "bodies", "set 'source' to 'bodies'"),
        ({"source": "bodies", "joints": {"head": 0}}, "human", "Add '6d'"),
        ({"source": "bodies", "joints": {"head": 1, "right_hand": 2}}, "bodies", "not yet sent 1 (head)."),
        ({"joints": {"head": 20}}, "human", "not yet sent 20 (head)."),
        ({"list_ids": True}, "human", "human 1, joint 3: x 0.67, height 1.40, z 0.28"),
        ({"list_ids": True, "source": "bodies"}, "bodies", "body 2: x 0.74, height 0.91, z 0.68"),
    ],
)
def test_a_stream_that_does_not_fit_the_settings_is_explained(packets, settings, name, words):
    dtrack = device(**settings)
    dtrack.frame_of(packets[name], 0)
    assert words in dtrack.flaw()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"source": "bodies"}, "need 'joints'"),
        ({"joints": {"head": "flystick0"}}, "no Flystick"),
        ({"joints": {"head": -1}}, "an id from 0"),
        ({"listen": "0.0.0.0:5000"}, "with no port"),
        ({"controller": "udp://art"}, "not an address"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, words):
    with pytest.raises(ValidationError, match=words):
        device(**settings)


def test_time_goes_on_past_midnight_even_if_frames_swap_there():
    dtrack = device()
    times = [dtrack.frame_of(b"ts %f" % ts, 0).time for ts in (86399.98, 0.0, 86399.99, 0.01)]
    assert times == pytest.approx([86399.98, 86400, 86399.99, 86400.01], abs=1e-6)


def test_without_times_the_counter_tells_a_late_frame_from_a_restart():
    dtrack = device()
    kept = [count for count in (500, 502, 501, 503, 0, 1) if dtrack.frame_of(b"fr %d" % count, 0)]
    assert kept == [500, 502, 503, 0, 1]


def test_silence_shows_a_packet_that_came_instead():
    with closing(device(port=(port := free_port()))) as dtrack:
        dtrack.open()
        assert f"UDP port {port}" in dtrack.why_silent()
        send(port, b"/osc/\x1b[2J", b"/osc/other")
        assert not dtrack.read(10)
        assert r"One was '/osc/\x1b[2J'" in dtrack.why_silent()


def test_the_firewall_packet_leaves_from_the_port_that_receives(packets):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as controller:
        controller.bind(("127.0.0.1", 0))
        settings = {"port": free_port(), "controller": "{}:{}".format(*controller.getsockname())}
        with Live(DTrackCapture, settings) as live:
            live.until(lambda: select.select([controller], [], [], 0)[0])
            knock, sender = controller.recvfrom(100)
            assert (knock, sender[1]) == (b"fw4dtsdkc\0", settings["port"])
            live.until(lambda: live.published(Skeleton), lambda: controller.sendto(packets["human"], sender))


@pytest.mark.parametrize(
    ("settings", "joints"),
    [
        ({"up": "z"}, [joint for joint in Joint if joint != Joint.NECK]),
        ({"up": "y", "source": "bodies", "joints": {"head": 0, "left_hand": 1, "right_foot": 4}}, [0, 5, 14]),
    ],
)
def test_the_stand_in_brings_a_real_take(data, settings, joints):
    motion, port = read_motion(data / "exercise/cmu_02_05_punch.csv"), free_port()
    with (
        Live(DTrackCapture, {"port": port, **settings}) as live,
        closing(
            Sender(Take(motion), Namespace(host="127.0.0.1", port=port, send_up=settings["up"]))
        ) as sender,
    ):
        skeleton = live.until(lambda: live.published(Skeleton), lambda: sender.send(40, 0))[0]
    np.testing.assert_allclose(joint_positions(skeleton)[joints], motion.positions[40, joints], atol=1e-5)


JOIN_THE_GROUP = """
import sys
from kinesync.udp import Sender
from kinesync_modules.capture.trackers.dtrack.module import DTrackCapture

module = DTrackCapture()
module.settings = DTrackCapture.Settings(group="239.1.2.3", listen="10.77.0.1")
device = module.make_device()
device.open()
Sender("239.1.2.3", 5000).send(sys.stdin.buffer.read())
print(device.read(30)[0].people[0].pose.positions[0, 1])
"""


def test_frames_come_by_multicast(machines, packets):
    machines.first.ip("route", "add", "224.0.0.0/4", "dev", "cable")
    done = machines.first.run(sys.executable, "-c", JOIN_THE_GROUP, input=packets["human"].decode())
    assert done.returncode == 0, done.stderr
    assert float(done.stdout) == pytest.approx(HEAD[1])


@given(st.data())
def test_no_packet_keeps_the_next_good_one_from_being_read(packets, data):
    words = st.sampled_from(
        ["\n6d ", "\n6dj ", "\n6df2 ", "\n6di ", "\nts2 ", "\nts ", *"[]1 -", "1e308", "nan"]
    )
    any_packet = st.one_of(
        *map(damaged, packets.values()), st.binary(), st.lists(words).map("".join).map(str.encode)
    )
    dtrack = device(list_ids=True)
    for now, packet in enumerate(data.draw(st.lists(any_packet, max_size=12))):
        dtrack.frame_of(packet, 3 * now)
    (person,) = dtrack.frame_of(packets["human"], 100).people
    assert person.pose.positions[Joint.HEAD] == pytest.approx(HEAD)


def test_a_running_module_counts_bad_packets_and_goes_on(packets):
    rng, port, human = random.Random(6), free_port(), packets["human"]
    unfit = [b"", b"6d 1 " + b"[" * 60_000, b"6d 1 " + b"[] " * 20_000, b"6dj 1 99999999999999 [0 1e300]"]
    unfit += [human[: rng.randrange(40, 3000)] for _ in range(20)] + [rng.randbytes(900) for _ in range(20)]
    absurd = [
        human.replace(b"670.8142", b"1e308"),
        human.replace(b"ts 39596.074831", b"ts2 1e308 1e308 1e308"),
    ]
    absurd += [human.replace(b"39596.074831", b"%f" % rng.uniform(39595, 39597)) for _ in range(30)]
    rng.shuffle(mixed := unfit + absurd)
    good = human.replace(b"1398.6598", b"1500").replace(b"39596", b"39600")
    with Live(DTrackCapture, {"port": port}) as live:
        live.until(lambda: live.published(Skeleton), lambda: send(port, human))
        for each in mixed:
            send(port, each)
            live.run(0.001)
        live.until(lambda: live.published(Skeleton)[-1].positions[1] == 1.5, lambda: send(port, good))
        assert live.module.losses.malformed == len(unfit)
    assert (np.diff([each.envelope.time for each in live.published(Skeleton)]) > 0).all()


def test_a_stand_in_that_cannot_send_says_so_and_fails(machines, data):
    take = data / "exercise/cmu_jumping_jacks.bvh"
    flags = "--host", "10.78.0.1", "--up", "y", "--duration", "0.1"  # The namespace has no route there.
    done = machines.first.run(*KINESYNC, "stand-in", "dtrack", take, *flags)
    assert done.returncode == 2
    assert "Cannot send to 10.78.0.1:5000" in done.stderr

import json
import math
import threading

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kinesync.messages import Cue, Mode, SettingChange, Signals
from kinesync.testing import Harness
from kinesync_modules.bridges.osc.incoming import OscIn
from tests.live import posix_only
from tests.support import ROOT, damaged, wait_until
from tests.trackers.support import Live, free_port, send

pytest.importorskip("pythonosc", reason="needs the osc extra")
from pythonosc.dispatcher import Dispatcher
from pythonosc.osc_message_builder import build_msg
from pythonosc.osc_server import BlockingOSCUDPServer
from pythonosc.udp_client import SimpleUDPClient

START, FREEZE = Cue(kind=Cue.KIND_START), Cue(kind=Cue.KIND_FREEZE)
_STALE_FRAMES = 35
"""More than the bridge sends of a pose that is no longer renewed."""
RULES = ROOT / "examples/devices/osc-rules.xml"


def force(mode, body=""):
    return Cue(kind=Cue.KIND_MODE, mode=mode, body=body)


def change(name, value):
    return SettingChange(module="decision", name=name, value=json.dumps(value))


class Desk(Live):
    """The module, with python-osc's client before it."""

    def __init__(self):
        self.port, self.marks = free_port(), 0
        super().__init__(OscIn, {"port": self.port, "files": [RULES]})
        self.client = SimpleUDPClient("127.0.0.1", self.port)

    def catch_up(self):
        self.marks += 1
        self.until(
            lambda: any(each.value == str(self.marks) for each in self.published(SettingChange)),
            meanwhile=lambda: self.client.send_message("/kinesync/set/test/mark", self.marks),
        )

    def orders(self, *messages):
        before = len(self._published)
        for address, *arguments in messages:
            self.client.send_message(f"/kinesync{address}", arguments)
        self.catch_up()
        orders = [each for each in self._published[before:] if getattr(each, "name", "") != "mark"]
        for order in orders:
            order.ClearField("envelope")
        return orders


@pytest.fixture
def desk():
    with Desk() as live:
        live.catch_up()
        yield live


def test_cues_come_as_bare_addresses_bangs_buttons_and_toggles(desk):
    sent = [("/start",), ("/freeze", "bang"), ("/start", 1.0), ("/start", 0.0), ("/freeze", False)]
    sent += [("/frozen", 1), ("/frozen", 0.0), ("/Freeze/agent", True), ("", "start", "agent")]
    for_one = [Cue(kind=kind, body="agent") for kind in (Cue.KIND_FREEZE, Cue.KIND_START)]
    assert desk.orders(*sent) == [START, FREEZE, START, FREEZE, START, *for_one]
    send(desk.port, b"kinesync/freeze\0,I\0\0")
    desk.catch_up()
    assert desk.published(Cue)[-1].kind == Cue.KIND_FREEZE
    assert desk.module.losses.malformed == 0


def test_a_mode_comes_by_name_button_or_number(desk):
    sent = [("/mode", "Co-regulation"), ("/mode/innovation/agent", 1), ("/mode/innovation/agent", 0)]
    assert desk.orders(*sent, ("/mode", 2.0), ("/mode", 0)) == [
        force(Mode.MODE_CO_REGULATION),
        force(Mode.MODE_INNOVATION, "agent"),
        force(Mode.MODE_VARIABILITY),
        force(Mode.MODE_UNSPECIFIED),
    ]


def test_a_setting_takes_numbers_words_and_listed_files_but_no_other_path(desk):
    sent = [("/set/decision/max_speed", 0.3), ("/set", "decision", "role", "student")]
    sent += [("/set/decision/rules", name) for name in (str(RULES), "other.xml", "~", RULES.name)]
    assert desk.orders(*sent) == [
        change("max_speed", 0.3),
        change("role", "student"),
        change("rules", str(RULES)),
    ]


@pytest.mark.parametrize(
    ("message", "mend"),
    [
        (("/frieze",), "Did you mean 'freeze'?"),
        (("/mode", "inovation"), "Did you mean 'innovation'?"),
        (("/mode", 7), "0 to 3"),
        (("/set/decision/role",), "one value"),
        (("/signal/loudness", math.nan), "not finite"),
        (("/start", b"blob"), "text and numbers"),
        (("x/start",), "does not begin with /kinesync"),
    ],
)
def test_a_wrong_cue_is_reported_once_and_counted_each_time(caplog, message, mend):
    harness = Harness(OscIn)
    for _ in range(3):
        harness.module.take(("/kinesync" + message[0], message[1:]), 0)
    assert (caplog.text.count(mend), harness.module.losses.malformed) == (1, 3)
    assert mend in harness.module.flaw()


def test_an_order_sent_with_every_frame_counts_once_and_a_later_one_again():
    harness = Harness(OscIn)
    for pause in [1 / 60] * 120 + [1, 0]:
        harness.module.take(("/kinesync/start", (1.0,)), harness.now)
        harness.module.take(("/kinesync/set/decision/pushing", (0.0,)), harness.now)
        harness.advance(pause)
    assert len(harness.published(Cue)) == len(harness.published(SettingChange)) == 2


def test_signals_are_gathered_and_bounded_and_only_faders_last():
    harness = Harness(OscIn, {"faders": ["Mood"]})
    for name, values in [("mood", (3,)), ("pad", (0.25, 0.5)), ("spectrum", (0.0,) * 500)]:
        harness.module.take((f"/kinesync/signal/{name}", values), 0)
    harness.advance(5)
    first, *_, last = (dict(zip(s.names, s.values, strict=True)) for s in harness.published(Signals))
    assert (first["pad_1"], first["pad_2"], len(first)) == (0.25, 0.5, 64)
    assert last == {"mood": 3}


_WORDS = st.sampled_from(["start", "frozen", "mode", "set", "signal", "auto", ""]) | st.text(max_size=5)
_MESSAGES = st.builds(
    lambda words, values: build_msg("/".join(["/kinesync", *words]), values).dgram,
    st.lists(_WORDS, max_size=3),
    st.lists(_WORDS | st.floats(width=32) | st.integers(-(2**62), 2**62) | st.booleans(), max_size=3),
)
_OVERSIZED = st.sampled_from(
    [bytes(65_000), build_msg("/kinesync/freeze", "a" * 65_000).dgram, build_msg("/" * 65_000).dgram]
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.binary() | _MESSAGES | _MESSAGES.flatmap(damaged), max_size=8), _OVERSIZED)
def test_no_packet_stops_it(desk, datagrams, oversized):
    before = desk.module.losses.malformed
    send(desk.port, *datagrams, oversized)
    desk.catch_up()
    assert desk.module.losses.malformed > before


def test_doctor_names_a_taken_port(desk):
    assert "is taken" in Harness(OscIn, {"port": desk.port}).module.diagnose()[0]
    assert Harness(OscIn, {"port": free_port()}).module.diagnose() == []


@posix_only
def test_a_patch_runs_the_example_show_through_restarts(launch):
    heard, dispatcher, port = {}, Dispatcher(), free_port()
    dispatcher.set_default_handler(
        lambda address, *values: heard.setdefault(address.removeprefix("/kinesync/"), []).append(values)
    )
    client = SimpleUDPClient("127.0.0.1", port)

    def hand(frames):
        """The places of the agent's hand in the next frames."""
        start = len(heard.setdefault("agent/joint/left_hand", []))
        wait_until(lambda: len(heard["agent/joint/left_hand"]) >= start + frames)
        return set(heard["agent/joint/left_hand"][start:])

    with BlockingOSCUDPServer(("127.0.0.1", 0), dispatcher) as patch:
        threading.Thread(target=patch.serve_forever, args=(0.01,), daemon=True).start()
        assignments = (f"cues.port={port}", f"sound.port={patch.server_address[1]}", "sound.smoothing=0")
        flags = [word for each in assignments for word in ("--set", each)]
        run = launch(ROOT / "examples/devices/osc.yaml", *flags).running()
        wait_until(lambda: "agent/mode" in heard and "partner/feature/left_hand_speed" in heard)

        for cue in ("start", "mode/variability", "freeze"):
            client.send_message(f"/kinesync/{cue}", 1)
        wait_until(lambda: heard["agent/mode"][-1] == ("variability",) and len(hand(_STALE_FRAMES)) == 1)
        pose = hand(1)
        for process in [run.module("decision"), run.module("agent")]:
            process.kill()
        client.send_message("/kinesync/set/decison/role", "student")
        client.send_message("/kinesync/set/decision/role", "clown")
        run.says("Did you mean 'decision'?").says("'role' stays as it was")
        assert hand(_STALE_FRAMES) == pose
        wait_until(lambda: heard["agent/mode"][-1] == ("variability",))

        client.send_message("/kinesync/start", [])
        wait_until(lambda: len(hand(5)) > 1)
        assert "Traceback" not in run.stop()
        patch.shutdown()

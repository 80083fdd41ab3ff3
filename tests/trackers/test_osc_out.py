"""python-osc's server receives. The module's clock is simulated, so that rates and smoothing are exact."""

import math
import re
import select
import socket

import numpy as np
import pytest
from pydantic import ValidationError

from kinesync.body import Joint, to_skeleton
from kinesync.messages import Coupling, Features, GestureRecognition, Mode
from kinesync.testing import Harness
from kinesync_modules.analysis import FEATURE_NAMES
from kinesync_modules.bridges.osc.outgoing import OscOut

pytest.importorskip("pythonosc", reason="needs the osc extra")
from pythonosc.dispatcher import Dispatcher
from pythonosc.osc_server import BlockingOSCUDPServer


class Patch(BlockingOSCUDPServer):
    def __init__(self):
        self.heard, self.sizes, self.harness = {}, [], None
        dispatcher = Dispatcher()
        dispatcher.set_default_handler(self.note)
        super().__init__(("127.0.0.1", 0), dispatcher)

    def note(self, address, *values):
        self.heard.setdefault(address, []).append(values[0] if len(values) == 1 else values)

    def verify_request(self, request, _):
        self.sizes.append(len(request[0]))
        return True

    def connect(self, **settings):
        self.harness = Harness(OscOut, {"port": self.server_address[1], "prefix": "", **settings})
        self.harness.module.simulated = False
        self.harness.module.start()

    def play(self, seconds, *messages):
        """What arrives while these come 50 times a second."""
        self.heard = {}
        for _ in range(round(seconds * 50)):
            for message in messages:
                self.harness.send("send", message)
            self.harness.advance(0.02)
            while select.select([self], [], [], 0)[0]:
                self.handle_request()
        return self.heard


@pytest.fixture
def patch():
    with Patch() as server:
        yield server
        server.harness.module.stop()


def features(body="me", **values):
    return Features(body=body, names=list(values), values=list(values.values()))


def test_chosen_features_are_scaled_as_stated(patch):
    ranges = {"head_speed": [4, 0], "*_speed": [0, 2], "sway": "Raw"}
    patch.connect(prefix="show/", features=["*_SPEED", "sway"], ranges=ranges)
    heard = patch.play(0.1, features(head_speed=1, neck_speed=0.5, torso_speed=9, sway=-7, com_height=1))
    assert {address.removeprefix("/show/me/feature/"): values[-1] for address, values in heard.items()} == {
        "head_speed": 0.75,
        "neck_speed": 0.25,
        "torso_speed": 1,
        "sway": -7,
    }


def test_an_adaptive_range_fits_the_dancer_and_does_not_blow_up_later_jitter(patch):
    patch.connect(features="sway", smoothing=0, memory=2)

    def swing(low, high, times):
        spells = [patch.play(0.1, features(sway=value)) for value in (low, high) * times]
        return spells[-2]["/me/feature/sway"][-1], spells[-1]["/me/feature/sway"][-1]

    assert swing(100, 300, 2) == (0, 1)
    assert np.ptp(swing(180, 220, 2)) < 0.3
    assert np.ptp(swing(180, 220, 40)) > 0.9
    assert np.ptp(swing(200, 200.1, 60)) < 0.01


@pytest.mark.parametrize("rate", [10, 100])
def test_numbers_glide_alike_at_any_rate_and_keep_to_it(patch, rate):
    patch.connect(rate=rate, smoothing=1)
    patch.play(0.5, Coupling(body="agent", coupling=0))
    values = patch.play(1, Coupling(body="agent", coupling=1))["/agent/coupling"]
    assert len(values) == pytest.approx(rate, abs=1)
    assert values[-1] == pytest.approx(1 - 1 / math.e, abs=0.04)


def test_what_cannot_be_measured_is_never_sent(patch):
    patch.connect(features="*", joints="*_hand")
    pose = np.ones((15, 3))
    pose[Joint.LEFT_HAND] = np.nan
    broken = (features(a=math.nan, b=math.inf), to_skeleton(pose, "me"))
    assert set(patch.play(0.1, *broken)) == {"/me/joint/right_hand"}
    patch.play(0.1, features(a=1, b=3e38))
    heard = patch.play(2, *broken)
    assert all(np.isfinite(values).all() for values in heard.values())
    assert len(heard["/me/feature/a"]) < 32 < len(heard["/me/joint/right_hand"])
    assert heard["/me/joint/right_hand"][-1] == (1, 1, 1)


def test_modes_and_gestures_go_as_text_and_switches_until_the_body_is_gone(patch):
    patch.connect()
    patch.play(0.1, GestureRecognition(body="me", gesture="squat"))
    news = GestureRecognition(body="me", gesture="high five"), Coupling(body="it", mode=Mode.MODE_INNOVATION)
    heard = patch.play(1.5, *news)
    assert (heard["/me/gesture"], heard["/it/mode"]) == (["high five"] * 2, ["innovation"] * 2)
    assert (heard["/me/gesture/squat"], heard["/me/gesture/high_five"]) == ([0, 0], [1, 1])
    heard = patch.play(1.2)
    assert (heard["/me/gesture"][-1], heard["/it/mode/innovation"][-1]) == ("absent", 0)


def test_any_names_give_distinct_safe_addresses_in_small_packets(patch):
    patch.connect(features="*")
    names = ["", "a/b", "a*b", "a_b", "#{[,]}?", "お辞儀", "お手玉", "\0", "é" * 5000]
    patch.play(0.1, features(**dict.fromkeys(FEATURE_NAMES, 1.0)))
    heard = patch.play(0.1, *(GestureRecognition(body=name, gesture=name) for name in names))
    assert all(re.fullmatch(r"(/[\w-]+){2,3}", address, re.ASCII) for address in heard)
    assert sum(address.endswith("/gesture") for address in heard) == len(names)
    assert sum("/feature/" in address for address in heard) == len(FEATURE_NAMES)
    assert max(patch.sizes) <= 1200


def test_a_simulation_opens_no_socket_but_names_a_wrong_feature(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    harness = Harness(OscOut, {"features": ["head_sped", "sway"], "ranges": {"swa": "raw"}})
    harness.send("send", features(head_speed=1, sway=1))
    harness.advance(3)
    assert re.findall(r"Did you mean '(\w+)'", harness.module.problem) == ["head_speed", "sway"]


@pytest.mark.parametrize(
    ("settings", "mend"),
    [
        ({"joints": ["left_hnd"]}, "Did you mean 'left_hand'"),
        ({"ranges": {"sway": [1, 1]}}, "two different ends"),
        ({"ranges": {"sway": 3}}, "adaptive or raw"),
        ({"prefix": "/my show"}, "cannot begin an address"),
    ],
)
def test_a_wrong_setting_is_refused_with_its_mend(settings, mend):
    with pytest.raises(ValidationError, match=mend):
        OscOut.Settings.model_validate(settings)

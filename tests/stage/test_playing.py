"""`kinesync play`."""

import io
import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mcap.reader import make_reader
from playwright.sync_api import expect

from kinesync.body import to_skeleton
from kinesync.cli import main
from kinesync.formats.recording import RecordingWriter
from kinesync.formats.timeline import Timeline
from kinesync.messages import Coupling, Decision, Features, GestureRecognition, SkeletonLost
from kinesync_modules.stage.playback.player import Player
from kinesync_modules.stage.traces import Choice
from tests.stage.clients import serving

START, SECONDS = 1000.0, 150


def happenings(time):
    """Numbers tell the time. A guest comes at 10 s and leaves at 20 s, and the one decision is at 1 s."""
    yield "agent", to_skeleton(np.full((15, 3), time), "agent")
    yield "analysis", Features(body="agent", names=["clock"], values=[time])
    yield "analysis", GestureRecognition(body="agent", gesture="squat" if time < 75 else "punch")
    yield "decision", Coupling(body="agent", coupling=time / 1000)
    if time == 1:
        yield "decision", Decision(body="agent", role="coach")
    if 10 <= time <= 20:
        yield "camera", to_skeleton(np.ones((15, 3)), "guest") if time < 20 else SkeletonLost(body="guest")


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = tmp_path_factory.mktemp("playing") / "run.mcap"
    with path.open("wb") as file:
        writer = RecordingWriter(file, wiring="", seed=0, start=START)
        for time in np.arange(0, SECONDS + 0.1, 0.25):
            for source, message in happenings(time):
                message.envelope.source = source
                message.envelope.sent = message.envelope.time = START + time
                writer.write(message)
            if time % 5 == 0:
                writer.flush()
        writer.finish()
    return path


@pytest.fixture(scope="module")
def browser(launch_browser):
    return launch_browser("--disable-3d-apis")


class Audience:
    def __init__(self, path, **options):
        self.now = 0.0
        self.player = Player(Timeline(path), clock=lambda: self.now, **options)
        self.see()

    def see(self, *requests, after=0.0):
        assert all(map(self.player.obey, requests))
        self.now += after
        self.player.advance()
        traces, _ = self.player.traces.describe([Choice("agent", "clock")], 0)
        return self.player.scene.describe()[0] | self.player.describe() | traces


def test_a_jump_from_anywhere_shows_what_playing_up_to_there_does(recording):
    steady, jumping = Audience(recording), Audience(recording)
    seen = {second: steady.see(after=1) for second in range(1, SECONDS)}
    [agent] = seen[140]["bodies"]
    assert (agent["role"], agent["gesture"], agent["pose"]["joints"][0]) == ("coach", "punch", [140] * 3)
    assert [[body["tracked"] for body in seen[t]["bodies"][1:]] for t in (5, 15, 25)] == [[], [True], [False]]

    @given(st.sampled_from(list(seen)))
    def jump(second):
        assert jumping.see({"seek": second}) == seen[second]

    jump()


def test_it_keeps_its_speed_waits_for_its_audience_and_starts_over(recording):
    audience = Audience(recording, speed=4)
    assert audience.see(after=0.5)["position"] == 2
    assert audience.see(after=3600)["position"] == 6
    assert audience.see({"playing": False}, after=1)["position"] == 6
    assert audience.see({"skip": -2}, {"skip": -1})["position"] == 3
    assert not audience.see({"playing": True}, {"seek": 1e6})["playing"]
    audience.see({"speed": 0.5}, {"playing": True})
    assert audience.see(after=1)["position"] == 0.5


def test_no_request_breaks_the_player(recording):
    player = Audience(recording).player
    values = st.none() | st.booleans() | st.floats() | st.integers() | st.just(10**400) | st.text(max_size=2)

    @settings(max_examples=80)
    @given(st.dictionaries(st.sampled_from(["playing", "speed", "seek", "skip"]), values))
    def feed(asked):
        player.obey(asked)
        player.advance()
        state = json.loads(json.dumps(player.describe(), allow_nan=False))
        assert 0 <= state["position"] <= state["duration"] and 0.1 <= state["speed"] <= 16

    feed()


def test_a_cut_off_recording_plays_and_a_damaged_one_says_so(recording, tmp_path):
    content = bytearray(recording.read_bytes())
    middle = make_reader(io.BytesIO(content)).get_summary().chunk_indexes[15].chunk_start_offset + 100
    (path := tmp_path / "run.mcap").write_bytes(content[:middle])
    last = Audience(path, sources=["agent"]).see({"seek": SECONDS})
    assert 30 < last["position"] < 100 and last["coupling"] == []
    assert last["bodies"][0]["pose"]["joints"][0][0] == pytest.approx(last["position"], abs=0.01)

    path.write_bytes(content)
    audience = Audience(path)
    content[middle : middle + 100] = bytes(100)
    path.write_bytes(content)
    stopped = audience.see({"seek": 100})
    assert "damaged" in stopped["problem"] and str(tmp_path) not in stopped["problem"]
    assert not stopped["playing"] and audience.see({"seek": 5})["problem"] == ""


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--speed=0", "Choose from 0.1 to 16"),
        ("--port=70000", "Choose from 0 to 65535"),
        ("--show=agnet", "Did you mean 'agent'"),
        ("--avatar=coach.vrm", "Name the body too"),
        ("--private-key=key.pem", "needs its --certificate"),
    ],
)
def test_a_mistake_gets_its_mend(recording, capsys, option, words):
    assert main(["play", str(recording), "--no-browser", option]) == 2
    assert words in capsys.readouterr().err


def test_the_page_plays_pauses_and_scrubs(page, recording, tmp_path):
    position, level = page.locator("#transport .position"), page.locator(".level b")
    with serving(tmp_path, "play", recording, "--port=0", "--speed=2") as player:
        page.goto(player.link)
        expect(page.locator(".card .role").first).to_have_text("coach")
        page.keyboard.press("Space")
        expect(page.locator("#transport button")).to_have_text("Play")

        page.get_by_label("Position").fill("100")
        expect(position).to_have_text("1:40.0")
        expect(page.locator(".card .gesture")).to_have_text(["punch"])
        page.keyboard.press("p")
        page.get_by_role("button", name="clock", exact=True).click()
        expect(page.locator("figcaption span")).to_have_text("agent 100")
        page.keyboard.press("Shift+ArrowLeft")
        expect(page.locator("figcaption span")).to_have_text("agent 40.00")
        expect(level).to_have_text("0.04")
        expect(page.locator(".card .gesture")).to_have_text(["squat", "not tracked"])

        bar = page.get_by_label("Position").bounding_box()
        page.mouse.click(bar["x"] + 0.9 * bar["width"], bar["y"] + bar["height"] / 2)
        expect(position).to_have_text(re.compile(r"2:1\d"))
        page.get_by_label("Speed").select_option("16")
        page.get_by_role("button", name="Play").click()
        expect(position).to_have_text("2:30.0")
    assert player.returncode == 0
    expect(page.locator("#notice")).to_contain_text("The player has stopped")

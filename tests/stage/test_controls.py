"""The page's camera panel and settings, against a server with no modules behind it."""

import json
import struct

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosedError

from kinesync.messages import (
    CameraStatus,
    Envelope,
    Image,
    Input,
    LiveSettings,
    SettingChange,
    SkeletonDetected,
    Teaching,
)
from kinesync_modules.stage import uplink
from tests.stage.clients import JPEG, live

SPEED = LiveSettings.Setting(name="max_speed", value="1.8", schema='{"type": "number", "maximum": 2}')
OFFER = LiveSettings(envelope=Envelope(source="decision"), settings=[SPEED])


@pytest.fixture(scope="module")
def browser(launch_browser):
    fake = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream=device-count=2"
    return launch_browser(*fake, "--disable-3d-apis")


@pytest.fixture
def no_handover(monkeypatch):
    monkeypatch.setattr(uplink, "_HANDOVER", 0.1)


def arrival(stage, kind):
    while arrivals := stage.uplink.take():
        if found := [each for each in arrivals if isinstance(each, kind)]:
            return found[-1]
    pytest.fail(f"no {kind.__name__} came")


def join(page, stage):
    stage.console.add(CameraStatus())
    page.goto(stage.server.url)
    page.get_by_role("button", name="Join with your camera").click()


def test_only_the_newest_picture_waits_and_it_keeps_its_own_time(stage, no_handover):
    with live(stage, "/camera") as camera:
        for stage.now, taken in ((100.05, 7.0), (100.4, 7.1), (100.5, float("nan"))):
            camera.send(struct.pack("<d", taken) + JPEG + f"at {taken}".encode())
            camera.recv(timeout=30)
        _join, image = stage.uplink.take()
        assert (image.jpeg, image.envelope.time) == (JPEG + b"at 7.1", pytest.approx(100.15))
        with live(stage, "/camera") as second, pytest.raises(ConnectionClosedError, match="4000"):
            second.recv(timeout=30)
    assert stage.uplink.take() == [Input(body=image.body, control="camera.leave")]


def test_a_page_can_ask_only_for_what_it_was_offered(stage):
    stage.console.add(OFFER)
    with live(stage) as page:
        for junk in ("{", "[" * 100_000, b"\xff", '{"control": "camera.leave", "value": ""}'):
            page.send(junk)
        for module, name in (("decision", "pack"), ("", "max_speed"), ("decision", "max_speed")):
            page.send(json.dumps({"module": module, "name": name, "value": 1}))
        assert stage.uplink.take() == [SettingChange(module="decision", name="max_speed", value="1")]


def test_avatars_can_be_chosen_in_a_small_window_without_scrolling(page, stage):
    many = [LiveSettings.Setting(name=f"s{n}", value="1", schema=SPEED.schema) for n in range(20)]
    stage.console.add(LiveSettings(settings=many))
    stage.show(SkeletonDetected(body="agent"))
    page.goto(stage.server.url)
    page.get_by_role("button", name="Settings").click()
    expect(page.locator("#settings label")).to_have_count(20)
    expect(page.get_by_role("button", name="Choose a file")).to_be_in_viewport(ratio=1)


def test_a_number_is_sent_only_within_its_bounds(page, stage):
    stage.console.add(OFFER)
    page.goto(stage.server.url)
    page.get_by_role("button", name="Settings").click()
    for value in ("5", "1.5"):
        page.get_by_label("max speed").fill(value)
        page.keyboard.press("Enter")
    assert [change.value for change in stage.uplink.take()] == ["1.5"]
    expect(page.locator("#join")).to_be_hidden()
    expect(page.locator("#teach")).to_be_hidden()


@pytest.mark.parametrize(
    "script", ["", "delete window.MediaStreamTrackProcessor"], ids=["chromium", "others"]
)
def test_a_chosen_camera_sends_pictures_and_gets_advice(page, stage, script):
    page.add_init_script(script)
    join(page, stage)
    first = arrival(stage, Image)
    assert first.jpeg.startswith(JPEG)
    expect(page.locator("#camera small")).to_contain_text(
        "only to 127.0.0.1, the machine that serves this page, and are not"
    )
    stage.console.add(CameraStatus(on=True, rate=29.6, advice=CameraStatus.ADVICE_SHOW_FEET))
    expect(page.locator("#guide")).to_have_text("Step back, I cannot see your feet")
    expect(page.locator("#camera .state")).to_have_text("30 frames a second")
    expect(page.locator("#camera .slow")).to_be_hidden()
    page.get_by_label("Camera", exact=True).select_option(index=1)
    while arrival(stage, Image).body == first.body:
        pass
    page.evaluate(
        "document.querySelector('video').srcObject.getTracks()[0].dispatchEvent(new Event('ended'))"
    )
    expect(page.locator("#camera .problem")).to_contain_text("unplugged")


def test_a_camera_that_does_not_open_gets_plain_words(page, stage):
    refusals = {"NotAllowedError": "refused", "NotReadableError": "busy", "NotFoundError": "No camera"}
    refuse = "async () => { throw new DOMException('', window.refusal) }"
    page.add_init_script(f"MediaDevices.prototype.getUserMedia = {refuse}")
    stage.console.add(CameraStatus())
    page.goto(stage.server.url)
    for error, words in refusals.items():
        page.evaluate("(error) => { window.refusal = error }", error)
        page.get_by_role("button", name="Join with your camera").click()
        expect(page.locator("#camera .problem")).to_contain_text(words)
        expect(page.locator("#join")).to_have_text("Join with your camera")


def test_a_second_page_is_told_that_the_place_is_taken(page, stage, no_handover):
    with live(stage, "/camera"):
        join(page, stage)
        expect(page.locator("#camera .problem")).to_contain_text("another page")


def test_the_countdown_and_each_repetition_sound(page, stage):
    listen = "OscillatorNode.prototype.stop = function () { tones.push(this.frequency.value) }"
    page.add_init_script(f"window.tones = []; {listen}")
    stage.console.add(Teaching())
    page.goto(stage.server.url)
    page.get_by_role("button", name="Teach an exercise").click()
    page.keyboard.type("dip\n")
    assert stage.uplink.take() == [Input(control="teach.start", value="dip")]
    for state, figure in (
        (Teaching(step=Teaching.STEP_COUNTDOWN, countdown=2), "2"),
        (Teaching(step=Teaching.STEP_COUNTDOWN, countdown=1), "1"),
        (Teaching(step=Teaching.STEP_RECORDING, wanted=5), "0 / 5"),
        (Teaching(step=Teaching.STEP_RECORDING, wanted=5, repetitions=1), "1 / 5"),
    ):
        stage.console.add(state)
        expect(page.locator("#lesson .figure")).to_have_text(figure)
    assert page.evaluate("tones") == [660, 660, 880, 1320, 990]


def test_settings_that_nothing_is_wired_to_change_are_not_offered(stage):
    stage.console.add(LiveSettings(envelope=Envelope(source="hearing"), settings=[SPEED], locked=True))
    stage.console.add(OFFER)
    assert [each["module"] for each in stage.console.describe()["settings"]] == ["decision"]

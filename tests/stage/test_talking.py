"""A talk in the real browser, whose microphone is a WAV file, against a server with no modules behind it."""

import time

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.witness import AUDIBLE, Witness
from kinesync.body import to_skeleton
from kinesync.bus.layout import RECORDER
from kinesync.formats.wav import write_wav
from kinesync.messages import Audio, Clause, Envelope, Input, Lips, Readiness, Turn, Utterance
from kinesync.speech.sound import samples_of, to_audio
from kinesync.v1.control_pb2 import Status
from kinesync_modules.stage.room import Room
from tests.stage.view import cycle

MARKUP = "<img src=x onerror=alert(1)><b>hi</b>"
RATE = 22_050
LIPS_RATE = 100
SWEEP = 1000
"""Hertz a second by which the microphone's tone rises, so that its pitch tells its time."""


@pytest.fixture(scope="module")
def browser(launch_browser, tmp_path_factory):
    path, seconds = tmp_path_factory.mktemp("microphone") / "sweep.wav", np.arange(7 * 48_000) / 48_000
    write_wav(path, to_audio(0.3 * np.sin(np.pi * SWEEP * seconds**2), 48_000, "").samples, 48_000)
    fake = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"
    return launch_browser(*fake, f"--use-file-for-fake-audio-capture={path}")


@pytest.fixture
def stage(start_stage):
    stage = start_stage(clock=time.time, room=Room(viewpoint="partner", prompts=[MARKUP, "Food"]))
    stage.statuses = [Status(module="stage")]
    stage.show(Readiness())
    return stage


@pytest.fixture
def witness(page, stage):
    witness = Witness(page)
    page.goto(stage.server.url)
    return witness


def stand(stage, body="agent", z=1.5):
    """The agent faces the origin. A body stays tracked for three seconds."""
    facing = [-1, 1, -1] if z > 0 else 1
    stage.show(to_skeleton(cycle("idle")[0].positions * facing + [0, 0, z], body))


def speak(stage, start, *stretches):
    """Seconds of a tone with the mouth open, and of silence with it shut, in turn."""
    is_open = np.repeat(
        np.arange(len(stretches)) % 2 == 0, np.rint(LIPS_RATE * np.array(stretches)).astype(int)
    )
    seconds = np.arange(round(RATE * sum(stretches))) / RATE
    tone = 0.5 * np.sin(2 * np.pi * 500 * seconds) * is_open[(seconds * LIPS_RATE).astype(int)]
    lips = Lips(body="agent", rate=LIPS_RATE, shapes=np.outer(is_open, [1, 0, 0, 0, 0]).ravel())
    for message in (to_audio(tone, RATE, "agent"), lips):
        message.envelope.time = start
        stage.show(message)


def turn_sound_on(page, stage, witness):
    page.get_by_role("button", name="Turn sound on").click()
    while not len(witness.mouth("agent")[0]):
        stand(stage)
    witness.wait_until(time.time())
    stand(stage)


def arrivals_until(stage, is_enough):
    arrivals = []
    while not is_enough(arrivals):
        arrivals += stage.uplink.take() or pytest.fail("nothing more came")
    return arrivals


def controls(arrivals):
    return [(each.control, each.value) for each in arrivals if isinstance(each, Input)]


def test_the_microphone_goes_up_whole_with_the_talk_button_and_typed_words(page, stage, witness):
    stage.statuses.append(Status(module=RECORDER, started=True, sound_recorded=True))
    expect(page.locator("#recording")).to_have_text("Recording, with sound")
    expect(page.locator("#talk .privacy")).to_contain_text("Your voice and your words are being recorded")
    began = time.time()
    page.get_by_role("button", name="Talk with your microphone").click()
    arrivals = arrivals_until(stage, lambda arrivals: len(arrivals) > 40)
    page.wait_for_function("() => document.querySelector('meter').value > 0")
    page.keyboard.press("Space")
    page.get_by_role("button", name="Hold to talk").click()
    page.keyboard.down("Space")
    page.evaluate("dispatchEvent(new Event('blur'))")
    page.keyboard.up("Space")
    page.get_by_label("Type what you say").press_sequentially("a b\n")
    page.get_by_role("button", name="Turn microphone off").click()
    arrivals += arrivals_until(stage, lambda arrivals: ("microphone.leave", "") in controls(arrivals))

    held = [("talk.press", ""), ("talk.release", "")] * 3
    assert [each for each in controls(arrivals) if each[0] != "talk.type"][1:-1] == held
    assert ("talk.type", "a b") in controls(arrivals)
    sounds = [each for each in arrivals if isinstance(each, Audio)]
    assert {(each.rate, len(each.samples)) for each in sounds} == {(16_000, 1024)}
    assert began < sounds[0].envelope.time < sounds[-1].envelope.time < time.time()
    spectra = [abs(np.fft.rfft(samples_of(each) * np.hanning(512), 16_000)) for each in sounds[10:40]]
    # A busy machine's fake microphone skips at times, so a few steps may be off.
    steps = np.diff(np.argmax(spectra, axis=1))
    assert np.mean(abs(steps - 0.032 * SWEEP) < 5) > 0.8
    assert witness.levels()[1].max() == 0
    assert stage.losses.malformed == 0


def test_sound_comes_out_whole_with_the_lips_in_step_and_can_be_cut_and_muted(page, stage, witness):
    """One visit, since a page takes seconds to open."""
    turn_sound_on(page, stage, witness)
    for lead in (0.4, -0.3):
        stand(stage)
        began = time.time()
        speak(stage, began + lead, 0.2, 0.2, 0.2)
        speak(stage, began + lead + 0.6, 0.2, 0.2, 0.2)
        witness.wait_for_sound(began)
        witness.wait_until(witness.sounds(began)[0, 0] + 1.5)
        sounds = witness.sounds(began)
        times, levels = witness.levels(began)
        assert len(sounds) == 3  # The join has no gap.
        assert np.sum(levels > AUDIBLE) * 128 / RATE == pytest.approx(0.8, abs=0.04)  # Nothing is clipped.
        assert sounds[0, 0] > began + lead - 0.05
        frames, shapes = witness.mouth("agent", began)
        is_open = shapes[:, 0] > 0.5
        astray = frames[is_open != (np.interp(frames, times, levels) > AUDIBLE)]
        assert is_open.any()
        assert all(abs(sounds - frame).min() < 0.05 for frame in astray)

    stand(stage)
    began = time.time()
    speak(stage, began, 20)
    witness.wait_for_sound(began)
    cut = time.time()
    stage.show(*(kind(envelope=Envelope(time=cut), body="agent") for kind in (Audio, Lips)))
    page.wait_for_function("() => witness.levels.at(-1)[1] === 0", timeout=10_000)
    page.wait_for_function("() => witness.mouths.agent.at(-1)[1] === 0", timeout=10_000)

    page.get_by_role("button", name="Mute").click()
    expect(page.get_by_role("button", name="Unmute")).to_be_visible()
    witness.wait_until(time.time() + 0.3)  # Muting fades, and a busy page's sound runs late.
    stand(stage)
    speak(stage, time.time(), 20)
    page.wait_for_function("() => witness.mouths.agent.at(-1)[1] === 1")
    assert witness.levels()[1][-1] < AUDIBLE
    page.get_by_role("button", name="Unmute").click()
    witness.wait_for_sound(time.time())


def test_without_sound_lips_move_and_a_page_that_draws_nothing_joins_in(page, stage, witness, eventually):
    speak(stage, time.time(), 60)
    eventually(lambda: stand(stage) or witness.mouth("agent")[1].any())
    page.get_by_role("button", name="Turn sound on").click()
    witness.wait_for_sound()
    page.evaluate("() => { requestAnimationFrame = () => {} }")
    began = time.time()
    speak(stage, began, 0, 0.5, 0.2)
    eventually(lambda: len(witness.sounds()) == 2)


def test_words_stay_text_and_states_and_refusals_are_told(page, stage, witness):
    now, state = time.time(), page.locator("#talk .state")
    stage.show(Readiness(envelope=Envelope(source="hearing"), preparing=MARKUP))
    stage.show(Utterance(envelope=Envelope(time=now - 1), body=MARKUP, text=MARKUP))
    for start, text in ((now, MARKUP), (now + 600, "Later.")):
        stage.show(Clause(envelope=Envelope(time=start), body="agent", text=text))
    stage.show(Turn(body="partner", phase=Turn.PHASE_SPEAKING))
    expect(page.get_by_role("log").locator(".words")).to_have_text([MARKUP, MARKUP])
    expect(state).to_have_text(f"hearing: {MARKUP} · Listening to partner")
    expect(page.locator("#topics li")).to_have_text([MARKUP, "Food"])
    stage.show(Utterance(envelope=Envelope(time=now + 1), body="agent", text="<img", interrupted=True))
    expect(page.locator("#transcript .words")).to_have_text([MARKUP, "<img"])
    expect(page.locator("#transcript .mark")).to_have_text(["", "interrupted"])
    assert page.locator(":is(#talk, #topics) :is(img, .words *, .speaker *, li *)").count() == 0

    for error, words in (("NotAllowedError", "was refused"), ("NotFoundError", "No microphone")):
        refuse = "(name) => { navigator.mediaDevices.getUserMedia = () => Promise.reject({ name }) }"
        page.evaluate(refuse, error)
        page.get_by_role("button", name="Talk with your microphone").click()
        expect(page.locator("#talk .problem")).to_contain_text(words)

    page.set_viewport_size({"width": 320, "height": 568})
    for control in page.locator("#talk :is(button, input):visible").all():
        box = control.bounding_box()
        assert box["x"] + box["width"] <= 320
        assert box["y"] + box["height"] <= 568


def test_the_camera_stands_at_the_viewers_eyes_or_outside(page, stage, witness, eventually):
    def sight(*bodies):
        for body in bodies:
            stand(stage, *body)
        return page.evaluate(
            """() => witness.camera && {
                eye: witness.camera.position.toArray(),
                drawn: witness.scene.children.filter((c) => c.name && c.visible).map((c) => c.name).sort(),
            }"""
        )

    def is_at(z, *bodies):
        seen = sight(*bodies)
        return seen and seen["drawn"] == ["agent"] and np.allclose(seen["eye"], [0, 1.62, z], atol=0.15)

    agent, partner = ("agent", 1.5), ("partner", -0.5)
    eventually(lambda: is_at(-0.1, agent))
    eventually(lambda: is_at(-0.5, agent, partner))
    expect(page.locator(".card")).to_have_count(0)
    page.get_by_role("button", name="View from outside").click()
    eventually(lambda: sight(agent, partner)["drawn"] == ["agent", "partner"])
    assert abs(sight()["eye"][0]) > 2

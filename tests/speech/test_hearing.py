"""All speech here is synthetic."""

import shutil
import sys

import numpy as np
import pytest
from pydantic import ValidationError

from benchmarks.hearing import REPLY, Room, reply
from benchmarks.made_speech import RATE, at_level, in_noise, noise, silence
from kinesync import KinesyncError
from kinesync.messages import Clause, Headset, Input, Readiness, SettingChange, Turn, Utterance
from kinesync.models import fetch
from kinesync.speech.sound import duration_of, to_audio
from kinesync.speech.words import words_of
from kinesync.testing import Harness
from kinesync_modules.analysis.speech import whisper
from kinesync_modules.analysis.speech.module import SpeechAnalysis
from tests.speech.voices import ESPEAK, said, spoken

pytestmark = pytest.mark.usefixtures("speech")

TINY = "openai/whisper-tiny"
QUESTION = "Where do you want to go today?"
SPEAKING, PENDING, SILENT = Turn.PHASE_SPEAKING, Turn.PHASE_PENDING, Turn.PHASE_UNSPECIFIED


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def question(rng):
    return in_noise(said(QUESTION, ESPEAK), -30, rng)


@pytest.fixture
def listen(monkeypatch):
    """Hearing with a stand-in for Whisper, which takes any sound for `text`."""

    def start(text="some words", **settings):
        monkeypatch.setattr(SpeechAnalysis, "_load", lambda self: lambda samples: text)
        return Harness(SpeechAnalysis, settings)

    return start


def play(harness, samples, rate=RATE, each=lambda: None):
    for piece in np.array_split(samples, len(samples) * 25 // rate):
        audio = to_audio(piece, rate, "partner")
        audio.envelope.time = harness.now
        harness.advance(duration_of(audio))
        each()
        harness.send("sound", audio)


def use(harness, control):
    harness.send("sound", Input(body="partner", control=control))


def phases(harness):
    return [turn.phase for turn in harness.published(Turn)]


def texts(harness):
    return [utterance.text for utterance in harness.published(Utterance)]


def test_whisper_transcribes_a_question_and_finds_a_keyword():
    harness = Harness(SpeechAnalysis, {"model": TINY, "language": "en_GB"})
    for text in (QUESTION, "Yes, please."):
        samples, rate = spoken(text, ESPEAK)
        play(harness, np.pad(samples, rate), rate)
    heard = [(words_of(u.text), u.keyword) for u in harness.published(Utterance)]
    assert heard == [(words_of(QUESTION), ""), (("yes", "please"), "yes")]
    assert [bool(readiness.preparing) for readiness in harness.published(Readiness)][-2:] == [True, False]


def test_a_folder_is_converted_without_pytorch_and_a_converted_one_is_used_as_it_is(tmp_path, monkeypatch):
    published = fetch(TINY, ("model.safetensors", "config.json", "tokenizer.json"), mend="")
    monkeypatch.setattr("kinesync.models.cache_folder", lambda: tmp_path)
    for library in {"torch", "transformers"} - set(sys.modules):
        monkeypatch.setitem(sys.modules, library, None)
    folder = whisper.prepare(published)
    assert (folder.parent, whisper.prepare(folder)) == (tmp_path, folder)
    whisper.Whisper(folder, "de")
    with pytest.raises(KinesyncError, match="does not know the language 'xx'"):
        whisper.Whisper(folder, "xx")


def test_a_broken_model_is_a_problem_and_typing_still_works(tmp_path, question):
    with pytest.raises(KinesyncError, match=r"no config\.json"):
        Harness(SpeechAnalysis, {"model_folder": tmp_path})
    for name in ("config.json", "tokenizer.json", "model.bin"):
        shutil.copy(__file__, tmp_path / name)
    harness = Harness(SpeechAnalysis, {"model_folder": tmp_path})
    play(harness, question)
    harness.send("sound", Utterance(body="partner", text="No thanks", typed=True))
    assert "does not load" in harness.module.problem
    assert [(u.keyword, u.typed) for u in harness.published(Utterance)] == [("no", True)]
    assert (phases(harness)[-1], harness.published(Readiness)[-1].preparing) == (SILENT, "")


def test_a_language_must_be_a_code():
    with pytest.raises(ValidationError, match="no language code"):
        SpeechAnalysis.Settings(language="English")


def test_a_turn_is_noticed_early_and_its_text_is_ready_when_the_pause_ends(listen, question):
    harness, end = listen(), len(question) / RATE - 1
    play(harness, question)
    [utterance], began = harness.published(Utterance), harness.published(Turn)[0]
    assert phases(harness) == [SPEAKING, SILENT]
    assert 0.5 < began.envelope.sent < 0.7
    assert utterance.envelope.time == pytest.approx(end, abs=0.2)
    assert utterance.envelope.sent == pytest.approx(end + 0.6, abs=0.2)


@pytest.mark.parametrize(("pause", "turns"), [(0.3, 2), (0.9, 1)])
def test_a_gap_shorter_than_the_pause_is_within_a_turn(listen, rng, pause, turns):
    harness, words = listen(pause=pause), said("Tell me more", ESPEAK)
    play(harness, in_noise(np.concatenate([words, silence(0.7), words, silence(0.2)]), -30, rng))
    assert len(texts(harness)) == turns


@pytest.mark.parametrize("held", [False, True])
def test_silence_noise_hum_and_clicks_give_no_text(listen, rng, held):
    harness, times = listen(), np.arange(2 * RATE) / RATE
    hum = at_level(sum(np.sin(2 * np.pi * 50 * k * times) / k for k in range(1, 9)))
    clicks = rng.normal(size=len(times)) * 0.3 * np.exp(-(times % 0.23) / 0.004)
    for sound in (silence(2), noise(len(times), 0, rng), hum, clicks):
        if held:
            use(harness, "talk.press")
        play(harness, sound)
        use(harness, "talk.release")
        play(harness, silence(0.4))
    assert (texts(harness), phases(harness)) == ([], [SPEAKING, SILENT] * 4 * held)


def test_with_push_to_talk_a_turn_lasts_as_long_as_the_key_is_held(listen, question):
    harness = listen()
    harness.send("controls", SettingChange(name="push_to_talk", value="true"))
    play(harness, question)
    assert not phases(harness)
    use(harness, "talk.press")
    play(harness, np.tile(question, 2))
    use(harness, "talk.release")
    play(harness, silence(0.3))
    assert (phases(harness), len(texts(harness))) == ([SPEAKING, SILENT], 1)


def test_a_trembling_trigger_holds_one_turn_until_its_controller_vanishes(listen, question):
    harness, pulls = listen(push_to_talk=True), iter([0.65, 0.4] * 999)
    play(
        harness,
        question,
        each=lambda: harness.send("sound", Headset(body="partner", left_trigger=next(pulls))),
    )
    assert phases(harness) == [SPEAKING]
    play(harness, silence(2.5))
    assert (phases(harness), len(texts(harness))) == ([SPEAKING, SILENT], 1)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda harness: play(harness, silence(11)),
        lambda harness: harness.advance(3),
        lambda harness: use(harness, "microphone.leave"),
    ],
    ids=["release lost", "microphone vanishes", "microphone leaves"],
)
def test_a_turn_that_is_never_released_still_ends(listen, question, mishap):
    harness = listen()
    use(harness, "talk.press")
    play(harness, question[:-RATE])
    mishap(harness)
    harness.advance(0.1)
    assert (phases(harness)[-1], len(texts(harness))) == (SILENT, 1)


def test_endless_speech_is_cut_to_what_whisper_takes(listen):
    harness = listen()
    play(harness, np.resize(said(QUESTION, ESPEAK), 31 * RATE))
    assert [round(utterance.duration) for utterance in harness.published(Utterance)] == [29]


def test_speech_waits_for_a_model_that_is_still_loading(listen, question):
    harness, jobs = listen(), []
    harness.module.background = lambda work, then: jobs.append(lambda: then(work()))
    play(harness, np.tile(question, 2))
    assert phases(harness) == [SPEAKING, PENDING] * 2
    while jobs:
        jobs.pop()()
    assert (phases(harness)[-1], len(texts(harness))) == (SILENT, 2)


def test_a_ready_made_turn_passes_and_ends_with_its_source(listen):
    harness = listen()
    harness.send("sound", Turn(body="partner", phase=SPEAKING))
    harness.advance(5)
    assert phases(harness) == [SPEAKING]
    harness.unheard.add("sound")
    harness.advance(1)
    assert phases(harness) == [SPEAKING, SILENT]


def announce(harness, sent):
    for audio, text in zip(sent, REPLY, strict=False):
        clause = Clause(body="agent", text=text, phonemes=[" "], durations=[duration_of(audio)], stresses=[0])
        clause.envelope.time = audio.envelope.time
        harness.send("echo", audio)
        harness.send("echo", clause)


@pytest.mark.parametrize("room", [Room(0.02, 0, 0.2), Room(0.5, -6, 0.6), Room(0.2, -60, 0.3)], ids=str)
def test_echo_takes_no_turn_but_a_person_over_it_does(listen, rng, room):
    harness, person, start = listen(), said(QUESTION, "en-gb+f3"), 7 * RATE
    sent, heard = reply(REPLY[:3], ESPEAK, room, rng)
    heard[start : start + len(person)] += person
    announce(harness, sent)
    play(harness, np.append(heard, silence(1)))
    assert 7 < harness.published(Turn)[0].envelope.sent < 7.3
    assert texts(harness) == ["some words"]


@pytest.mark.parametrize(
    ("text", "kept"), [("A lovely way to spend a day.", 0), ("Lovely.", 1), ("Stop it", 1)]
)
def test_the_agents_own_words_are_dropped_should_they_get_through(listen, rng, text, kept):
    harness = listen(text)
    sent, heard = reply(REPLY[:1], ESPEAK, Room(0.1, 0, 0.2), rng)
    announce(harness, sent)
    use(harness, "talk.press")  # In a room not yet learnt, this lets everything in.
    play(harness, heard)
    use(harness, "talk.release")
    play(harness, silence(0.4))
    assert len(texts(harness)) == kept

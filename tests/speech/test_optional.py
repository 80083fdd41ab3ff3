"""A voice and hearing that a scenario can do without."""

import logging
import sys
import threading

import numpy as np
import pytest

from kinesync import KinesyncError, extras
from kinesync.messages import Audio, Clause, Input, Readiness, Say, Utterance
from kinesync.speech.sound import to_audio
from kinesync.testing import Harness
from kinesync_modules.analysis.speech.module import SpeechAnalysis
from kinesync_modules.synthesis.voice import module as voices
from kinesync_modules.synthesis.voice.miming import mime
from kinesync_modules.synthesis.voice.module import VoiceSynthesis
from tests.trackers.support import Live

OPTIONAL = {"optional": True}
SOUND = to_audio(np.zeros(640, np.float32), 16000, "ann")


@pytest.fixture
def no_extra(monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)


@pytest.mark.parametrize("module", [VoiceSynthesis, SpeechAnalysis])
def test_without_the_extra_only_an_optional_module_runs_and_it_names_the_mend_once(module, no_extra, caplog):
    with pytest.raises(KinesyncError, match=r"kinesync\[speech\]"):
        Harness(module)
    with Live(module, OPTIONAL) as live:
        live.until(lambda: caplog.records)
        assert not (live.module.problem or any(each.preparing for each in live.published(Readiness)))
    [line] = caplog.records
    assert line.levelno == logging.INFO and "kinesync[speech]" in line.message
    caplog.clear()
    assert Live(module, OPTIONAL).module.diagnose() == [] and "kinesync[speech]" in caplog.text


def test_a_simulated_optional_voice_loads_nothing_and_its_captions_can_be_read(monkeypatch):
    monkeypatch.delattr(voices, "_load_all")
    voice, text = Harness(VoiceSynthesis, OPTIONAL), "She thought the three cheese shops shut."
    voice.send("decision", Say(text=text))
    voice.advance(10)
    [said] = voice.published(Utterance)
    assert said.text == text and not voice.published(Audio)
    assert mime(text).duration < said.duration == pytest.approx(len(text) / 15)


def test_an_optional_voice_captions_while_it_loads_and_sounds_from_the_next_turn(speech, monkeypatch):
    may_load, load = threading.Event(), voices._load_all
    monkeypatch.setattr(voices, "_load_all", lambda *given: may_load.wait() and load(*given))
    with Live(VoiceSynthesis, OPTIONAL | {"speed": 2}) as voice:
        voice.send("decision", Say(text="Hello there. And ", more=True))
        voice.until(lambda: voice.published(Clause))
        may_load.set()
        voice.until(lambda: len(voice.published(Readiness)) == 2)
        voice.send("decision", Say(text="so on."))
        voice.until(lambda: voice.published(Utterance))
        assert not voice.published(Audio)
        voice.send("decision", Say(text="Now."))
        assert voice.until(lambda: voice.published(Audio))[0].samples


def test_deaf_hearing_passes_on_text_and_says_why_only_while_a_microphone_is_on():
    hearing = Harness(SpeechAnalysis, OPTIONAL)
    hearing.send("sound", Utterance(body="ann", text="Yes, please.", typed=True))
    assert [each.keyword for each in hearing.published(Utterance)] == ["yes"] and not hearing.module.problem
    hearing.send("sound", SOUND)
    hearing.advance(1)
    assert "though typing is" in hearing.module.problem
    hearing.advance(1.5)
    assert not (hearing.module.problem or any(each.preparing for each in hearing.published(Readiness)))


def test_optional_hearing_loads_at_the_first_microphone_and_outlives_a_failure(speech, monkeypatch):
    monkeypatch.setattr(SpeechAnalysis, "_load", lambda self: KinesyncError("there is no network."))
    monkeypatch.setattr("kinesync_modules.analysis.speech.module._GONE", 0.1)
    with Live(SpeechAnalysis, OPTIONAL) as hearing:
        assert [each.preparing for each in hearing.published(Readiness)] == [""]
        hearing.send("sound", Input(body="ann", control="microphone.join"))
        assert "no network" in hearing.until(lambda: hearing.module.problem)
        hearing.until(lambda: not hearing.module.problem)


def test_an_agent_with_no_voice_is_a_problem_that_names_the_mend():
    voice = Harness(VoiceSynthesis, OPTIONAL)
    voice.send("decision", Say(body="helper", text="Hello."))
    assert "bodies: {helper: {}}" in voice.module.problem

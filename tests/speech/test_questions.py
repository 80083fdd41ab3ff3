"""Hearing the choices of an open question, from several people. All speech here is synthetic."""

import numpy as np
import pytest

from benchmarks.hearing import Room, reply, stamped
from benchmarks.made_speech import RATE, in_noise, noise
from kinesync.messages import Clause, Input, Question, Utterance
from kinesync.testing import Harness
from kinesync_modules.analysis.speech.keywords import Keywords
from kinesync_modules.analysis.speech.module import SpeechAnalysis
from tests.speech.voices import ESPEAK, said

CHOICES = ["the harbour", "the sculpture"]
QUESTION = Question(body="guide", open=True, choices=CHOICES)
PIECE = RATE // 25


def play(hearing, **sounds):
    began = hearing.now
    for first in range(0, max(map(len, sounds.values())), PIECE):
        hearing.advance(PIECE / RATE)
        for body, samples in sounds.items():
            if first < len(samples):
                hearing.send("sound", stamped(samples[first : first + PIECE], body, began + first / RATE))
    hearing.advance(3)
    return {each.body: each.keyword for each in hearing.published(Utterance)}


@pytest.mark.parametrize(
    ("choices", "text", "keyword"),
    [
        (CHOICES, "The harbour, please.", "the harbour"),
        (CHOICES, "Um, sculpture", "the sculpture"),
        (CHOICES, "The harbor.", "the harbour"),
        (CHOICES, "Two.", "2"),
        (CHOICES, "The scripture.", ""),
        (CHOICES, "The harbour, the sculpture.", ""),
        (CHOICES, "Not the harbour.", ""),
        (["a door", "the door"], "Door.", ""),
        (["gallery room 1"], "Gallery room 12", ""),
        (["?", "", "The", "Left", "left"], "left", "Left"),
    ],
)
def test_a_choice_is_a_keyword(choices, text, keyword):
    keywords = Keywords()
    keywords.offer(choices)
    assert keywords.find(text) == keyword


@pytest.mark.parametrize("ending", ["closed", "its asker is down"])
def test_choices_count_only_while_the_question_is_open(ending):
    hearing = Harness(SpeechAnalysis, {"optional": True, "keywords": ["stop"]})
    hearing.send("questions", QUESTION)
    for _ in range(2):
        for text in ("harbour", "stop"):
            hearing.send("sound", Utterance(body="ann", text=text))
        if ending == "closed":
            hearing.send("questions", Question(body="guide", choices=CHOICES))
        else:
            hearing.unheard.add("questions")
        hearing.advance(1)
    assert [each.keyword for each in hearing.published(Utterance)] == ["the harbour", "stop", "", "stop"]


def test_two_people_who_answer_at_once_are_both_understood_and_forgotten_when_gone(speech):
    hearing = Harness(SpeechAnalysis, {"mode": "keywords", "model": "openai/whisper-tiny"})
    hearing.send("questions", QUESTION)
    ann, bob = (in_noise(said(choice, ESPEAK), -30, np.random.default_rng(0)) for choice in CHOICES)
    assert play(hearing, ann=ann, bob=bob) == {"ann": "the harbour", "bob": "the sculpture"}
    hearing.send("sound", Input(body="ann", control="microphone.leave"))
    hearing.advance(61)
    assert not hearing.module._people


def test_a_choice_called_out_over_two_agents_counts_and_their_echo_does_not(speech, monkeypatch):
    monkeypatch.setattr(SpeechAnalysis, "_load", lambda self: lambda samples: "The harbour.")
    hearing, rng = Harness(SpeechAnalysis), np.random.default_rng(0)
    hearing.send("questions", QUESTION)
    echo, line = noise(5 * RATE, -30, rng), "Shall we all go and see the harbour or the sculpture next?"
    for body, voice in (("guide", ESPEAK), ("assistant", "en-gb+f2")):
        [audio], heard = reply([line], voice, Room(0.1, -15, 0.2), rng)
        audio.body = body
        hearing.send("echo", audio)
        hearing.send("echo", Clause(envelope=audio.envelope, body=body, text=line, durations=[4]))
        echo += np.resize(heard, len(echo))
    answer, ann = said("The harbour.", "en-us+m3"), echo.copy()
    ann[3 * RATE :][: len(answer)] += answer
    assert play(hearing, ann=ann, bob=echo) == {"ann": "the harbour"}

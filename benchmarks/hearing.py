"""Word errors of each Whisper model, and how well echo is told from a person, on made speech and rooms."""

import argparse
import itertools
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kinesync.messages import Audio
from kinesync.speech.sound import Samples, to_audio
from kinesync.speech.words import words_of
from kinesync_modules.analysis.speech import whisper
from kinesync_modules.analysis.speech.ear import Ear
from kinesync_modules.analysis.speech.playback import Playback

from .made_speech import RATE, at_level, in_noise, noise, said, silence, through_room

SENTENCES = (
    "What is the best place that you have ever visited?",
    "I went hiking with my sister last weekend.",
    "Could you say that again more slowly?",
    "My grandmother used to bake bread every morning.",
    "Stop, that is not what I meant.",
    "We missed the train, so we walked along the river instead.",
    "Tell me about this painting.",
    "I would rather talk about music.",
)
VOICES = ("en_US-john-medium", "en_US-kristin-medium", "en_US-bryce-medium", "en_US-norman-medium")
AGENT = "en_US-ljspeech-medium"
REPLY = (
    "That sounds like a lovely way to spend the day,",
    "and I wish that I could have come along.",
    "People often tell me about the mountains,",
    "but I have never seen them for myself.",
)
PIECE = RATE // 50
_JITTER = 0.01
"""Seconds by which each clause, and the time of each piece from the microphone, may be off."""


class Room(NamedTuple):
    delay: float
    decibels: float
    """Of the echo, against a person's voice."""
    reverberation: float


def stamped(samples: Samples, body: str, time: float) -> Audio:
    audio = to_audio(samples, RATE, body)
    audio.envelope.time = time
    return audio


def reply(clauses: Sequence[str], voice: str, room: Room, rng: Generator) -> tuple[list[Audio], Samples]:
    """What a voice sends, from one second on, and what the microphone gets."""
    sent: list[Audio] = []
    played = silence(1 + room.delay)
    for clause in clauses:
        samples = at_level(said(clause, voice), 6)
        sent.append(
            stamped(samples, "agent", len(played) / RATE - room.delay + rng.uniform(-_JITTER, _JITTER))
        )
        played = np.concatenate([played, samples, silence(0.25)])
    echo = through_room(np.append(played, silence(0.5)), room.reverberation, rng)
    return sent, echo * 10 ** ((room.decibels - 6) / 20) + noise(len(echo), -30, rng)


def onset(sent: list[Audio], heard: Samples, rng: Generator) -> float:
    """When the person is first taken to speak."""
    playback = Playback()
    ear = Ear(playback)
    for audio in sent:
        playback.add_sound(audio, 0)
    for first in range(0, len(heard), PIECE):
        ear.hear(
            stamped(heard[first : first + PIECE], "", first / RATE + rng.uniform(0, _JITTER)), 0.6, False
        )
        if ear.turns.speaking:
            return (first + PIECE) / RATE
    return np.inf


def waits_to_interrupt(decibels: float, rng: Generator) -> Iterator[float]:
    """In each room, the seconds that a person needs to take the turn. Below zero, the echo took it first."""
    for delay, reverberation, agent in itertools.product((0.02, 0.2, 0.5), (0.2, 0.6), (AGENT, VOICES[0])):
        sent, heard = reply(REPLY, agent, Room(delay, decibels, reverberation), rng)
        person = said(SENTENCES[rng.integers(len(SENTENCES))], VOICES[rng.integers(1, len(VOICES))])[:RATE]
        start = round((sent[-1].envelope.time + delay + rng.uniform(0, 0.5)) * RATE)
        yield onset(sent, heard[: start + len(person)] + np.pad(person, (start, 0)), rng) - start / RATE


def echo(rng: Generator) -> None:
    quiet = [onset([], in_noise(said(s, v), -30, rng), rng) - 0.5 for s in SENTENCES for v in VOICES]
    print(f"No voice playing: noticed after {np.median(quiet):.2f} s, at most {max(quiet):.2f} s")
    for decibels in (-60, -10, 0, 10):
        waits = np.array(list(waits_to_interrupt(decibels, rng)))
        fair = waits[waits > 0]
        print(
            f"Echo at {decibels:+} dB took the turn in {len(waits) - len(fair)} of {len(waits)} rooms. "
            f"A person did within 1 s in {np.sum(fair < 1)}, within 0.3 s in {np.sum(fair < 0.3)}; "
            f"median {np.median(fair):.2f} s"
        )


def word_errors(wanted: str, found: str) -> int:
    costs = list(range(len(words_of(found)) + 1))
    for word in words_of(wanted):
        above, costs = costs, [costs[0] + 1]
        for index, other in enumerate(words_of(found)):
            costs.append(min(above[index] + (word != other), above[index + 1] + 1, costs[-1] + 1))
    return costs[-1]


def words(sizes: Sequence[str], rng: Generator) -> None:
    pairs = list(zip(SENTENCES * 2, np.repeat(VOICES, len(SENTENCES) // 2).tolist(), strict=True))
    count = sum(len(words_of(text)) for text, _ in pairs)
    for decibels in (-25, -10):
        sounds = [in_noise(through_room(said(*pair), 0.4, rng), decibels, rng) for pair in pairs]
        for size in sizes:
            model = whisper.Whisper(whisper.prepare(f"openai/whisper-{size}"), "en")
            started = time.process_time()
            errors = sum(map(word_errors, SENTENCES * 2, map(model.transcribe, sounds)))
            each = (time.process_time() - started) / len(sounds)
            print(
                f"{size}, noise at {decibels} dB: {errors} errors in {count} words, {each:.2f} s of CPU each"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("words", "echo"))
    parser.add_argument("--sizes", nargs="+", default=("tiny", "base", "small"))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    if arguments.part == "words":
        words(arguments.sizes, rng)
    else:
        echo(rng)


if __name__ == "__main__":
    main()

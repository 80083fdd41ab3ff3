"""What the agents' voices send to the loudspeaker, and when."""

import difflib
from collections import deque
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kinesync.messages import Audio, Clause
from kinesync.speech.sound import Samples, duration_of, samples_of
from kinesync.speech.words import Words, words_of

from .frames import RATE, resampled

LINGER = 1.0
"""Seconds after a sound was due in which its echo may still arrive."""
_OVERRUN = 0.1
"""Seconds for which a voice that is cut short may go on."""
_KEPT = 3.0
_MOST_SECONDS, _MOST_PIECES, _MOST_CLAUSES, _MOST_LETTERS = 600, 4096, 256, 1000
_ALIKE = 0.8


@dataclass
class _Sound:
    audio: Audio
    start: float
    end: float

    @cached_property
    def samples(self) -> Samples:
        return resampled(samples_of(self.audio), self.audio.rate)


@dataclass
class _Text:
    body: str
    words: Words
    start: float
    end: float


class Playback:
    def __init__(self) -> None:
        self._sounds: list[_Sound] = []
        self._texts: deque[_Text] = deque(maxlen=_MOST_CLAUSES)

    def add_sound(self, audio: Audio, now: float) -> None:
        start = audio.envelope.time
        for sound in self._sounds:
            if sound.audio.body == audio.body:
                sound.end = min(sound.end, start + _OVERRUN)
        self._sounds = [sound for sound in self._sounds if sound.end > max(sound.start, now - _KEPT)]
        held = sum(duration_of(sound.audio) for sound in self._sounds)
        if audio.samples and held < _MOST_SECONDS and len(self._sounds) < _MOST_PIECES:
            self._sounds.append(_Sound(audio, start, start + duration_of(audio)))

    def add_text(self, clause: Clause) -> None:
        start = clause.envelope.time
        for text in self._texts:
            if text.body == clause.body:
                text.end = min(text.end, start)
        if words := words_of(clause.text[:_MOST_LETTERS]):
            self._texts.append(_Text(clause.body, words, start, start + sum(clause.durations)))

    def sound_from(self, time: float, count: int) -> Samples:
        """All voices together."""
        mixed = np.zeros(count, np.float32)
        for sound in self._sounds:
            if sound.start < time + count / RATE and time < sound.end:
                offset = round((time - sound.start) * RATE)
                stop = min(offset + count, round((sound.end - sound.start) * RATE))
                piece = sound.samples[max(offset, 0) : stop]
                mixed[max(-offset, 0) :][: len(piece)] += piece
        return mixed

    def words_throughout(self, start: float, end: float) -> Words:
        """What the voices said then. Nothing, if their echo cannot have lasted from `start` to `end`."""
        texts = [
            text for text in self._texts if text.start < min(text.end, end) and start < text.end + LINGER
        ]
        if not texts:
            return ()
        first, last = min(text.start for text in texts), max(text.end for text in texts)
        within = first <= start + _OVERRUN and start < last + LINGER / 2 and end < last + LINGER
        return tuple(word for text in texts for word in text.words) if within else ()


def is_run_of(heard: Words, said: Words) -> bool:
    """Give or take a misheard word. One word is no run: people call out an answer as it is being offered."""
    runs = [" ".join(said[first : first + len(heard)]) for first in range(len(said))]
    return len(heard) > 1 and bool(difflib.get_close_matches(" ".join(heard), runs, n=1, cutoff=_ALIKE))

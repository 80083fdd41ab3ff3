"""Speech without sound: phonemes guessed from the spelling, good enough to move lips and hands."""

# ruff: noqa: RUF001

import re
import unicodedata
from dataclasses import replace

import numpy as np

from kinesync.speech.phonemes import PAUSE, is_vowel

from .clauses import length_of
from .punctuation import phrases
from .spoken import NOTHING, Spoken, peaked

_SOUNDS = {"th": "θ", "sh": "ʃ", "ch": "ʃ", "ph": "f", "ng": "ŋ", "ee": "i", "ea": "i", "oo": "u", "ou": "u"}
_SOUNDS |= {"c": "k", "q": "k", "x": "s", "g": "ɡ", "r": "ɹ", "y": "i"}
_SPELLING = re.compile("|".join([*_SOUNDS, "."]))
_UNHEARD = re.compile(r"(?<=[aeiou][^aeiou])e$|([b-df-np-z])(?=\1)")
_BABBLE = ("tnmkslbd", "aeiou")
_VOWEL, _CONSONANT, _BREATH = 0.1, 0.06, 0.2
_SHORTEST_STRESSED = 4
_LETTERS_READ = 15
"""In a second, as subtitles are timed."""


def mime(text: str, speed: float = 1.0) -> Spoken:
    phonemes: list[str] = []
    strengths: list[float] = []
    for phrase, _ in phrases(text):
        if phonemes:
            phonemes.append(PAUSE)
            strengths.append(0.0)
        for word in re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", phrase).casefold()):
            sounds = _guess(word)
            # Longer words tend to carry the meaning, and to be stressed early.
            is_stressed = len(word) >= _SHORTEST_STRESSED or not phonemes
            first = next((index for index, sound in enumerate(sounds) if is_vowel(sound)), None)
            phonemes += sounds
            strengths += [len(word) * (is_stressed and index == first) for index in range(len(sounds))]
    lengths = [_BREATH if each == PAUSE else _VOWEL if is_vowel(each) else _CONSONANT for each in phonemes]
    durations = np.array(lengths) / speed
    return Spoken(NOTHING.samples, 0, phonemes, durations.tolist(), peaked(np.array(strengths), durations))


def caption(text: str, speed: float = 1.0) -> Spoken:
    """As `mime`, with a rest at the end if the text takes longer to read than to say."""
    mimed = mime(text, speed)
    rest = len(text) / _LETTERS_READ / speed - mimed.duration
    if rest <= 0 or not mimed.duration:
        return mimed
    return replace(
        mimed,
        phonemes=[*mimed.phonemes, PAUSE],
        durations=[*mimed.durations, rest],
        stresses=[*mimed.stresses, 0.0],
    )


def _guess(word: str) -> list[str]:
    """Digits and other scripts become babble of about the right length."""
    bare = "".join(unicodedata.normalize("NFD", letter)[0] for letter in word)
    sounds: list[str] = []
    for spelt in _SPELLING.findall(_UNHEARD.sub("", bare)):
        if spelt.isascii() and spelt.isalpha():
            sounds.append(_SOUNDS.get(spelt, spelt))
            continue
        for _ in range(length_of(spelt)):
            choices = _BABBLE[len(sounds) % 2]
            sounds.append(choices[ord(spelt) % len(choices)])
    return sounds

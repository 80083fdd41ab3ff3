"""Speech to text, by Whisper."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from kinesync import KinesyncError, models
from kinesync.inference import half_the_cores
from kinesync.speech.sound import Samples
from kinesync.speech.words import words_of

from .frames import RATE

PUBLISHED = ("model.safetensors", "config.json", "tokenizer.json")
_OFFLINE = "Without a network, copy its files to this machine and set 'model_folder'."
_SHORT_WINDOW, _FULL_WINDOW = 15, 30
"""Seconds. Whisper learnt on the full one, but takes a third of the time over the short one."""
_LONGEST_IN_SHORT = 10
_TOKENS_A_SECOND = 12
_LONGEST_HINT = 200
_LEAST_LIKELIHOOD = -1.0
"""Of a token, as the mean logarithm."""
_NO_SPEECH = 0.6
_REMARK = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*")
"""As subtitles note music and coughs."""


def check_folder(folder: Path) -> None:
    for pattern in (
        "config.json",
        "tokenizer.json",
        "model.bin" if models.is_runnable(folder) else "*.safetensors",
    ):
        if not any(folder.glob(pattern)):
            mend = f"Name a folder with a Whisper model's {', '.join(PUBLISHED)}."
            raise KinesyncError(f"there is no {pattern} here. {mend}", folder)


def prepare(model: str | Path) -> Path:
    """A model's name or folder, as a folder in CTranslate2's format."""
    return models.runnable(model, lambda name: models.fetch(name, PUBLISHED, mend=_OFFLINE), _convert)


def _convert(published: Path, folder: Path) -> None:
    from .conversion import convert  # Its library imports PyTorch, where that is installed.

    convert(published, folder)


class Whisper:
    def __init__(self, folder: Path, language: str) -> None:
        from faster_whisper import WhisperModel
        from faster_whisper.feature_extractor import FeatureExtractor
        from faster_whisper.tokenizer import Tokenizer

        threads = half_the_cores(4)
        try:
            whisper = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads)
        except Exception as error:  # The tokenizer's library raises nothing narrower.
            raise KinesyncError(
                f"this model does not load ({error}). Replace or delete it.", folder
            ) from None
        if language not in whisper.supported_languages:
            known = ", ".join(sorted(whisper.supported_languages))
            raise KinesyncError(
                f"this Whisper model does not know the language '{language}'. It knows: {known}."
            )
        self._whisper = whisper
        self._spectrogram = FeatureExtractor(feature_size=whisper.model.n_mels)
        self._tokenizer = Tokenizer(
            whisper.hf_tokenizer, whisper.model.is_multilingual, "transcribe", language
        )

    def transcribe(self, samples: Samples) -> str:
        """Nothing, if it is no speech."""
        if len(samples) <= _LONGEST_IN_SHORT * RATE:
            text, likelihood, no_speech = self._decode(samples, _SHORT_WINDOW)
            if likelihood > _LEAST_LIKELIHOOD and no_speech < _NO_SPEECH and not _repeats(text):
                return text
        text, likelihood, no_speech = self._decode(samples, _FULL_WINDOW)
        return text if likelihood > _LEAST_LIKELIHOOD or no_speech < _NO_SPEECH else ""

    def transcribe_answer(self, samples: Samples, examples: Sequence[str]) -> tuple[str, float]:
        """A word or a few, as if they followed the examples; and the logarithm of their likelihood."""
        tokenizer = self._tokenizer
        lines = [tokenizer.encode(f" {example.capitalize()}.") for example in examples]
        hint = [token for line in lines for token in line][:_LONGEST_HINT]
        prompt = [tokenizer.sot_prev, *hint, *tokenizer.sot_sequence, tokenizer.no_timestamps]
        most_tokens = 6 + min(max(map(len, lines)), _LONGEST_HINT)
        [result] = self._whisper.model.generate(
            self._encode(samples, _SHORT_WINDOW),
            [prompt],
            beam_size=5,
            length_penalty=0,
            max_length=max(len(prompt), most_tokens) + most_tokens,
            return_scores=True,
        )
        return tokenizer.decode(result.sequences_ids[0]).strip(), result.scores[0]

    def warm_up(self) -> None:
        self._decode(np.zeros(0, np.float32), _SHORT_WINDOW)

    def _encode(self, samples: Samples, window: int) -> Any:
        padded = np.pad(samples, (0, window * RATE - len(samples)))
        return self._whisper.encode(self._spectrogram(padded, padding=0))

    def _decode(self, samples: Samples, window: int) -> tuple[str, float, float]:
        most_tokens = round(12 + _TOKENS_A_SECOND * len(samples) / RATE)
        [result] = self._whisper.model.generate(
            self._encode(samples, window),
            [[*self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]],
            beam_size=1,
            max_length=min(2 * most_tokens, self._whisper.max_length),  # Half is set aside for a prompt.
            return_scores=True,
            return_no_speech_prob=True,
        )
        text = " ".join(_REMARK.sub("", self._tokenizer.decode(result.sequences_ids[0])).split())
        return text if words_of(text) else "", result.scores[0], result.no_speech_prob


def _repeats(text: str) -> bool:
    """Whether it starts over, which is how the short window fails."""
    words = words_of(text)
    opening = words[: min(3, len(words) // 2)]
    return any(words[first : first + len(opening)] == opening for first in range(1, len(words)))

"""The settings of `analysis.speech`."""

import re
from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from kinesync import Module

_WHISPER_CODES = {"nb": "no", "jv": "jw", "fil": "tl"}


class HearingSettings(Module.Settings):
    mode: Literal["free", "keywords"] = "free"
    """`free` transcribes anything. `keywords` hears only yes, no, 0 to 100 and your own."""
    keywords: list[str] | dict[str, list[str]] = Field(default_factory=list)
    """Your own, as `[left, right]`, or each with the ways to say it, as `{stop: [stop, hold on]}`."""
    language: str = "en"
    """What people speak, as a code such as `en`, `de` or `pt_BR`."""
    model: str = "openai/whisper-base"
    """A Whisper model on Hugging Face, fetched on first use."""
    model_folder: Path | None = None
    """In place of `model`: a folder with one, as its makers publish it or in CTranslate2's format."""
    push_to_talk: bool = False
    """Listen only while the key or a controller's trigger is held."""
    pause: float = Field(default=0.6, ge=0.2, le=5)
    """Seconds of silence that end a turn."""
    optional: bool = False
    """Go on with typed text alone if the extra or the model is missing, and in a simulation.

    The model is then loaded only when a first microphone is turned on.
    """

    @property
    def chosen_model(self) -> str | Path:
        return self.model_folder or self.model

    @field_validator("model")
    @classmethod
    def _with_owner(cls, model: str) -> str:
        if model.count("/") != 1:
            raise ValueError("write a name such as openai/whisper-tiny for 'model', or set 'model_folder'")
        return model

    @field_validator("keywords", mode="before")
    @classmethod
    def _with_yes_and_no_as_words(cls, given: object) -> object:
        """YAML reads them as true and false."""
        if isinstance(given, dict):
            return {
                cls._with_yes_and_no_as_words(k): cls._with_yes_and_no_as_words(v) for k, v in given.items()
            }
        if isinstance(given, list):
            return list(map(cls._with_yes_and_no_as_words, given))
        return ("yes" if given else "no") if isinstance(given, bool) else given

    @field_validator("language")
    @classmethod
    def _without_region(cls, language: str) -> str:
        if not (found := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", language.strip().lower())):
            raise ValueError(f"'{language[:40]}' is no language code. Write one such as en, de or pt_BR")
        return _WHISPER_CODES.get(found[1], found[1])

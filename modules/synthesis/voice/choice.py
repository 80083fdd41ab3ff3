"""Which voice a body has, as a wiring says it."""

import re
from pathlib import Path

from pydantic import Field, field_validator

from kinesync.formats.files import require_file
from kinesync.schema import Schema, fold

from .catalogue import check_name, fetch_voice, find_own, is_fetched, preferred_for, voice_for
from .config import Config


class Choice(Schema):
    voice: str | None = None
    """A Piper voice, such as `en_US-john-medium`. Each has its own licence. By default `language` chooses.

    With `none` the words go out with no sound, and nothing need be installed.
    """
    language: str = "en"
    """Such as `en`, `en_GB` or `de`."""
    speaker: str | None = None
    """A name or a number, in a voice that has several speakers. By default, the first."""
    speed: float = Field(1.0, ge=0.5, le=2)
    """Above 1 is faster."""
    model_folder: Path | None = None
    """A voice's `.onnx` file with its `.onnx.json` beside it, or a folder of such. Nothing is fetched."""

    @field_validator("language")
    @classmethod
    def _as_piper_writes_it(cls, language: str) -> str:
        if not (parts := re.fullmatch(r"([a-z]{2,3})(_[a-z]{2})?", fold(language))):
            raise ValueError(f"'{language:.40}' is not a language's code. Write it as en, en_GB or de")
        return parts[1] + (parts[2] or "").upper()

    @property
    def is_mute(self) -> bool:
        return self.voice is not None and fold(self.voice) == "none"

    def filled_from(self, main: "Choice") -> "Choice":
        """A speaker belongs to its voice, and a voice to its language."""
        own = set(self.model_fields_set)
        if own & {"voice", "language", "model_folder"} and not main.is_mute:
            own |= {"voice", "speaker"}
        return self.model_copy(update={key: getattr(main, key) for key in Choice.model_fields.keys() - own})

    def check(self) -> None:
        """What can be told at once, with no network."""
        if self.is_mute:
            return
        if self.model_folder:
            require_file(model := self.locate())
            Config.beside(model).speaker_number(self.speaker)
        elif self.voice:
            check_name(self.voice)

    def diagnose(self) -> list[str]:
        name = self.voice or preferred_for(self.language)
        if self.model_folder or not name or is_fetched(name):
            return []
        return [f"the voice '{name}' is not here yet. Run once with a network, or set 'model_folder'."]

    def locate(self) -> Path:
        """Its model, which is fetched if need be."""
        if self.model_folder:
            return find_own(self.model_folder, self.voice, self.language)
        return fetch_voice(self.voice or voice_for(self.language))

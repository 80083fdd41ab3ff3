"""`dry-run.json`: how a folder's visits were simulated, so that a rerun and the report agree with them."""

import json
from pathlib import Path

from pydantic import BaseModel

from ...errors import KinesyncError
from ...formats.files import read_document
from ..durable import write_whole

FORMAT_VERSION = 1
RECIPE = "dry-run.json"


class Effect(BaseModel, frozen=True):
    outcome: str
    """A subscale or a Likert item, as its column spells it."""
    condition: str
    size: float
    """In standard deviations of the outcome among participants in one condition."""


class Recipe(BaseModel, frozen=True):
    format: int = FORMAT_VERSION
    effects: tuple[Effect, ...]
    longest_block: float | None

    def write(self, folder: Path) -> None:
        write_whole(folder / RECIPE, self.model_dump_json(indent=2) + "\n")

    def described(self, *, blind: bool) -> str:
        planted = "; ".join(
            f"{effect.outcome} is {abs(effect.size):g} SD {'higher' if effect.size > 0 else 'lower'} in "
            + ("one condition" if blind else effect.condition)
            for effect in self.effects
        )
        answers = (
            f"Planted in the answers: {planted}. Any other difference in them is chance."
            if planted
            else "No effect was planted in the answers, so any difference in them is chance."
        )
        shortened = f" Blocks were cut to {self.longest_block:g} s." if self.longest_block else ""
        return f"{answers} The measures come from running the wirings.{shortened}"


def read_recipe(folder: Path) -> Recipe | None:
    if not (path := folder / RECIPE).exists():
        return None
    try:
        saved = json.loads(read_document(path))
        if saved["format"] > FORMAT_VERSION:
            raise KinesyncError("made by a newer Kinesync. Upgrade to open it.", path)
        return Recipe.model_validate(saved)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise KinesyncError("this file is damaged. Repeat the dry run with --force.", path) from None

"""`study.json`: what a data folder knows of its study, so that results need nothing else."""

import json
import secrets
from pathlib import Path

from pydantic import BaseModel, Field

from .. import __version__
from ..errors import KinesyncError
from ..formats.files import detect_encoding, require_file
from .durable import write_whole
from .events import Stamped
from .ingredients import Ingredients, ingredients_of
from .model import Schedule, Study
from .schedule import draw_schedule

FORMAT_VERSION = 1
SNAPSHOT = "study.json"


class Change(Stamped):
    after_visit: int
    """The number of the last visit that had begun."""
    what: str


class Snapshot(BaseModel, frozen=True):
    format: int = FORMAT_VERSION
    """Of the whole folder."""
    version: str = __version__
    simulated: bool
    salt: str = Field(default_factory=lambda: secrets.token_hex(16))
    """For the digests of deleted ids."""
    study: Study
    schedule: Schedule
    ingredients: Ingredients = Ingredients()
    changes: tuple[Change, ...] = ()

    def write(self, folder: Path) -> None:
        write_whole(folder / SNAPSHOT, self.model_dump_json(indent=2) + "\n")


def take_snapshot(study: Study, *, simulated: bool) -> Snapshot:
    """As it would be read back, so that it compares with one that was."""
    schedule, ingredients = draw_schedule(study), ingredients_of(study)
    snapshot = Snapshot(simulated=simulated, study=study, schedule=schedule, ingredients=ingredients)
    return Snapshot.model_validate_json(snapshot.model_dump_json())


def read_snapshot(folder: Path) -> Snapshot:
    path = folder / SNAPSHOT
    if not path.exists():
        raise KinesyncError("no study has kept its data here. Run it first, or name --data DIR.", folder)
    require_file(path)
    content = path.read_bytes()
    try:
        saved = json.loads(content.decode(detect_encoding(content)))
        if saved["format"] > FORMAT_VERSION:
            raise KinesyncError(f"made by Kinesync {saved['version']}. Upgrade to open it.", path)
        return Snapshot.model_validate(saved)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else None
        raise KinesyncError("this file is damaged. Restore it from a copy.", path, line) from None

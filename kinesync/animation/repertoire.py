"""What a body can do: a folder of movements, and those that a gesture pack was taught."""

import json
import zipfile
import zlib
from pathlib import Path

from ..errors import KinesyncError
from ..formats.files import LARGEST_DATA, LARGEST_DOCUMENT, require_file
from ..scenarios import PathOrBuiltIn, locate
from .movement import Movement
from .movement_file import MOVEMENTS, load_movements, parse_movement

_MANIFEST = "pack.json"
_LARGEST_MANIFEST = 50 * LARGEST_DOCUMENT


def social_movements() -> dict[str, Movement]:
    """Those that every animated body knows, such as `wave`. They need only the upper body."""
    return load_movements(Path(__file__).with_name("social"))


def load_repertoire(folder: PathOrBuiltIn, pack: PathOrBuiltIn) -> dict[str, Movement]:
    """A pack's movements, if it has any, replace the folder's exercises. Its signals and idle always stay."""
    movements = load_movements(locate(folder, MOVEMENTS))
    if not isinstance(pack, Path) or not (texts := _movement_texts(pack)):
        return movements
    kept = {name: movement for name, movement in movements.items() if movement.kind != "exercise"}
    return {name: _parse(name, text, pack) for name, text in texts.items() if name not in kept} | kept


def _movement_texts(pack: Path) -> dict[str, str]:
    require_file(pack, LARGEST_DATA)
    try:
        with zipfile.ZipFile(pack) as archive, archive.open(_MANIFEST) as member:
            manifest = member.read(_LARGEST_MANIFEST + 1)
        if len(manifest) > _LARGEST_MANIFEST:
            raise KinesyncError(f"its {_MANIFEST} is over the limit of 50 MB. Teach it fewer gestures.", pack)
        match json.loads(manifest):
            case {"movements": dict(texts)} if all(isinstance(text, str) for text in texts.values()):
                return texts
            case dict(others) if not others.get("movements"):
                return {}
        raise ValueError(f"{_MANIFEST} does not give each gesture the text of a movement")
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, ValueError, RuntimeError) as error:
        cause = f"not a gesture pack, or a damaged one ({error}). Make one with: kinesync teach"
        raise KinesyncError(cause, pack) from None


def _parse(name: str, text: str, pack: Path) -> Movement:
    if len(text) > LARGEST_DOCUMENT:
        raise KinesyncError(f"the movement '{name}' is over the limit of 1 MB. Teach it again.", pack)
    try:
        return parse_movement(name, text)
    except KinesyncError as error:
        raise KinesyncError(f"holds a faulty movement: {error}", pack) from None

"""What may be given as an answer, a note or an id."""

import unicodedata
from collections.abc import Sequence

from ..errors import KinesyncError
from .model import Answer, Item

LONGEST_TEXT = 10_000
LONGEST_ID = 100

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def options_of(item: Item, order: Sequence[str]) -> tuple[str, ...]:
    """What the participant chooses from. Conditions are known to them only by when they came."""
    if item.kind != "preference":
        return item.options
    places = range(len(order))
    return tuple(f"The {_ORDINALS[n]}" if n < len(_ORDINALS) else f"Number {n + 1}" for n in places)


def checked_answer(item: Item, order: Sequence[str], given: object) -> Answer | None:
    if given is None:
        return None
    if item.kind == "text":
        text = checked_text(given, "an answer")
        return text if text.strip() else None
    most = len(options_of(item, order))
    if type(given) is not int or not 1 <= given <= most:
        raise KinesyncError(f"this answer must be a whole number from 1 to {most}.")
    return given


def checked_text(given: object, what: str, longest: int = LONGEST_TEXT) -> str:
    if not isinstance(given, str):
        raise KinesyncError(f"{what} must be text.")
    if len(given) > longest:
        raise KinesyncError(f"{what} can have {longest:,} characters, and this has {len(given):,}.")
    return given.encode(errors="replace").decode()  # A browser can send half an emoji.


def checked_id(given: object) -> str:
    participant = " ".join(checked_text(given, "an id", LONGEST_ID).split())
    if not folded_id(participant):
        raise KinesyncError("the participant needs an id. Type one, such as P01.")
    if any(unicodedata.category(character) == "Cc" for character in participant):
        raise KinesyncError("an id cannot hold control characters. Type it again.")
    return participant


def folded_id(participant: str) -> str:
    """The same for ids that differ only in letter case, spacing, or characters that do not show."""
    visible = "".join(character for character in participant if unicodedata.category(character) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold()).split())

"""The words of a text, in a form that can be compared."""

import re
import unicodedata
from typing import TypeAlias

Words: TypeAlias = tuple[str, ...]

_WORD = re.compile(r"(?<!\w)[-\N{MINUS SIGN}]\d+|\w+(?:'\w+)*")


def words_of(text: str) -> Words:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return tuple(_WORD.findall(plain))

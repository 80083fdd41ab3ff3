"""Names that are safe in an OSC address."""

import re
import zlib
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

_LONGEST = 40


def _tidy_prefix(prefix: str) -> str:
    if not re.fullmatch(r"[\w/-]{0,60}", prefix, re.ASCII):
        raise ValueError(f"'{prefix[:60]}' cannot begin an address. Use letters, digits and '/', as in /show")
    return "".join(f"/{word}" for word in prefix.split("/") if word)


Prefix = Annotated[str, AfterValidator(_tidy_prefix)]


@lru_cache(maxsize=1024)
def word_for(name: str) -> str:
    """One part of an address. A name that loses more than its spaces gets a checksum, to stay distinct."""
    word = re.sub(r"[^\w-]", "_", name[:_LONGEST], flags=re.ASCII)
    if word and word == name.replace(" ", "_"):
        return word
    return f"{word}_{zlib.crc32(name.encode()) & 0xFFFF:04x}"

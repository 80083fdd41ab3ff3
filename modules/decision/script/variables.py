"""A script's variables. Every value is a text of bounded length, and some texts are numbers."""

import math
import re
from collections.abc import Mapping

from kinesync.schema import fold, with_decimal_point

LONGEST_TEXT = 600
BUILT_IN = ("visitors", "names", "answer", "gesture", "winner", "winners", "points")
_LARGEST_NUMBER = 1e9
_BLANK = re.compile(r"\{\s*(\w[\w -]*)\}")


def mentioned(text: str) -> list[str]:
    return [fold(name) for name in _BLANK.findall(text)]


def sole_variable(text: str) -> str | None:
    """The variable of a text that is nothing else."""
    return fold(found[1]) if (found := _BLANK.fullmatch(text)) else None


def fill(text: str, values: Mapping[str, str]) -> str:
    """In one pass, so that braces in a visitor's name stay text."""
    return _BLANK.sub(lambda blank: values.get(fold(blank[1]), ""), text)[:LONGEST_TEXT]


def number(text: str) -> float | None:
    try:
        value = float(with_decimal_point(text))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def total(*texts: str) -> str:
    """What is not a number counts as 0."""
    value = sum(number(text) or 0.0 for text in texts)
    return f"{max(-_LARGEST_NUMBER, min(value, _LARGEST_NUMBER)):.10g}"
